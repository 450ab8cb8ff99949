package align

import (
	"cmp"
	"math"
	"slices"
)

// A cell is a possible link.
type cell struct {
	at        [2]uint8 // positions, by side
	owner     uint8    // the side whose Partners list the pair
	entry     uint32   // the index among them, or stranger
	odds      [2]float32
	posterior [2]float32 // by side: the probability that this side's word comes from the other's
}

// stranger is the entry of a cell whose words the model has not seen together.
const stranger = math.MaxUint32

// agreed is the probability that both directions choose the link.
func (c *cell) agreed() float32 { return c.posterior[0] * c.posterior[1] }

// buckets is the size of the table that finds a word's positions: large enough to be mostly empty.
const buckets = 4096

// A lattice is the possible links of one pair of segments, and scratch space that is kept between pairs.
type lattice struct {
	words [2][]uint32
	cells []cell

	first [buckets]uint8      // by word modulo buckets: 1 + a position with such a word, or 0
	next  [longestPiece]uint8 // by position: the same for the next one
	chain chain
}

// fill finds the cells of a pair of at most longestPiece tokens a side.
func (l *lattice) fill(m *Model, words [2][]uint32) {
	l.words, l.cells = words, l.cells[:0]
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
					if others[j-1] == p.Word {
						at := [2]uint8{uint8(i), j - 1}
						if side == 1 {
							at = [2]uint8{j - 1, uint8(i)}
						}
						l.cells = append(l.cells, cell{at: at, owner: uint8(side), entry: uint32(partners.Start(int(word)) + k), odds: p.Odds})
					}
				}
			}
		}
		for _, word := range others {
			l.first[word%buckets] = 0
		}
	}
}

const (
	// A word whose best odds are below this has no known translation in the other segment.
	orphanOdds = float32(20)
	// Two such words get these odds: enough for a link only where their neighbours are linked.
	strangerOdds = float32(3)
	// Two unknown words that are spelled alike are all but surely linked.
	copyOdds = float32(1e4)
)

// addStrangers lets words that nothing accounts for be linked to each other, by position alone.
func (l *lattice) addStrangers(m *Model) {
	var best [2][longestPiece]float32
	for _, c := range l.cells {
		odds := min(c.odds[0], c.odds[1])
		best[0][c.at[0]], best[1][c.at[1]] = max(best[0][c.at[0]], odds), max(best[1][c.at[1]], odds)
	}
	var space [2][longestPiece]uint8
	var orphans [2][]uint8
	for side := range 2 {
		orphans[side] = space[side][:0]
		for i := range l.words[side] {
			if best[side][i] < orphanOdds {
				orphans[side] = append(orphans[side], uint8(i))
			}
		}
	}
	known := uint32(max(m.Partners[0].Len(), m.Partners[1].Len()))
	for _, i := range orphans[0] {
		for _, j := range orphans[1] {
			odds := strangerOdds
			if word := l.words[0][i]; word >= known && word == l.words[1][j] {
				odds = copyOdds
			} else if best[0][i] > 0 && best[1][j] > 0 {
				continue
			}
			l.cells = append(l.cells, cell{at: [2]uint8{i, j}, entry: stranger, odds: [2]float32{odds, odds}})
		}
	}
}

// infer sets the cells' posteriors.
func (l *lattice) infer(m *Model) {
	for side := range 2 {
		l.chain.infer(l.cells, side, len(l.words[side]), len(l.words[1-side]), &m.Jumps[side])
	}
}

// linkThreshold is the agreed probability from which a cell is a link.
const linkThreshold = float32(0.1)

// appendLinks appends the likely cells in order, with their positions counted from start.
func (l *lattice) appendLinks(links []Link, start [2]int) []Link {
	first := len(links)
	for i := range l.cells {
		if c := &l.cells[i]; c.agreed() >= linkThreshold {
			links = append(links, Link{uint16(start[0] + int(c.at[0])), uint16(start[1] + int(c.at[1]))})
		}
	}
	slices.SortFunc(links[first:], func(a, b Link) int {
		return cmp.Or(int(a.Source)-int(b.Source), int(a.Target)-int(b.Target))
	})
	return links
}
