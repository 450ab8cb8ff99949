// Package align links the words of a segment to those of its translation.
//
// The model is a pair of hidden Markov models, one for each direction (Vogel, Ney and
// Tillmann 1996), trained to agree (Liang, Taskar and Klein 2006). It is fast because it
// never looks at all pairs of positions. Each word first gets a short list of possible
// partners (seed.go). A pair of segments then becomes a sparse lattice of the listed
// partners that occur in it (lattice.go), and both models walk only that (chain.go).
//
// Words are ids, usually of stems. An id past a side's vocabulary is an unknown word;
// unknown words with one id on both sides are taken to be spelled alike.
package align

import (
	"math"
	"sync"

	"motjuste/models"
	"motjuste/models/flat"
)

// A Link joins two tokens, given by their positions.
type Link struct{ Source, Target uint16 }

// A Bitext is the text to learn from. Punctuation and codes are words too.
type Bitext struct {
	Words     [2]flat.Lists[uint32] // by side: each segment's word ids
	Spellings [2]*flat.Strings      // by side: each id's spelling
}

// A Translation is a target word for some source word.
type Translation struct {
	Word              uint32
	Forward, Backward float32 // p(target | source) and p(source | target)
}

// A Model aligns pairs of segments. It is flat, and safe for concurrent use.
type Model struct {
	// Partners holds each pair of words that may be linked, once, under the rarer of the two.
	// That keeps every list short, even for a word that turns up beside everything.
	Partners [2]flat.Lists[Partner]
	Jumps    [2]Jumps // by the side that is read in order
	Lexicon  flat.Lists[Translation]
}

// A Partner is a word of the other side that a word may be linked to.
type Partner struct {
	Word uint32
	// Odds says, for the pair's word on each side, how much likelier it is as
	// the translation of the other word than as the translation of nothing.
	Odds [2]float32
}

// Translations returns a source word's translations, likeliest first. The list is the model's own.
func (m *Model) Translations(source uint32) []Translation { return m.Lexicon.Get(source) }

var lattices = sync.Pool{New: func() any { return new(lattice) }}

// Align returns the links of a pair, sorted by source and then target. The target may be unfinished.
func (m *Model) Align(source, target []uint32) []Link {
	l := lattices.Get().(*lattice)
	links := m.appendLinks(make([]Link, 0, min(len(source), len(target))), l, [2][]uint32{source, target})
	lattices.Put(l)
	return links
}

func (m *Model) appendLinks(links []Link, l *lattice, pair [2][]uint32) []Link {
	pieces(pair, func(piece [2][]uint32, start [2]int) {
		l.fill(m, piece)
		l.addStrangers(m)
		l.infer(m)
		links = l.appendLinks(links, start)
	})
	return links
}

// longestPiece is the most tokens of one side that are aligned at once. It is above
// nearly every paragraph, and keeps the work on a longer text linear.
const longestPiece = 250

// pieces cuts both sides of a pair into the same number of parts, none over longestPiece.
// Tokens whose position does not fit a [Link] are left out.
func pieces(pair [2][]uint32, visit func(piece [2][]uint32, start [2]int)) {
	source, target := pair[models.Source], pair[models.Target]
	n := (max(len(source), len(target)) + longestPiece - 1) / longestPiece
	for k := range n {
		s, t := len(source)*k/n, len(target)*k/n
		sEnd, tEnd := len(source)*(k+1)/n, len(target)*(k+1)/n
		if s < sEnd && t < tEnd && max(sEnd, tEnd) <= math.MaxUint16 {
			visit([2][]uint32{source[s:sEnd], target[t:tEnd]}, [2]int{s, t})
		}
	}
}

func (b *Bitext) pair(i int) [2][]uint32 { return [2][]uint32{b.Words[0].At(i), b.Words[1].At(i)} }

// sized returns s with length n and unspecified contents, reusing its array if it can.
func sized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, 2*n)
	}
	return s[:n]
}

// zeroed is sized with zeros for contents.
func zeroed[T any](s []T, n int) []T {
	s = sized(s, n)
	clear(s)
	return s
}
