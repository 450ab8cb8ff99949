package align

import (
	"math/bits"
	"strings"
	"unicode"

	"motjuste/engine/text"
	"motjuste/models/flat"
)

// A spelling is a word reduced to what comparing it with a word of another language takes.
type spelling struct {
	pairs [2]uint64 // the set of its pairs of letters, hashed; empty if only an exact copy counts
	hash  uint32
	size  int32 // of the set
}

// shortestCognate is the number of letters below which words look alike by chance.
const shortestCognate = 4

func spell(word string) spelling {
	word = text.Unaccent(strings.ToLower(word))
	s := spelling{hash: uint32(flat.Hash(word))}
	if len(word) < shortestCognate || strings.ContainsFunc(word, unicode.IsDigit) {
		return s
	}
	last := ' '
	for _, r := range word {
		if r == 'k' || r == 'z' { // Kontakt and contact, Prozess and process
			r = 'c'
		}
		bit := (uint32(last)<<11 ^ uint32(r)) * 2654435761 >> 25
		s.pairs[bit/64] |= 1 << (bit % 64)
		last = r
	}
	s.size = int32(bits.OnesCount64(s.pairs[0]) + bits.OnesCount64(s.pairs[1]))
	return s
}

// chanceLikeness is the Dice coefficient that unrelated words seldom pass.
const chanceLikeness = 0.4

// likeness is 1 for words spelled the same, and falls to 0 for unrelated ones.
func likeness(a, b *spelling) float32 {
	if a.hash == b.hash {
		return 1
	}
	shared := bits.OnesCount64(a.pairs[0]&b.pairs[0]) + bits.OnesCount64(a.pairs[1]&b.pairs[1])
	if shared < 3 {
		return 0
	}
	dice := float32(2*shared) / float32(a.size+b.size)
	return max(0, (dice-chanceLikeness)/(1-chanceLikeness))
}
