// Package align links the words of a segment to those of its translation.
//
// The model is a pair of hidden Markov models, one for each direction (Vogel, Ney and
// Tillmann 1996), trained to agree (Liang, Taskar and Klein 2006). It is fast because it
// never looks at all pairs of positions. Each word first gets a short list of possible
// partners (seed.go). A pair of segments then becomes a sparse lattice of the listed
// partners that occur in it (lattice.go), and both models walk only that (chain.go).
//
// Words are ids, usually of stems. An id past both vocabularies is an unknown word;
// unknown words with one id on both sides are taken to be spelled alike.
package align

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"motjuste/models/flat"
)

// A Link joins two tokens, given by their positions.
type Link struct{ Source, Target uint16 }

// A Bitext is the text to learn from. Punctuation and codes are words too.
type Bitext struct {
	Words     [2]flat.Lists[uint32] // by side: each segment's word ids
	Spellings [2]*flat.Strings      // by side: each id's spelling
}

func (b *Bitext) pair(i int) [2][]uint32 { return [2][]uint32{b.Words[0].At(i), b.Words[1].At(i)} }

// A Translation is a target word for some source word.
type Translation struct {
	Word              uint32
	Forward, Backward float32 // p(target | source) and p(source | target)
}

// A Model aligns pairs of segments. It is flat, and safe for concurrent use. Its zero value links nothing.
type Model struct {
	// Parts holds, for a rare word that is made of more frequent ones, those words. They stand in for it.
	Parts [2]flat.Lists[uint32]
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

// A workspace is the scratch space for aligning one pair after another.
type workspace struct {
	lattice
	parts   [2][]uint32 // the pair's words, with compounds split
	origins [2][]uint16 // the position of the word that each comes from
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Align returns the links of a pair, sorted by source and then target. The target may be unfinished.
func (m *Model) Align(source, target []uint32) []Link {
	if len(m.Jumps[0].Weights) == 0 {
		return nil
	}
	w := workspaces.Get().(*workspace)
	links := w.appendLinks(make([]Link, 0, min(len(source), len(target))), m, [2][]uint32{source, target})
	workspaces.Put(w)
	return links
}

func (w *workspace) appendLinks(links []Link, m *Model, pair [2][]uint32) []Link {
	w.split(m, pair)
	first := len(links)
	pieces(w.parts, func(piece [2][]uint32, start [2]int) {
		w.fill(m, piece)
		w.addStrangers(m)
		w.infer(m)
		w.eachLink(func(i, j int) {
			links = append(links, Link{w.origins[0][start[0]+i], w.origins[1][start[1]+j]})
		})
	})
	slices.SortFunc(links[first:], func(a, b Link) int {
		return cmp.Compare(uint32(a.Source)<<16|uint32(a.Target), uint32(b.Source)<<16|uint32(b.Target))
	})
	return links[:first+len(slices.Compact(links[first:]))]
}

// split sets parts and origins. Words whose position does not fit a [Link] are left out.
func (w *workspace) split(m *Model, pair [2][]uint32) {
	for side, words := range pair {
		parts, origins := w.parts[side][:0], w.origins[side][:0]
		for i, word := range words[:min(len(words), math.MaxUint16)] {
			own := m.Parts[side].Get(word)
			if len(own) == 0 {
				parts, origins = append(parts, word), append(origins, uint16(i))
			}
			for _, part := range own {
				parts, origins = append(parts, part), append(origins, uint16(i))
			}
		}
		w.parts[side], w.origins[side] = parts, origins
	}
}

// longestPiece is the most tokens of one side that are aligned at once. It is above
// nearly every paragraph, and keeps the work on a longer text linear.
const longestPiece = 250

// pieces cuts both sides of a pair into the same number of parts, none over longestPiece.
func pieces(pair [2][]uint32, visit func(piece [2][]uint32, start [2]int)) {
	source, target := pair[0], pair[1]
	n := (max(len(source), len(target)) + longestPiece - 1) / longestPiece
	for k := range n {
		s, t := len(source)*k/n, len(target)*k/n
		sEnd, tEnd := len(source)*(k+1)/n, len(target)*(k+1)/n
		if s < sEnd && t < tEnd {
			visit([2][]uint32{source[s:sEnd], target[t:tEnd]}, [2]int{s, t})
		}
	}
}

// sized returns s with length n and unspecified contents, reusing its array if it can.
func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// zeroed is sized with zeros for contents.
func zeroed[T any](s []T, n int) []T {
	s = sized(s, n)
	clear(s)
	return s
}
