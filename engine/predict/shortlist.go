package predict

import (
	"cmp"
	"slices"
)

const (
	// Leading is the number of first items, which are chosen together for the keys they save. The nth takes n keys to accept.
	Leading = 3
	// The list is filled up to this length with single words and terms.
	listLength = 7
)

// What it would take, in keys, to get a phrase without its item. These were fitted by simulation.
const (
	keysPerItem     = 1.5
	keysPerWord     = 0.3
	keysPerSurprise = 0.3 // for each nat of a word's surprisal
	keysPerSpace    = 0.5
)

// leastGain is the expected saving, in keys, below which a leading place is left to a plain word.
const leastGain = 0.02

// shortlist returns the phrases that are expected to save the most keys together, in their order.
// It improves one place at a time, given the others.
func (t *tree) shortlist() []int {
	n := len(t.phrases)
	numbers := make([]float32, 3*n)
	// Stops is the mass of the translations that go as far as a phrase, and no further in the tree.
	worth, stops, gains := numbers[:n], numbers[n:2*n], numbers[2*n:]
	worth[0] = keysPerItem
	for i := range t.phrases {
		p := &t.phrases[i]
		if stops[i] += p.mass; i == 0 {
			continue
		}
		stops[p.parent] -= p.mass
		keys := float32(keysPerSpace)
		if p.from != nil {
			keys = keysPerWord - keysPerSurprise*logarithm(p.chance)
		}
		worth[i] = min(worth[p.parent]+keys, float32(t.gained(p)))
		if t.gained(p) <= 0 {
			worth[i] = keysPerItem
		}
	}
	saving := func(i, place int) float32 { return min(worth[i], float32(t.gained(&t.phrases[i]))) - float32(1+place) }
	var chosen [Leading]int
	for round := range 2 * Leading {
		place := round % Leading
		chosen[place] = 0
		clear(gains)
		for stop := 1; stop < n; stop++ {
			var saved float32
			for i := stop; i > 0; i = t.phrases[i].parent {
				if other := slices.Index(chosen[:], i); other >= 0 {
					saved = max(saved, saving(i, other))
				}
			}
			for i := stop; i > 0; i = t.phrases[i].parent {
				gains[i] += stops[stop] * max(0, saving(i, place)-saved)
			}
		}
		for i, gain := range gains {
			if gain > max(leastGain*t.phrases[0].mass, gains[chosen[place]]) && t.isOffered(&t.phrases[i]) && !slices.Contains(chosen[:], i) {
				chosen[place] = i
			}
		}
	}
	return slices.DeleteFunc(chosen[:], func(i int) bool { return i == 0 })
}

// singles returns the phrases of one word, the likeliest first.
func (t *tree) singles() []int {
	const least = 0.025
	var singles []int
	for i, p := range t.phrases {
		if p.parent == 0 && p.mass >= least*t.phrases[0].mass && t.isOffered(&p) {
			singles = append(singles, i)
		}
	}
	slices.SortStableFunc(singles, func(a, b int) int { return cmp.Compare(t.phrases[b].mass, t.phrases[a].mass) })
	return singles
}
