package choice

import (
	"math"

	"motjuste/engine/corpus"
)

const (
	// So many uses of a term are compared word by word, shared among its options by the
	// square root of their counts, and so many more that have the mention's neighbours.
	closeReadings, alikeReadings = 160, 40
	leastLikeness                = 0.55
	unitsBefore                  = 3 // that count as a use's preceding text
)

// compare reads an even sample of each option's uses word by word, and those with the mention's neighbours.
func (h *hearing) compare() {
	h.together = zeros(h.together, len(h.cues)*len(h.tallies))
	h.near = zeros(h.near, len(h.together))
	h.met = zeros(h.met, len(h.cues))
	var roots float32
	for i := range h.tallies {
		roots += sqrt(h.tallies[i].uses)
	}
	for i := range h.tallies {
		t := &h.tallies[i]
		t.stride = int(sqrt(t.uses)*roots/closeReadings) + 1
	}
	alike, marks := 0, h.marks
	h.readings = h.readings[:0]
	for r := range h.runs {
		run := &h.runs[r]
		for i, m := range marks[:len(run.Uses)] {
			if m.tally == corpus.Unlisted {
				continue
			}
			t, like, weight := &h.tallies[m.tally], likenesses[m.pattern], float32(1)
			if like >= leastLikeness && t.stride > 1 && alike < alikeReadings {
				alike++
			} else if t.due--; t.due > 0 {
				continue
			} else {
				t.due, weight = t.stride, float32(t.stride)
			}
			h.readings = append(h.readings, reading{shelf: run.Shelf, use: &run.Uses[i], tally: int(m.tally), like: like, weight: weight})
		}
		marks = marks[len(run.Uses):]
	}
	// The units lie scattered over a large model. In loops this short, the processor fetches many at once.
	for i := range h.readings {
		r := &h.readings[i]
		bags, unit := &r.shelf.Bags, int(r.use.Unit)
		r.bag, r.before = bags.At(unit), bags.Items[bags.Start(unit-min(int(r.use.Before), unitsBefore)):bags.Start(unit)]
		r.notes, r.topics = r.shelf.Notes.At(unit), r.shelf.Topics[unit]
	}
	for i := range h.readings {
		if r := &h.readings[i]; len(r.before) > 0 && len(r.bag) > 0 {
			r.touched = r.before[0] + r.before[len(r.before)/2] + r.bag[0] + r.bag[len(r.bag)-1]
		}
	}
	for i := range h.readings {
		h.read(&h.readings[i], uint32(i+1))
	}
}

// A reading is a use that is compared word by word, with what its shelf has on it.
type reading struct {
	shelf        *corpus.Shelf
	use          *corpus.Use
	tally        int
	like, weight float32

	bag, before, notes []corpus.ID
	topics             corpus.Topics
	touched            corpus.ID // of no use but to load the bags
}

// read compares the words in and before a use with the scene's.
func (h *hearing) read(r *reading, serial uint32) {
	o, t, like, weight := r.tally, &h.tallies[r.tally], r.like, r.weight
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
	for _, stem := range r.bag {
		if c := meet(stem); c != nil {
			h.together[int(*h.slot(stem)-1)*len(h.tallies)+o] += weight
			if c.own || c.note {
				own += c.rarity * c.rarity
			}
		}
	}
	for _, stem := range r.notes {
		if c := meet(stem); c != nil && c.note {
			notes += c.rarity
		}
	}
	for _, stem := range r.before {
		meet(stem)
	}
	const typicalMass = 0.3 // of a content word's squared rarity
	own /= sqrt((h.ownMass + 0.1) * typicalMass * float32(len(r.bag)+1))
	wide /= sqrt((h.wideMass + 0.5) * typicalMass * float32(len(r.before)+len(r.bag)+2))
	own, wide = min(own, 1), min(wide, 1)

	topics := &r.topics
	topic, topicBefore, passage := h.topic.Cosine(&topics.Own), h.topicBefore.Cosine(&topics.Own), h.passage.Cosine(&topics.Passage)
	t.read += weight
	t.topic += weight * topic
	t.topicBefore += weight * topicBefore
	t.passage += weight * passage
	t.closest = max(t.closest, own+like)
	t.closestTopic = max(t.closestTopic, topic+topicBefore)

	// Each kernel is a likeness to a high power, so that the nearest uses outvote the many.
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
