package synonym

import (
	"bytes"
	"math"
	"slices"
)

// A trieNode is a letter in a trie that is laid out depth first.
type trieNode struct {
	Skip          uint32 // the first node that is not below this one
	Word          word   // of the form that ends here, or noWord
	Form          uint32
	Letter, Depth uint8
}

// newTrie arranges the letters of the candidates' forms.
func (g *Guesser) newTrie(forms [][]rune) []trieNode {
	type spelled struct {
		letters []uint8
		word    word
		form    uint32
	}
	var all []spelled
	for t := range g.target.Common {
		for _, f := range g.target.Forms.Get(t) {
			all = append(all, spelled{g.Speller.Alphabets[1].encode(forms[f.Spelling]), t, f.Spelling})
		}
	}
	slices.SortStableFunc(all, func(a, b spelled) int { return bytes.Compare(a.letters, b.letters) })

	var trie []trieNode
	var path []int // the nodes of the previous form
	leave := func(depth int) {
		for _, node := range path[depth:] {
			trie[node].Skip = uint32(len(trie))
		}
		path = path[:depth]
	}
	for _, f := range all {
		shared := 0
		for shared < len(path) && trie[path[shared]].Letter == f.letters[shared] {
			shared++
		}
		if shared == len(f.letters) {
			continue
		}
		leave(shared)
		for _, letter := range f.letters[shared:] {
			path = append(path, len(trie))
			trie = append(trie, trieNode{Word: noWord, Letter: letter, Depth: uint8(len(path))})
		}
		trie[len(trie)-1].Word, trie[len(trie)-1].Form = f.word, f.form
	}
	leave(0)
	return trie
}

// A likeness holds the log-likelihood ratios that a form of a candidate is related to a source word.
type likeness struct {
	word   word
	form   uint32
	whole  float32 // both words
	opens  float32 // the form and the source word's beginning: Parameterliste, parameter
	longer float32 // the source word and the form's beginning: エアコン, airconditioner
}

// ratio returns the likelihood ratio of the whole words, short of overflow.
func (l likeness) ratio() float32 { return exp(min(l.whole, 60)) }

// hopeless is the likelihood ratio below which a beginning is not followed further.
const hopeless = 0.05

// lookAlikes calls found for each form that is spelled at all like the word of a script.
func (s *speller) lookAlikes(sc script, found func(likeness)) {
	var columns [longestWord + 1]column
	var longer [longestWord + 1]float64
	ln := func(ratio float64) float32 { return float32(math.Log(ratio)) }
	sc.start(&columns[0])
	for i := 0; i < len(s.Trie); i++ {
		node := &s.Trie[i]
		c := &columns[node.Depth]
		highest := s.extend(sc, &columns[node.Depth-1], c, node.Letter)
		longer[node.Depth] = max(longer[node.Depth-1], sc.ratio(c))
		if highest < hopeless && longer[node.Depth] < 1/(hopeless*hopeless) {
			i = int(node.Skip) - 1
		} else if node.Word != noWord {
			found(likeness{node.Word, node.Form, ln(sc.ratio(c)), ln(highest), ln(longer[node.Depth])})
		}
	}
}
