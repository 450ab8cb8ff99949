package bitext

import (
	"slices"

	"motjuste/models"
)

// A search finds the best beads of two texts. Cell (i, j) stands for the first i sentences of the
// source and the first j of the target. Gaps cost less as they go on, so each cell keeps a best path
// for each way of ending, as in Gotoh, "An Improved Algorithm for Matching Biological Sequences" (1982).
type search struct {
	*habits
	*links
	texts  [2][]Sentence
	runs   [2][][mostJoined]run
	copies []bool // by target sentence: it is a sentence of the source
	typing int    // the target sentence under the cursor, or -1
	rows   []row
}

type row struct {
	band   models.Span // the cells that are searched
	cells  []cell
	marked models.Span // the target sentences that shared covers
	shared [][2]uint64 // their linked words with the source sentence before this row, by Side
}

// A path ends in a sentence of one Side that has no counterpart, or in a paired bead.
const paired = 2

type cell struct {
	best  [3]float32
	from  [2]uint8 // for a gap, how the path before it ends
	shape uint8    // of a paired bead
	bead  float32  // its score, without what joining costs
}

func (c *cell) winner() uint8 {
	ending := uint8(paired)
	for side := range uint8(paired) {
		if c.best[side] >= c.best[ending] { // of equal paths, take the one whose gaps come last
			ending = side
		}
	}
	return ending
}

func (s *search) at(i, j int) *cell {
	if i < 0 || j < s.rows[i].band.Start || j >= s.rows[i].band.End {
		return nil
	}
	return &s.rows[i].cells[j-s.rows[i].band.Start]
}

func (h *habits) search(texts [2][]Sentence, typing int) []Bead {
	s := &search{habits: h, links: h.link(texts), texts: texts, typing: typing}
	for side, text := range texts {
		s.runs[side] = runsOf(text, s.weights[side])
	}
	sources := make(map[key]bool, len(texts[0]))
	for _, sentence := range texts[models.Source] {
		sources[sentence.hash] = true
	}
	for _, sentence := range texts[models.Target] {
		s.copies = append(s.copies, sources[sentence.hash])
	}
	if typing > 0 && s.copies[typing] { // it has changed by losing its place to what is typed before it
		s.typing--
	}
	s.rows = band(s.anchors(), len(texts[0]), len(texts[1]))
	for i := range s.rows {
		r := &s.rows[i]
		if i > 0 {
			r.marked = models.Span{Start: max(0, r.band.Start-mostJoined), End: s.rows[min(i+mostJoined, len(s.rows))-1].band.End}
			r.shared = make([][2]uint64, r.marked.Len())
			s.mark(i-1, r.marked, r.shared)
		}
		r.cells = make([]cell, r.band.Len())
		for j := r.band.Start; j < r.band.End; j++ {
			s.fill(i, j)
		}
		if i >= mostJoined {
			s.rows[i-mostJoined].shared = nil
		}
	}
	return s.beads()
}

func (s *search) fill(i, j int) {
	c := s.at(i, j)
	c.best = [3]float32{impossible, impossible, impossible}
	if i == 0 && j == 0 {
		c.best[paired] = 0
	}
	for side, before := range [...]*cell{s.at(i-1, j), s.at(i, j-1)} {
		if before == nil {
			continue
		}
		first, further := s.gapScores(models.Side(side), i, j)
		c.from[side] = before.winner()
		c.best[side] = before.best[c.from[side]] + first
		if longer := before.best[side] + further; longer > c.best[side] {
			c.best[side], c.from[side] = longer, uint8(side)
		}
	}
	for n, shape := range shapes {
		if before := s.at(i-shape[0], j-shape[1]); before != nil {
			score := s.score(i, j, shape)
			if total := max(before.best[0], before.best[1], before.best[paired]) + score; total > c.best[paired] {
				c.best[paired], c.shape, c.bead = total, uint8(n), score-joinScore*float32(shape[0]+shape[1]-2)
			}
		}
	}
}

// gapScores returns the score of leaving out a side's sentence before cell (i, j), as a gap's first and as a further one.
func (s *search) gapScores(side models.Side, i, j int) (first, further float32) {
	text, end := s.texts[side], [...]int{i, j}[side]
	switch {
	case side == models.Source && j == len(s.copies): // the translation has not come this far
		return longGapScore, 0
	case side == models.Source && j-1 == s.typing && j > 0: // or is about to
		return longGapScore, longGapScore
	case side == models.Target && s.copies[j-1]:
		return 0, 0
	case side == models.Target && j-1 == s.typing:
		return 2 * gapScore, 2 * gapScore
	case text[end-1].Kind == Verbatim:
		return longGapScore, longGapScore
	case !text[end-1].Starts || end < len(text) && !text[end].Starts:
		return gapScore + innerGapScore, longGapScore
	}
	return gapScore, longGapScore
}

// beads follows the best path back from the last cell.
func (s *search) beads() []Bead {
	var beads []Bead
	i, j := len(s.texts[0]), len(s.texts[1])
	for ending := s.at(i, j).winner(); i > 0 || j > 0; {
		c := s.at(i, j)
		var shape [2]int
		if ending == paired {
			shape = shapes[c.shape]
			ending = s.at(i-shape[0], j-shape[1]).winner()
		} else {
			shape[ending], ending = 1, c.from[ending]
		}
		beads = append(beads, Bead{[2]models.Span{{Start: i - shape[0], End: i}, {Start: j - shape[1], End: j}}, c.bead})
		i, j = i-shape[0], j-shape[1]
	}
	slices.Reverse(beads)
	return beads
}

const (
	// The band reaches this many anchors back and ahead, since some are false, and a margin beyond.
	anchorReach = 4
	bandMargin  = 12
	// widestBand keeps time and memory linear where there are no anchors.
	widestBand = 300
)

// band returns the rows of a search, each with the cells that lie near a chain of anchors.
func band(anchors [][2]int, sources, targets int) []row {
	anchors = slices.Concat([][2]int{{0, 0}}, anchors, [][2]int{{sources + 1, targets}})
	rows, k := make([]row, sources+1), 0
	for i := range rows {
		for anchors[k+1][0] <= i {
			k++
		}
		from, to := anchors[k], anchors[k+1]
		middle := from[1] + (to[1]-from[1])*(i-from[0])/(to[0]-from[0])
		rows[i].band = models.Span{
			Start: max(0, anchors[max(0, k-anchorReach)][1]-bandMargin, middle-widestBand/2),
			End:   min(targets, anchors[min(len(anchors)-1, k+1+anchorReach)][1]+bandMargin, middle+widestBand/2) + 1,
		}
		if i > 0 { // where the chain is steep, rows must still touch
			rows[i-1].band.End = max(rows[i-1].band.End, rows[i].band.Start+1)
		}
	}
	rows[0].band.Start, rows[sources].band.End = 0, targets+1
	return rows
}
