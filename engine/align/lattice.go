package align

import "math"

// A cell is a possible link.
type cell struct {
	at        [2]uint8 // positions, by side
	owner     uint8    // the side whose Partners list the pair
	entry     uint32   // the index among them
	odds      [2]float32
	posterior [2]float32 // by side: the probability that this side's word comes from the other's
}

// agreed is the probability that both directions choose the link.
func (c *cell) agreed() float32 { return c.posterior[0] * c.posterior[1] }

// buckets is the size of the table that finds a word's positions: large enough to be mostly empty.
const buckets = 4096

// A lattice is the possible links of one pair of segments, and scratch space that is kept between pairs.
type lattice struct {
	words [2][]uint32
	cells []cell
	best  [2][256]float32 // by side and position: the word's highest odds

	first  [buckets]uint8 // by word modulo buckets: 1 + a position with such a word, or 0
	next   [256]uint8     // by position: the same for the next one
	chain  chain
	agreed []float32 // a table of all pairs of positions, which is zero between uses
}

// A cell whose odds are below this share of the best for both its words is dropped unseen.
const beam = 0.05

// fill finds the cells of a pair of at most longestPiece tokens a side.
func (l *lattice) fill(m *Model, words [2][]uint32) {
	l.words = words
	clear(l.best[0][:len(words[0])])
	clear(l.best[1][:len(words[1])])
	cells := l.cells[:0]
	for side := range 2 {
		others, partners := words[1-side], &m.Partners[side]
		for j, word := range others {
			l.next[j], l.first[word%buckets] = l.first[word%buckets], uint8(j+1)
		}
		for i, word := range words[side] {
			list := partners.Get(word)
			for k := range list {
				p := &list[k]
				for j := l.first[p.Word%buckets]; j != 0; j = l.next[j-1] {
					if others[j-1] != p.Word {
						continue
					}
					s, t := uint8(i), j-1
					if side == 1 {
						s, t = t, s
					}
					l.best[0][s], l.best[1][t] = higher(l.best[0][s], p.Odds[0]), higher(l.best[1][t], p.Odds[1])
					cells = append(cells, cell{})
					c := &cells[len(cells)-1]
					c.at[0], c.at[1], c.owner, c.entry, c.odds = s, t, uint8(side), uint32(partners.Start(int(word))+k), p.Odds
				}
			}
		}
		for _, word := range others {
			l.first[word%buckets] = 0
		}
	}
	kept := 0
	for i := range cells {
		c := &cells[i]
		cells[kept] = *c
		if higher(c.odds[0]*l.best[1][c.at[1]], c.odds[1]*l.best[0][c.at[0]]) >= beam*l.best[0][c.at[0]]*l.best[1][c.at[1]] {
			kept++
		}
	}
	l.cells = cells[:kept]
}

// higher is max for numbers that are not negative, without the cost of minding NaN.
func higher(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

const (
	// A word whose best odds are below this has no known translation in the other segment.
	orphanOdds = 20
	// Two such words get these odds: enough for a link only where their neighbours are linked.
	strangerOdds = 3
	// Two unknown words that are spelled alike are all but surely linked.
	copyOdds = 1e4
)

// addStrangers lets a word with no partner in the pair be linked, by position alone, to one that has no good one.
func (l *lattice) addStrangers(m *Model) {
	var space [2][longestPiece]uint8
	var orphans [2][]uint8
	for side := range 2 {
		orphans[side] = space[side][:0]
		for i := range l.words[side] {
			if l.best[side][i] < orphanOdds {
				orphans[side] = append(orphans[side], uint8(i))
			}
		}
	}
	known := uint32(max(m.Partners[0].Len(), m.Partners[1].Len()))
	for _, i := range orphans[0] {
		for _, j := range orphans[1] {
			odds := float32(strangerOdds)
			if word := l.words[0][i]; word >= known && word == l.words[1][j] {
				odds = copyOdds
			} else if l.best[0][i] > 0 && l.best[1][j] > 0 {
				continue
			}
			l.cells = append(l.cells, cell{at: [2]uint8{i, j}, odds: [2]float32{odds, odds}})
		}
	}
}

// What the first direction gives a lower posterior than this is not put to the second.
const ruledOut = 0.004

// infer sets the cells' posteriors, and drops those that are ruled out.
func (l *lattice) infer(m *Model) {
	l.chain.infer(l.cells, 0, l.words, &m.Jumps[0])
	kept := 0
	for i := range l.cells {
		l.cells[kept] = l.cells[i]
		if l.cells[i].posterior[0] >= ruledOut {
			kept++
		}
	}
	l.cells = l.cells[:kept]
	l.chain.infer(l.cells, 1, l.words, &m.Jumps[1])
}
