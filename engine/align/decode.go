package align

import "slices"

// leastSupport is the product of the two posteriors from which a cell is a link.
const leastSupport = 0.2

// A word can choose only one of several words that translate it together. So in the eyes
// of that word, a cell gains this much of the agreement on the cells beside it.
const neighbourShare = 0.4

// eachLink visits the cells that both directions support. It uses up the cells.
func (l *lattice) eachLink(visit func(source, target int)) {
	l.cells = slices.DeleteFunc(l.cells, func(c cell) bool { return higher(c.posterior[0], c.posterior[1]) < leastSupport })
	width := len(l.words[1]) + 2
	l.agreed = sized(l.agreed, (len(l.words[0])+2)*width)
	index := func(c *cell) int { return (int(c.at[0])+1)*width + int(c.at[1]) + 1 }
	for i := range l.cells {
		l.agreed[index(&l.cells[i])] = l.cells[i].agreed()
	}
	for i := range l.cells {
		c := &l.cells[i]
		k := index(c)
		source := c.posterior[0] + neighbourShare*(l.agreed[k-1]+l.agreed[k+1])
		target := c.posterior[1] + neighbourShare*(l.agreed[k-width]+l.agreed[k+width])
		if source*c.posterior[1] >= leastSupport || target*c.posterior[0] >= leastSupport {
			visit(int(c.at[0]), int(c.at[1]))
		}
	}
	for i := range l.cells {
		l.agreed[index(&l.cells[i])] = 0
	}
}
