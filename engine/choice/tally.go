package choice

import (
	"math"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

const (
	mostCandidates = 24
	// A tier with fewer uses than this has a gap, which the next one fills.
	enoughUses = 5
	// So many of the draft's own uses are heard on each side of the segment.
	mostOwnUses = 150
	// Where the rest of the evidence has so many uses of a term, the draft's count only from so many
	// segments away. Further ones add nothing, and an edit would have the whole document heard again.
	plentyOfUses, nearRows = 100, 200
)

// A tally is the evidence for one translation of a term.
type tally struct {
	key, head corpus.ID
	words     uint8
	tier      models.Tier // the highest that uses it
	uses      float32
	documents float32 // that use it
	drafted   float32 // uses in open or changed documents
	votes     [voteKinds]float32

	read                        float32 // uses compared word by word, each weighted for those skipped
	topic, topicBefore, passage float32 // sums of cosines over those
	closest, closestTopic       float32

	history

	patterns       [patternCount]uint16 // uses, by how their surroundings match
	targetPatterns [4]uint16
	lastDocument   uint32
	stride, due    int // of the sample that is read
}

// A hearing weighs the uses of one term against one mention of it. Its arrays are reused.
type hearing struct {
	*scene
	mention corpus.Mention
	form    corpus.ID
	around  [4]uint16
	written *corpus.Use // the translation in the segment's own target, when that is under review

	runs          []evidence.Run
	unheard       []evidence.Run // of tiers that were not needed
	before, after []corpus.Use   // the draft's own, which come first in runs
	tallies       []tally
	marks         []mark // for each use of the runs
	readings      []reading
	// together[c*len(tallies)+o] counts the uses of option o with cue c in their own segment, or near it.
	together, near []float32
	met            []uint32 // by cue: the last use in whose surroundings it was met
	features       []float32
	probabilities  []float32 // by tally, then that of a translation that is none of them
}

// hear tallies all the evidence about a mention in the scene's row.
func (h *hearing) hear(m corpus.Mention, written *corpus.Use) {
	h.glance(m, written)
	h.study()
}

// study adds to a glance what takes most of the time: the words in and before each use.
func (h *hearing) study() {
	if len(h.tallies) > 1 {
		h.compare()
		h.recallEchoes()
	}
}

// glance tallies what the mention's neighbours and the document's other choices say.
func (h *hearing) glance(m corpus.Mention, written *corpus.Use) {
	words := h.Draft.Rows[h.row].Source().Words
	h.mention, h.written, h.form, h.around = m, written, words[m.To-1].Form, corpus.Around(words, m)
	for i, at := range [...]int{m.From - 2, m.From - 1, m.To, m.To + 1} {
		if 0 <= at && at < len(words) && words[at].Stem == h.without {
			h.around[i] = math.MaxUint16
		}
	}
	h.gatherRuns()
	h.count()
	h.recall()
}

// gatherRuns collects the uses that count: never the segment's own, and of no more tiers than are needed.
func (h *hearing) gatherRuns() {
	h.runs, h.unheard = h.runs[:0], nil
	h.before, h.after = h.ownUses()
	for _, uses := range [...][]corpus.Use{h.before, h.after} {
		if len(uses) > 0 {
			h.runs = append(h.runs, evidence.Run{Uses: uses, Shelf: h.Draft.Shelf(), Draft: h.Draft})
		}
	}
	own := len(h.runs)
	h.runs = h.AppendRuns(h.runs, h.mention.Term)
	total := 0
	for i := own; i < len(h.runs); i++ {
		if i > own && h.runs[i].Tier > h.runs[i-1].Tier && total >= enoughUses {
			h.runs, h.unheard = h.runs[:i], h.runs[i:]
			break
		}
		total += len(h.runs[i].Uses)
	}
}

// reach returns from how many segments away the draft's own uses of a term are heard.
func reach(set *evidence.Set, term corpus.ID) int {
	var buffer [8]evidence.Run
	uses := 0
	for _, run := range set.AppendRuns(buffer[:0], term) {
		if uses += len(run.Uses); uses >= plentyOfUses {
			return nearRows
		}
	}
	return len(set.Draft.Rows)
}

// ownUses returns the draft's nearest uses of the term before and after the segment.
func (h *hearing) ownUses() (before, after []corpus.Use) {
	if h.without == h.mention.Term {
		return nil, nil
	}
	uses := h.Draft.Uses(h.mention.Term)
	from := func(row int) int {
		i, _ := slices.BinarySearchFunc(uses, row, func(u corpus.Use, row int) int { return int(u.Unit) - row })
		return i
	}
	uses = uses[:from(h.horizon)]
	if len(uses) > 0 {
		rows := reach(h.Set, h.mention.Term)
		uses = uses[from(h.row-rows):from(h.row+rows+1)]
	}
	before, after = uses[:from(h.row)], uses[from(h.row+1):]
	return before[max(0, len(before)-mostOwnUses):], after[:min(len(after), mostOwnUses)]
}

func (h *hearing) find(key corpus.ID) int {
	for i := range h.tallies {
		if h.tallies[i].key == key {
			return i
		}
	}
	return -1
}

// isEcho reports whether a use is in a copy of the segment, such as an exported memory holds.
func (h *hearing) isEcho(run *evidence.Run, u *corpus.Use) bool {
	switch {
	case h.fingerprint == 0 || u.Around != h.around:
		return false
	case run.Draft != nil:
		return run.Draft.Rows[u.Unit].Translation().Fingerprint == h.fingerprint
	}
	return h.Corpus.Units[u.Unit].Fingerprint == h.fingerprint
}
