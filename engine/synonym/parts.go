package synonym

import (
	"slices"
	"unicode"

	"motjuste/models/flat"
)

// parts finds the words of the lexicon that share pieces with a term, whose translations are often its own.
type parts struct {
	Pieces  flat.Vocabulary
	Holders flat.Lists[word] // by piece
	Lengths []float32        // by source word, of its vector of pieces weighted by rarity
	Words   float32          // how many are indexed

	Meanings flat.Lists[word] // by source word, the candidates that translate it
	Meant    flat.Lists[word] // by candidate, the source words that it translates
	// By source content word of a language that joins nouns, its two parts, and the compounds that it is part of.
	Halves, Compounds flat.Lists[word]
	Within            flat.Lists[word] // by candidate, the longer ones that begin or end with it
}

const mostHolders = 1000 // a piece of more words says nothing

const pieceWeight = 12 // see letterWeight

// pieces returns a word's Chinese characters, and its runs of 4 letters, 3 kana or 2 Chinese characters.
func pieces(key string) []string {
	var found []string
	runes := []rune("^" + key + "$")
	for i, r := range runes {
		if unicode.Is(unicode.Han, r) {
			found = append(found, string(r))
		}
		weight := 0
		for j := i; j < len(runes); j++ {
			if weight += letterWeight(runes[j]); weight >= pieceWeight {
				found = append(found, string(runes[i:j+1]))
				break
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// letterWeight says how much of a word a character is, in thirds of a letter.
func letterWeight(r rune) int {
	switch {
	case r < 0x3000:
		return 3
	case r < 0x3100: // kana
		return 4
	}
	return 9
}

// rarity is a piece's inverse document frequency.
func (p *parts) rarity(piece uint32) float32 {
	return ln(1 + p.Words/float32(len(p.Holders.Get(piece))+1))
}

func (g *Guesser) learnParts() {
	p, words := &g.Parts, word(g.Lexicon.Senses.Len())
	var held flat.Lists[uint32]
	for w := range words {
		var meanings []word
		for _, s := range g.Lexicon.Senses.Get(w) {
			if s.Word < g.target.Common {
				meanings = append(meanings, s.Word)
			}
		}
		slices.Sort(meanings)
		p.Meanings.Append(slices.Compact(meanings)...)
		if len(meanings) > 0 {
			p.Words++
			for _, piece := range pieces(g.source.Words.At(int(w))) {
				id, _ := p.Pieces.Add(piece)
				held.Items = append(held.Items, id)
			}
		}
		held.Close()
	}
	p.Holders, p.Meant = invert(&held, p.Pieces.Len()), invert(&p.Meanings, int(g.target.Common))
	p.Lengths = make([]float32, words)
	for w := range words {
		for _, piece := range held.Get(w) {
			p.Lengths[w] += p.rarity(piece) * p.rarity(piece)
		}
		p.Lengths[w] = sqrt(p.Lengths[w])
	}

	var inner flat.Lists[word]
	for t := range g.target.Common {
		for _, s := range g.target.splits(g.target.spelling(t)) {
			for _, part := range []word{s.first, s.last} {
				if part < g.target.Common && part != t {
					inner.Items = append(inner.Items, part)
				}
			}
		}
		inner.Close()
	}
	p.Within = invert(&inner, int(g.target.Common))

	for s := word(0); s < g.source.Content && g.source.language.Compounds; s++ {
		p.Halves.Append(g.source.halves(s)...)
	}
	p.Compounds = invert(&p.Halves, int(g.source.Content))
}

// invert returns for each of n items the lists that hold it.
func invert(lists *flat.Lists[uint32], n int) flat.Lists[uint32] {
	return flat.Group(n, func(emit func(uint32, uint32)) {
		for list := range uint32(lists.Len()) {
			for _, item := range lists.Get(list) {
				emit(item, list)
			}
		}
	})
}

// similar returns the cosine of a key with each word that shares a piece with it.
func (p *parts) similar(key string, sum *tally) vector {
	var squares float32
	for _, piece := range pieces(key) {
		id, _ := p.Pieces.Find(piece)
		weight := p.rarity(id) * p.rarity(id)
		squares += weight
		if holders := p.Holders.Get(id); len(holders) <= mostHolders {
			for _, w := range holders {
				sum.add(w, weight)
			}
		}
	}
	v := sum.take()
	for i, c := range v {
		v[i].Weight /= sqrt(squares) * p.Lengths[c.Word]
	}
	return v
}

// A split is a word cut in two. A part that is not in the vocabulary is noWord.
type split struct {
	first, last word
	at          int // in bytes
}

// shortestPart is the least letterWeight of a part: three letters or kana, or a Chinese character.
const shortestPart = 9

// splits returns every way to cut a word in two, from left to right.
func (s side) splits(term string) []split {
	total, before := weightOf(term), 0
	var found []split
	for at, r := range term {
		if before >= shortestPart && total-before >= shortestPart {
			first, _ := s.Words.Find(s.key(term[:at]))
			last, _ := s.Words.Find(s.key(term[at:]))
			found = append(found, split{first, last, at})
		}
		before += letterWeight(r)
	}
	return found
}

// halves returns the two parts of a compound, both commoner in the text than it is, or nil.
// Of several ways to cut it, that with the commonest parts wins (Koehn and Knight, 2003).
func (s side) halves(w word) (parts []word) {
	var highest uint64
	for _, cut := range s.splits(s.spelling(w)) {
		if cut.first < w && cut.last < w {
			if product := uint64(s.Counts[cut.first]) * uint64(s.Counts[cut.last]); product > highest {
				parts, highest = []word{cut.first, cut.last}, product
			}
		}
	}
	return parts
}

// wordLength returns the log of a word's length in letters, or their equivalent.
func wordLength(term string) float32 { return ln(float32(1+weightOf(term)) / 3) }

func weightOf(term string) (total int) {
	for _, r := range term {
		total += letterWeight(r)
	}
	return total
}
