package align

import "github.com/viterin/vek"

// Jumps weighs how far from the last link's position the next link lands, on the other side.
type Jumps struct {
	Ahead  [2*longestPiece + 1]float64 // a jump of d is at longestPiece + d
	Behind [2*longestPiece + 1]float64 // and here at longestPiece - d
	Below  [2*longestPiece + 2]float64 // Below[k] is the sum of Ahead[:k]
}

func (j *Jumps) set(weight func(distance int) float64) {
	for k := range j.Ahead {
		w := weight(k - longestPiece)
		j.Ahead[k], j.Behind[2*longestPiece-k], j.Below[k+1] = w, w, j.Below[k]+w
	}
}

// A chain runs the forward-backward algorithm of one direction over a lattice's cells.
//
// It reads one side's words in order. The state is where the last link landed on the
// other side. A word that translates nothing leaves the state alone, and since the
// cells' odds are relative to that case, it leaves the state's weight alone too. So
// a step only touches its word's few cells, at one dot product each.
type chain struct {
	ends    []int32   // by word: where its cells end in order
	order   []int32   // indexes of cells
	arrive  []float64 // along order: the weight of all paths that end in the cell
	leave   []float64 // along one word's cells: the weight of all paths that start with the cell
	state   []float64 // by 1 + position; 0 is before the first link
	share   []float64 // by state: 1 over the weight of all jumps from it
	rescale []float64 // by word: what the state was multiplied by before it
}

// hugeWeight is the weight at which the state is scaled down, well before it overflows.
const hugeWeight = 1e100

// infer sets posterior[side] of the cells. That side has n words, and the other width.
func (c *chain) infer(cells []cell, side, n, width int, jumps *Jumps) {
	side &= 1
	c.sort(cells, side, n)
	c.arrive, c.leave, c.rescale = sized(c.arrive, len(cells)), sized(c.leave, len(cells)), sized(c.rescale, n)
	c.share, c.state = sized(c.share, width+1), zeroed(c.state, width+1)
	state, share := c.state, c.share
	for from := range share {
		share[from] = 1 / (jumps.Below[longestPiece+width+1-from] - jumps.Below[longestPiece+1-from])
	}

	state[0] = share[0]
	total, start := 1.0, 0
	for word, end := range c.ends[:n] {
		c.rescale[word] = 1
		if total > hugeWeight {
			c.rescale[word], total = 1/total, 1
			vek.MulNumber_Inplace(state, c.rescale[word])
		}
		for k := start; k < int(end); k++ {
			cell := &cells[c.order[k]]
			to := int(cell.at[1-side]) + 1
			c.arrive[k] = float64(cell.odds[side]) * vek.Dot(state, jumps.Behind[longestPiece-to:][:width+1])
		}
		for ; start < int(end); start++ {
			to := int(cells[c.order[start]].at[1-side]) + 1
			state[to] += c.arrive[start] * share[to]
			total += c.arrive[start]
		}
	}

	// Going back, the state holds the weight of all paths that start with a link to each position.
	clear(state)
	unlinked := 1 / total // the weight of linking no further word
	for word := n - 1; word >= 0; word-- {
		start := 0
		if word > 0 {
			start = int(c.ends[word-1])
		}
		own := c.order[start:c.ends[word]]
		for k, index := range own {
			cell := &cells[index]
			from := int(cell.at[1-side]) + 1
			rest := unlinked + share[from]*vek.Dot(state, jumps.Ahead[longestPiece-from:][:width+1])
			cell.posterior[side] = float32(c.arrive[start+k] * rest)
			c.leave[k] = float64(cell.odds[side]) * rest
		}
		for k, index := range own {
			state[int(cells[index].at[1-side])+1] += c.leave[k]
		}
		if scale := c.rescale[word]; scale != 1 {
			unlinked *= scale
			vek.MulNumber_Inplace(state, scale)
		}
	}
}

// sort groups the cells by their word on one side.
func (c *chain) sort(cells []cell, side, n int) {
	c.ends, c.order = zeroed(c.ends, n+1), sized(c.order, len(cells))
	for i := range cells {
		c.ends[int(cells[i].at[side])+1]++
	}
	for word := range n {
		c.ends[word+1] += c.ends[word]
	}
	for i := range cells {
		next := &c.ends[cells[i].at[side]]
		c.order[*next] = int32(i)
		*next++
	}
}
