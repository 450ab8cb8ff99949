package bitext

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"motjuste/models"
)

// An occurrence is a word of a sentence.
type occurrence struct{ sentence, word int32 }

// links knows which words of two texts may translate each other, and what it means to find them together.
type links struct {
	partners [][][]occurrence // by source sentence: lists of the target's words that share a key with one of its words
	owners   [][]uint8        // likewise: that word
	weights  [2][]weights     // by Side and sentence
}

// weights are a sentence's log odds. A word that has a partner anywhere in the other text
// finds it in a true bead with some probability p, and in a false one by chance.
type weights struct {
	absent float32   // the sum of log(1-p): if none of its words is found
	found  []float32 // by word: what finding it adds, before the log of the other side's length is taken off
}

const (
	// The chance that a word's partner is in its sentence's translation.
	literalFound = 0.8
	wordFound    = 0.28
	// priorLetters is text that is assumed beyond what is at hand, so that a short text's words are not all common.
	priorLetters = 1000
)

func (h *habits) link(texts [2][]Sentence) *links {
	index := map[key][]occurrence{}
	for j, s := range texts[models.Target] {
		for k, w := range s.words {
			at := occurrence{int32(j), int32(k)}
			for _, k := range [...]key{w.stem, w.spelling, w.sound} {
				if k != 0 {
					index[k] = append(index[k], at)
				}
			}
		}
	}
	l := &links{partners: make([][][]occurrence, len(texts[0])), owners: make([][]uint8, len(texts[0]))}
	counts := [2][][]float32{perWord(texts[0]), perWord(texts[1])} // of each word's partners
	offers := map[key]float32{}
	var keys []key
	for i, s := range texts[models.Source] {
		for k, w := range s.words {
			keys = append(append(append(keys[:0], w.spelling, w.sound^inLatin), w.translations...), h.translations[w.stem]...)
			for n, offered := range keys {
				if found := index[offered]; found != nil && !slices.Contains(keys[:n], offered) {
					l.partners[i], l.owners[i] = append(l.partners[i], found), append(l.owners[i], uint8(k))
					counts[models.Source][i][k] += float32(len(found))
					offers[offered]++
				}
			}
		}
	}
	for j, s := range texts[models.Target] {
		for k, w := range s.words {
			counts[models.Target][j][k] = max(offers[w.stem], offers[w.spelling], offers[w.sound])
		}
	}
	for side := range texts {
		l.weights[side] = weigh(texts[side], counts[side], texts[1-side])
	}
	return l
}

func perWord(text []Sentence) [][]float32 {
	total := 0
	for _, s := range text {
		total += len(s.words)
	}
	all, lists := make([]float32, total), make([][]float32, len(text))
	for i, s := range text {
		lists[i], all = all[:len(s.words)], all[len(s.words):]
	}
	return lists
}

// weigh turns the counts of partners into weights, in place.
func weigh(text []Sentence, counts [][]float32, other []Sentence) []weights {
	letters := float32(priorLetters)
	for _, s := range other {
		letters += s.length
	}
	all := make([]weights, len(text))
	for i, s := range text {
		all[i].found = counts[i]
		for k, count := range counts[i] {
			if count == 0 {
				continue
			}
			p := wordFound
			if s.words[k].literal {
				p = literalFound
			}
			all[i].absent += float32(math.Log(1 - p))
			all[i].found[k] = float32(math.Log(p / (1 - p) * float64(letters/count)))
		}
	}
	return all
}

// gain returns what finding a set of the words adds, in a text with the given log of its length.
func (w *weights) gain(found uint64, logLength float32) (sum float32) {
	for ; found != 0; found &= found - 1 {
		// log(1 + e^x), in straight lines.
		x := w.found[bits.TrailingZeros64(found)] - logLength
		sum += max(0, x, 0.7+x/2)
	}
	return sum
}

// mark records, for a source sentence and each target sentence of a span, the words of both that are linked.
func (l *links) mark(source int, targets models.Span, shared [][2]uint64) {
	for n, partners := range l.partners[source] {
		first := sort.Search(len(partners), func(k int) bool { return int(partners[k].sentence) >= targets.Start })
		for _, at := range partners[first:] {
			if int(at.sentence) >= targets.End {
				break
			}
			cell := &shared[int(at.sentence)-targets.Start]
			cell[models.Source] |= 1 << l.owners[source][n]
			cell[models.Target] |= 1 << at.word
		}
	}
}

// anchors returns the longest chain, rising on both sides, of the pairs of sentences that share a rare word.
func (l *links) anchors() [][2]int {
	const rare = 2
	var pairs [][2]int
	for i, lists := range l.partners {
		first := len(pairs)
		for _, partners := range lists {
			for k := 0; k < len(partners) && len(partners) <= rare; k++ {
				pairs = append(pairs, [2]int{i, int(partners[k].sentence)})
			}
		}
		slices.SortFunc(pairs[first:], func(a, b [2]int) int { return cmp.Compare(b[1], a[1]) })
	}
	// Patience sorting. Each source's targets fall, so a chain takes one of them at most.
	var tails []int
	previous := make([]int, len(pairs))
	for k, pair := range pairs {
		n := sort.Search(len(tails), func(n int) bool { return pairs[tails[n]][1] >= pair[1] })
		if n > 0 {
			previous[k] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, k)
		}
		tails[n] = k
	}
	chain := make([][2]int, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		if chain[n] = pairs[tails[n]]; n > 0 {
			tails[n-1] = previous[tails[n]]
		}
	}
	return chain
}
