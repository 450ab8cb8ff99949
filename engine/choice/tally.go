package choice

import (
	"math"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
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
	sameTargetForm
	nearWords   // kernel of the segments' shared words
	nearestUnit // a sharper kernel of those and the neighbours
	nearBefore  // kernel of the words shared with the preceding segments
	nearTopic
	nearAll
	nearPassage
	sameNotes
	voteKinds
)

const (
	mostCandidates = 24
	// So many uses of each option are compared word by word; the others only by their neighbours.
	closeReadings = 64
	unitsBefore   = 3 // that count as a use's preceding text
	// A tier with fewer uses than this has a gap, which the next one fills.
	enoughUses = 5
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

	lastDocument uint32
	stride, due  int
}

// A hearing weighs the uses of one term against one mention of it. Its arrays are reused.
type hearing struct {
	*scene
	mention corpus.Mention
	form    corpus.ID
	around  [4]uint16
	written *corpus.Use // the translation in the segment's own target, when that is under review

	runs    []evidence.Run
	unheard []evidence.Run // of tiers that were not needed
	tallies []tally
	// together[c*len(tallies)+o] counts the uses of option o with cue c in their own segment, or near it.
	together, near []float32
	met            []uint32 // by cue: the last use in whose surroundings it was met
	features       []float32
	probabilities  []float32 // by tally, then that of a translation that is none of them
}

// hear tallies the evidence about a mention in the scene's row.
func (h *hearing) hear(m corpus.Mention, written *corpus.Use) {
	words := h.Draft.Rows[h.row].Source().Words
	h.mention, h.written, h.form, h.around = m, written, words[m.To-1].Form, corpus.Around(words, m)
	for i, at := range [...]int{m.From - 2, m.From - 1, m.To, m.To + 1} {
		if 0 <= at && at < len(words) && words[at].Stem == h.without {
			h.around[i] = math.MaxUint16
		}
	}
	h.gatherRuns()
	h.count()
	if len(h.tallies) > 1 {
		h.compare()
	}
	h.recall()
}

