// Package bitext aligns the sentences of a text with those of its translation.
//
// An alignment is a run of beads, as in Gale and Church, "A Program for Aligning Sentences in
// Bilingual Corpora" (1993). The best one is found by dynamic programming over the evidence of
// structure, length and shared words. As in Moore, "Fast and Accurate Sentence Alignment of
// Bilingual Corpora" (2002), a first pass teaches the second which words translate each other.
// Runs of missing sentences are cheap, so a translation may be half written or out of date.
package bitext

import (
	"slices"

	"motjuste/models"
)

// A Sentence is a wording at its place in a text.
type Sentence struct {
	*Wording
	Kind   Kind
	Starts bool // it is the first of its block
	Joins  bool // it may share a bead with the sentence before it
}

// A Kind is a kind of block, such as a heading of some level. Callers number their own from Prose on.
type Kind uint8

// The kinds that the aligner knows.
const (
	Verbatim Kind = iota // code and the like, which only anchors the prose around it
	Prose
)

// A Bead is a run of sentences and the run that translates it.
// A sentence that has no counterpart is a bead of its own.
type Bead struct {
	Runs  [2]models.Span // by Side, counting sentences
	score float32
}

// Paired reports whether the bead has sentences on both sides.
func (b Bead) Paired() bool { return b.Runs[0].Len() > 0 && b.Runs[1].Len() > 0 }

// Sure reports whether the evidence is for the bead, and not merely its place between others.
func (b Bead) Sure() bool { return b.Paired() && b.score > sureScore }

// An Alignment is the beads of two texts, in order. It is immutable.
type Alignment struct {
	Beads []Bead
	texts [2][]Sentence
	habits
}

// Align aligns two texts, by Side.
func Align(texts [2][]Sentence) *Alignment {
	a := &Alignment{texts: texts}
	a.Beads = a.search(texts, -1)
	for range learningPasses {
		a.habits = learn(texts, a.Beads)
		a.Beads = a.search(texts, -1)
	}
	return a
}

// learningPasses is how often the habits are learned anew. A third time changes next to nothing.
const learningPasses = 2

// A Change says that a run of one side's sentences was replaced.
type Change struct {
	Side     models.Side
	Old, New models.Span
}

// slack is how many paired beads on either side of a change are aligned again with it.
const slack = 3

// Changed returns the alignment of a text after a change, and how many beads at its start and at its
// end are as they were. Only the change's surroundings are searched, so the rest holds still while
// someone types. The last new sentence of a translation is taken to be unfinished.
func (a *Alignment) Changed(c Change, sentences []Sentence) (changed *Alignment, before, after int) {
	texts := a.texts
	texts[c.Side] = sentences
	if c.New.Len() > max(4*slack, len(sentences)/2) { // a new text, whose habits are yet to be learned
		return Align(texts), 0, 0
	}
	before, _ = slices.BinarySearchFunc(a.Beads, c.Old.Start, func(b Bead, at int) int { return b.Runs[c.Side].End - at })
	end, _ := slices.BinarySearchFunc(a.Beads, c.Old.End+1, func(b Bead, at int) int { return b.Runs[c.Side].Start - at })
	for paired := 0; before > 0 && paired < slack; before-- {
		if a.Beads[before-1].Paired() {
			paired++
		}
	}
	for paired := 0; end < len(a.Beads) && paired < slack; end++ {
		if a.Beads[end].Paired() {
			paired++
		}
	}
	var from, growth [2]int
	var window [2][]Sentence
	growth[c.Side] = c.New.Len() - c.Old.Len()
	for side, text := range texts {
		to := len(text)
		if before > 0 {
			from[side] = a.Beads[before-1].Runs[side].End
		}
		if end < len(a.Beads) {
			to = a.Beads[end].Runs[side].Start + growth[side]
		}
		window[side] = text[from[side]:to]
	}
	typing := -1
	if c.Side == models.Target && c.New.Len() > 0 {
		typing = c.New.End - 1 - from[models.Target]
	}
	found := a.search(window, typing)
	changed = &Alignment{slices.Concat(a.Beads[:before], found, a.Beads[end:]), texts, a.habits}
	shift(changed.Beads[before:before+len(found)], from)
	shift(changed.Beads[before+len(found):], growth)
	return changed, before, len(a.Beads) - end
}

func shift(beads []Bead, by [2]int) {
	for i := range beads {
		for side := range by {
			beads[i].Runs[side] = beads[i].Runs[side].Shift(by[side])
		}
	}
}
