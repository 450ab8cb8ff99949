package align

import (
	"github.com/viterin/vek"
	"gonum.org/v1/gonum/floats"
)

// A chain runs the forward-backward algorithm of one direction over a lattice's cells.
//
// It reads one side's words in order. The state is where the last link landed on the
// other side. A word that translates nothing leaves the state alone, and since the
// cells' odds are relative to that case, it leaves the state's weight alone too. So
// a step only touches its word's few cells, at one vector operation each.
type chain struct {
	ends    []int32   // by word: where its cells end in order
	order   []int32   // indexes of cells
	weights []float64 // along order: of all paths that end in the cell, and later of those that start with it
	state   []float64 // by 1 + position; 0 is before the first link
	share   []float64 // by state: 1 over the weight of all jumps from it
	rescale []float64 // by word: what the state was multiplied by before it
}

// lanes is how many numbers a dot product takes at a time. It is slow on any that are left over, so the state is padded.
const lanes = 16

// hugeWeight is the weight at which the state is scaled down, well before it overflows.
const hugeWeight = 1e100

// Paths through a cell with a lower posterior than this are too few to follow back.
const negligible = 0.003

// infer sets posterior[side] of the cells of a pair.
func (c *chain) infer(cells []cell, side int, pair [2][]uint32, jumps *Jumps) {
	side &= 1
	words, states := pair[side], len(pair[1-side])+1
	c.sort(cells, side, len(words))
	c.weights, c.rescale = sized(c.weights, len(cells)), sized(c.rescale, len(words))
	c.share, c.state = sized(c.share, states), zeroed(c.state, (states+lanes-1)/lanes*lanes)
	padded, state, share, weights := c.state, c.state[:states], c.share, c.weights
	for from := range share {
		share[from] = 1 / jumps.total(from, states)
	}

	state[0] = share[0]
	total, start := 1.0, 0
	for i, word := range words {
		c.rescale[i] = 1
		if total > hugeWeight {
			c.rescale[i], total = 1/total, 1
			vek.MulNumber_Inplace(state, c.rescale[i])
		}
		own, arrivals := c.order[start:c.ends[i]], jumps.of(word)
		for k, index := range own {
			cell := &cells[index]
			to := int(cell.at[1-side]) + 1
			weights[start+k] = float64(cell.odds[side]) * vek.Dot(padded, arrivals.at(to, len(padded)))
		}
		for _, index := range own {
			to := int(cells[index].at[1-side]) + 1
			state[to] += weights[start] * share[to]
			total += weights[start]
			start++
		}
	}

	// Going back, the state holds the weight of all paths that link a later word, by where they start.
	clear(state)
	unlinked := 1 / total // and this of the path that does not
	for i := len(words) - 1; i >= 0; i-- {
		if start = 0; i > 0 {
			start = int(c.ends[i-1])
		}
		own, arrivals := c.order[start:c.ends[i]], jumps.of(words[i])
		for k, index := range own {
			cell := &cells[index]
			from := int(cell.at[1-side]) + 1
			rest := unlinked + share[from]*state[from]
			cell.posterior[side] = float32(weights[start+k] * rest)
			weights[start+k] = float64(cell.odds[side]) * rest
		}
		for k, index := range own {
			if cell := &cells[index]; cell.posterior[side] > negligible {
				floats.AddScaled(state, weights[start+k], arrivals.at(int(cell.at[1-side])+1, states))
			}
		}
		if scale := c.rescale[i]; scale != 1 {
			unlinked *= scale
			vek.MulNumber_Inplace(state, scale)
		}
	}
}

// sort groups the cells by their word on one side.
func (c *chain) sort(cells []cell, side, n int) {
	c.ends, c.order = zeroed(c.ends, n+1), sized(c.order, len(cells))
	ends, order := c.ends, c.order
	for i := range cells {
		ends[int(cells[i].at[side&1])+1]++
	}
	for word := range n {
		ends[word+1] += ends[word]
	}
	for i := range cells {
		next := &ends[cells[i].at[side&1]]
		order[*next] = int32(i)
		*next++
	}
}
