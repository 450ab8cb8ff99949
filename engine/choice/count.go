package choice

import (
	"slices"

	"motjuste/engine/corpus"
	"motjuste/models"
)

// The ways in which a use can be like the mention at hand. Each is a vote for the use's translation.
const (
	sameForm = iota
	sameLeft
	sameRight
	sameLeftPair
	sameRightPair
	sameBothSides
	sameFarLeft
	sameFarRight
	sameTargetLeft
	sameTargetRight
	sameTargetSides
	nearWords   // kernel of the segments' shared words
	nearestUnit // a sharper kernel of those and the neighbours
	nearBefore  // kernel of the words shared with the preceding segments
	nearTopic
	nearAll
	nearPassage
	sameNotes
	voteKinds
)

// A pattern says which of a use's surroundings are the mention's.
type pattern uint8

const (
	farLeft pattern = 1 << iota
	left
	right
	farRight
	form
	patternCount
)

// patternVotes lists what must match for each vote that needs only a use's neighbours.
var patternVotes = [...]pattern{
	sameForm: form, sameLeft: left, sameRight: right, sameLeftPair: farLeft | left, sameRightPair: right | farRight,
	sameBothSides: left | right, sameFarLeft: farLeft, sameFarRight: farRight,
}

func (p pattern) has(q pattern) bool { return p&q == q }

// likenesses holds, for each pattern, the share of a use's form and neighbours that are the mention's.
var likenesses = func() (table [patternCount]float32) {
	parts := [...]float32{sameForm: 0.2, sameLeft: 0.25, sameRight: 0.25, sameLeftPair: 0.15, sameRightPair: 0.15}
	for p := range patternCount {
		for vote, part := range parts {
			if p.has(patternVotes[vote]) {
				table[p] += part
			}
		}
	}
	return table
}()

// bit compiles to no branch, which matters in a loop over thousands of uses that match at random.
func bit(b bool) (p pattern) {
	if b {
		p = 1
	}
	return p
}

func (h *hearing) pattern(u *corpus.Use) pattern {
	return bit(u.Around[0] == h.around[0]) | bit(u.Around[1] == h.around[1])<<1 | bit(u.Around[2] == h.around[2])<<2 |
		bit(u.Around[3] == h.around[3])<<3 | bit(u.Form == h.form)<<4
}

func (h *hearing) likeness(u *corpus.Use) float32 { return likenesses[h.pattern(u)] }

// A mark is what counting found out about a use, kept for the comparison that may follow.
type mark struct {
	tally   uint8 // or corpus.Unlisted, for a use that does not count
	pattern pattern
}

// count makes a tally for each translation, with the votes that need only a use's neighbours.
func (h *hearing) count() {
	h.tallies, h.marks = h.tallies[:0], h.marks[:0]
	for _, o := range h.Corpus.Terms.OptionsOf(h.mention.Term) {
		h.tallies = append(h.tallies, tally{key: o.Key, head: o.Head, words: uint8(o.Words), tier: models.Public, lastDocument: noWord})
	}
	var written [2]uint16
	if h.written != nil {
		written = h.written.TargetAround
	}
	for r := range h.runs {
		run := &h.runs[r]
		for i := range run.Uses {
			u := &run.Uses[i]
			m := mark{u.Option, h.pattern(u)}
			if m.pattern|form == patternCount-1 && h.isEcho(run, u) {
				m.tally = corpus.Unlisted
			} else if m.tally == corpus.Unlisted {
				m.tally = h.admit(u)
			}
			if h.marks = append(h.marks, m); m.tally == corpus.Unlisted {
				continue
			}
			t, document := &h.tallies[m.tally], u.Unit-uint32(u.Before)
			if u.Before == 255 { // its document's start is out of sight
				document = u.Unit &^ 255
			}
			t.patterns[m.pattern]++
			t.targetPatterns[bit(u.TargetAround[0] == written[0])|bit(u.TargetAround[1] == written[1])<<1]++
			t.documents += float32(bit(document != t.lastDocument))
			t.drafted += float32(bit(run.Draft != nil))
			t.lastDocument, t.tier = document, min(t.tier, run.Tier)
		}
	}
	for i := range h.tallies {
		h.tallies[i].vote(h.written != nil)
	}
	h.dropNoise()
}

// admit returns the tally of a translation that only drafts have, or Unlisted if there is no room for it.
func (h *hearing) admit(u *corpus.Use) uint8 {
	o := h.find(u.Key)
	if o < 0 && len(h.tallies) < mostCandidates {
		o = len(h.tallies)
		h.tallies = append(h.tallies, tally{key: u.Key, head: h.headOf(u), words: u.Words, lastDocument: noWord})
	}
	return uint8(o)
}

func (h *hearing) headOf(u *corpus.Use) corpus.ID {
	if corpus.Known(u.TargetForm) {
		return h.Corpus.Sides[models.Target].Forms[u.TargetForm].Stem
	}
	return u.Key
}

// vote turns the counts of patterns into votes.
func (t *tally) vote(reviewing bool) {
	for p, count := range t.patterns {
		if count == 0 {
			continue
		}
		t.uses += float32(count)
		for vote, needed := range patternVotes {
			t.votes[vote] += float32(bit(pattern(p).has(needed))) * float32(count)
		}
	}
	if both := float32(t.targetPatterns[3]); reviewing {
		t.votes[sameTargetLeft], t.votes[sameTargetRight] = float32(t.targetPatterns[1])+both, float32(t.targetPatterns[2])+both
		t.votes[sameTargetSides] = both
	}
}

// dropNoise removes the translations that, without the masked units, the corpus would not have kept.
func (h *hearing) dropNoise() {
	total, kept := int(h.total()), 0
	var moved [corpus.Unlisted + 1]uint8
	moved[corpus.Unlisted] = corpus.Unlisted
	for o := range h.tallies {
		if t := &h.tallies[o]; t.uses == 0 || t.drafted == 0 && !corpus.Credible(int(t.uses), total, true) {
			moved[o] = corpus.Unlisted
			continue
		}
		h.tallies[kept], moved[o] = h.tallies[o], uint8(kept)
		kept++
	}
	if kept < len(h.tallies) {
		h.tallies = h.tallies[:kept]
		for i := range h.marks {
			h.marks[i].tally = moved[h.marks[i].tally]
		}
	}
}

func zeros[T any](reused []T, n int) []T {
	reused = slices.Grow(reused[:0], n)[:n]
	clear(reused)
	return reused
}
