package align

import (
	"cmp"
	"context"
	"slices"

	"motjuste/engine/parallel"
	"motjuste/models/flat"
)

const (
	// A word's partners are sought in about this many of its uses, spread over the text.
	seedUses = 700
	// A partner must account for this share of a word's uses.
	seedShare = 0.004
	// No word keeps more partners than this.
	mostPartners = 40
	// How fast the weight of a partner falls with its distance from the diagonal: hardly, or
	// a small memory could not outvote it where word order differs, as in Japanese and English.
	diagonalPull = 0.5
	// How many times a word's uses are shared out. The first counts who is there, the others sharpen.
	seedRounds = 3
	// A word's own frequency counts this much beside its partner's, so that very rare partners do not win either.
	ownWeight = 0.3
	// How much more a partner weighs for being spelled the same.
	likenessPull = 10
)

// seedReach is how many tokens to either side of the diagonal partners are sought.
const seedReach = 60

// A couple is a source word and a target word that may translate each other.
type couple struct {
	words    [2]uint32
	count    float32 // how often they are expected to
	likeness float32
}

// A use is a place where a word stands.
type use struct {
	pair  uint32
	place float32 // from 0 to 1 through its segment
}

// seed finds the words that may translate each other, and guesses how often they do.
// It goes word by word, so it needs no table of all words that ever meet.
func (t *trainer) seed(ctx context.Context) error {
	var spellings [2][]spelling
	for side := range 2 {
		spellings[side] = make([]spelling, len(t.frequency[side]))
		for word := range spellings[side] {
			spellings[side][word] = spell(t.Spellings[side].At(word))
		}
	}
	var found [][]couple
	for side := range 2 {
		uses := t.uses(side)
		seekers := make([]*seeker, parallel.Workers())
		more, err := parallel.Map(ctx, uses.Len(), 64, func(worker, from, to int) (couples []couple) {
			if seekers[worker] == nil {
				seekers[worker] = &seeker{trainer: t, side: side, spellings: spellings, slots: make([]int32, len(spellings[1-side]))}
			}
			for word := from; word < to; word++ {
				couples = seekers[worker].appendCouples(couples, uint32(word), uses.At(word))
			}
			return couples
		})
		if err != nil {
			return err
		}
		found = append(found, more...)
	}
	for owner := range 2 {
		t.couples[owner] = t.owned(owner, found)
	}
	return nil
}

// owned returns, in order, the couples whose rarer word is on a side. It adds up those that were found twice.
func (t *trainer) owned(side int, found [][]couple) []couple {
	lists := flat.Group(len(t.frequency[side]), func(emit func(uint32, couple)) {
		for _, couples := range found {
			for _, c := range couples {
				if sourceIsRarer := t.frequency[0][c.words[0]] <= t.frequency[1][c.words[1]]; sourceIsRarer == (side == 0) {
					emit(c.words[side], c)
				}
			}
		}
	})
	merged := lists.Items[:0]
	for word := range lists.Len() {
		couples := lists.At(word)
		slices.SortFunc(couples, func(a, b couple) int { return cmp.Compare(a.words[1-side], b.words[1-side]) })
		for _, c := range couples {
			if n := len(merged); n > 0 && merged[n-1].words == c.words {
				merged[n-1].count += c.count
			} else {
				merged = append(merged, c)
			}
		}
	}
	return merged
}

// uses lists where each word of a side stands: everywhere if it is rare, else in a sample of places.
func (t *trainer) uses(side int) flat.Lists[use] {
	frequency := t.frequency[side]
	return flat.Group(len(frequency), func(emit func(uint32, use)) {
		credit := make([]uint32, len(frequency))
		for pair := range t.Words[side].Len() {
			words := t.Words[side].At(pair)
			for i, word := range words {
				if credit[word] += min(seedUses, frequency[word]); credit[word] >= frequency[word] {
					credit[word] -= frequency[word]
					emit(word, use{uint32(pair), (float32(i) + 0.5) / float32(len(words))})
				}
			}
		}
	})
}

// A seeker finds partners for the words of one side.
type seeker struct {
	*trainer
	side      int
	spellings [2][]spelling

	slots     []int32 // by word of the other side: 1 + its index in suitors, or 0
	suitors   []suitor
	sightings flat.Lists[sighting] // by use
}

// A suitor is a word that stands opposite the word in hand.
type suitor struct {
	word                    uint32
	count, weight, likeness float32
}

type sighting struct {
	suitor   int32
	nearness float32
}

// appendCouples shares each use of a word among the words opposite it, as IBM Model 1 does,
// but weighs them by how exclusively they go with it, so that frequent words do not win.
func (s *seeker) appendCouples(couples []couple, word uint32, uses []use) []couple {
	if len(uses) == 0 {
		return couples
	}
	s.sight(uses)
	scale := float32(s.frequency[s.side][word]) / float32(len(uses))
	for i := range s.suitors {
		c := &s.suitors[i]
		s.slots[c.word] = 0
		c.likeness = likeness(&s.spellings[s.side][word], &s.spellings[1-s.side][c.word])
		c.weight = 1 + likenessPull*c.likeness
	}
	for round := range seedRounds {
		if round > 0 {
			for i := range s.suitors {
				c := &s.suitors[i]
				both := c.count * scale / (float32(s.frequency[1-s.side][c.word]) + scale + ownWeight*float32(s.frequency[s.side][word]))
				c.weight, c.count = both*(1+likenessPull*c.likeness), 0
			}
		}
		for u := range uses {
			seen, total := s.sightings.At(u), float32(1e-20)
			for _, x := range seen {
				total += x.nearness * s.suitors[x.suitor].weight
			}
			share := 1 / total
			for _, x := range seen {
				c := &s.suitors[x.suitor]
				c.count += x.nearness * c.weight * share
			}
		}
	}
	kept := slices.DeleteFunc(s.suitors, func(c suitor) bool { return c.count < seedShare*float32(len(uses)) })
	if len(kept) > mostPartners {
		slices.SortFunc(kept, func(a, b suitor) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.word, b.word)) })
		kept = kept[:mostPartners]
	}
	for _, c := range kept {
		found := couple{count: c.count * scale / 2, likeness: c.likeness} // the other side adds its half
		found.words[s.side], found.words[1-s.side] = word, c.word
		couples = append(couples, found)
	}
	return couples
}

// sight collects the words opposite the uses.
func (s *seeker) sight(uses []use) {
	s.suitors, s.sightings.Ends, s.sightings.Items = s.suitors[:0], s.sightings.Ends[:0], s.sightings.Items[:0]
	for _, u := range uses {
		others := s.Words[1-s.side].At(int(u.pair))
		centre, step := int(u.place*float32(len(others))), 1/float32(len(others))
		for j := max(0, centre-seedReach); j < min(len(others), centre+seedReach); j++ {
			slot := &s.slots[others[j]]
			if *slot == 0 {
				s.suitors = append(s.suitors, suitor{word: others[j]})
				*slot = int32(len(s.suitors))
			}
			off := (float32(j)+0.5)*step - u.place
			s.sightings.Items = append(s.sightings.Items, sighting{*slot - 1, 1 / (1 + diagonalPull*off*off)})
		}
		s.sightings.Close()
	}
}