// gatherRuns collects the uses that count: never the segment's own, and of no more tiers than are needed.
func (h *hearing) gatherRuns() {
	h.runs, h.unheard = h.runs[:0], nil
	before, after := h.ownUses()
	for _, uses := range [...][]corpus.Use{before, after} {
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

// mostOwnUses bounds the uses heard from the draft on each side of the segment, and so the reach of an edit.
const mostOwnUses = 150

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

// count makes a tally for each translation, with the votes that need only a use's neighbours.
func (h *hearing) count() {
	h.tallies = h.tallies[:0]
	for _, o := range h.Corpus.Terms.OptionsOf(h.mention.Term) {
		h.tallies = append(h.tallies, tally{key: o.Key, head: o.Head, words: uint8(o.Words), tier: models.Public, lastDocument: noWord})
	}
	var total float32
	for r := range h.runs {
		run := &h.runs[r]
		for i := range run.Uses {
			u := &run.Uses[i]
			o := h.find(u.Key)
			if o < 0 && len(h.tallies) == mostCandidates || h.isEcho(run, u) {
				continue
			}
			if o < 0 {
				o = len(h.tallies)
				h.tallies = append(h.tallies, tally{key: u.Key, head: h.headOf(u), words: u.Words, lastDocument: noWord})
			}
			t := &h.tallies[o]
			t.uses++
			total++
			t.tier = min(t.tier, run.Tier)
			if run.Draft != nil {
				t.drafted++
			}
			if document := u.Unit - uint32(u.Before); document != t.lastDocument && (u.Before < 255 || document > t.lastDocument+255) {
				t.lastDocument = document
				t.documents++
			}
			h.voteByNeighbours(&t.votes, u)
		}
	}
	h.tallies = slices.DeleteFunc(h.tallies, func(t tally) bool {
		return t.uses == 0 || t.drafted == 0 && !corpus.Credible(int(t.uses), int(total), true)
	})
}

func (h *hearing) headOf(u *corpus.Use) corpus.ID {
	if corpus.Known(u.TargetForm) {
		return h.Corpus.Sides[models.Target].Forms[u.TargetForm].Stem
	}
	return u.Key
}

func (h *hearing) voteByNeighbours(votes *[voteKinds]float32, u *corpus.Use) {
	if u.Form == h.form {
		votes[sameForm]++
	}
	left, right := u.Around[1] == h.around[1], u.Around[2] == h.around[2]
	if left {
		votes[sameLeft]++
	}
	if right {
		votes[sameRight]++
		if left {
			votes[sameBothSides]++
		}
	}
	if u.Around[0] == h.around[0] {
		if votes[sameFarLeft]++; left {
			votes[sameLeftPair]++
		}
	}
	if u.Around[3] == h.around[3] {
		if votes[sameFarRight]++; right {
			votes[sameRightPair]++
		}
	}
	if w := h.written; w != nil {
		if u.TargetAround[0] == w.TargetAround[0] {
			votes[sameTargetLeft]++
		}
		if u.TargetAround[1] == w.TargetAround[1] {
			votes[sameTargetRight]++
		}
		if u.TargetAround == w.TargetAround {
			votes[sameTargetForm]++
		}
	}
}

// likeness is the share of a use's form and neighbours that are the mention's.
func (h *hearing) likeness(u *corpus.Use) float32 {
	var like float32
	if u.Form == h.form {
		like += 0.2
	}
	if u.Around[1] == h.around[1] {
		if like += 0.25; u.Around[0] == h.around[0] {
			like += 0.15
		}
	}
	if u.Around[2] == h.around[2] {
		if like += 0.25; u.Around[3] == h.around[3] {
			like += 0.15
		}
	}
	return like
}

// compare reads an even sample of each option's uses word by word, and those with the mention's neighbours.
func (h *hearing) compare() {
	h.together = zeros(h.together, len(h.cues)*len(h.tallies))
	h.near = zeros(h.near, len(h.together))
	h.met = zeros(h.met, len(h.cues))
	for i := range h.tallies {
		t := &h.tallies[i]
		t.stride = (int(t.uses) + closeReadings - 1) / closeReadings
	}
	alike, serial := 0, uint32(0)
	for r := range h.runs {
		run := &h.runs[r]
		for i := range run.Uses {
			u := &run.Uses[i]
			o := h.find(u.Key)
			if o < 0 || h.isEcho(run, u) {
				continue
			}
			t, like, weight := &h.tallies[o], h.likeness(u), float32(1)
			if t.stride > 1 && like >= 0.55 && alike < closeReadings {
				alike++
			} else if t.due--; t.due > 0 {
				continue
			} else {
				t.due, weight = t.stride, float32(t.stride)
			}
			serial++
			h.read(run.Shelf, u, o, like, weight, serial)
		}
	}
}

func zeros[T any](reused []T, n int) []T {
	reused = slices.Grow(reused[:0], n)[:n]
	clear(reused)
	return reused
}

// read compares the words in and before a use of option o with the scene's.
func (h *hearing) read(shelf *corpus.Shelf, u *corpus.Use, o int, like, weight float32, serial uint32) {
	unit, t := int(u.Unit), &h.tallies[o]
	first := unit - min(int(u.Before), unitsBefore)
	bag := shelf.Bags.At(unit)
	var own, wide, notes float32
	meet := func(stem corpus.ID) *cue {
		slot := *h.slot(stem)
		if slot == 0 || stem == h.mention.Term || h.met[slot-1] == serial {
			return nil
		}
		h.met[slot-1] = serial
		c := &h.cues[slot-1]
		h.near[int(slot-1)*len(h.tallies)+o] += weight
		wide += c.before * c.rarity * c.rarity
		return c
	}
	for _, stem := range bag {
		if c := meet(stem); c != nil {
			h.together[int(*h.slot(stem)-1)*len(h.tallies)+o] += weight
			if c.own || c.note {
				own += c.rarity * c.rarity
			}
		}
	}
	for _, stem := range shelf.Notes.At(unit) {
		if c := meet(stem); c != nil && c.note {
			notes += c.rarity
		}
	}
	for _, stem := range shelf.Bags.Items[shelf.Bags.Start(first):shelf.Bags.Start(unit)] {
		meet(stem)
	}
	const typicalMass = 0.3 // of a content word's squared rarity
	own /= sqrt((h.ownMass + 0.1) * typicalMass * float32(len(bag)+1))
	wide /= sqrt((h.wideMass + 0.5) * typicalMass * float32(int(shelf.Bags.Ends[unit])-shelf.Bags.Start(first)+2))
	own, wide = min(own, 1), min(wide, 1)

	topics := &shelf.Topics[unit]
	topic, topicBefore, passage := h.topic.Cosine(&topics.Own), h.topicBefore.Cosine(&topics.Own), h.passage.Cosine(&topics.Passage)
	t.read += weight
	t.topic += weight * topic
	t.topicBefore += weight * topicBefore
	t.passage += weight * passage
	t.closest = max(t.closest, own+like)
	t.closestTopic = max(t.closestTopic, topic+topicBefore)

	t.votes[nearWords] += weight * 8 * own * own
	t.votes[nearestUnit] += weight * power(own+like, 6)
	t.votes[nearBefore] += weight * 16 * wide * wide
	t.votes[nearTopic] += weight * power(max(0, 0.7*topic+0.4*topicBefore+0.2*passage), 6)
	t.votes[nearPassage] += weight * power(max(0, 0.2+passage), 8)
	t.votes[sameNotes] += weight * notes
	t.votes[nearAll] += weight * power(max(0, 0.2+0.5*like+0.6*own+0.8*wide+0.25*topic+0.2*topicBefore), 8)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// power returns x to the sixth or the eighth.
func power(x float32, n int) float32 {
	x *= x
	if n == 6 {
		return x * x * x
	}
	x *= x
	return x * x
}
