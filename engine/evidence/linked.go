package evidence

import (
	"motjuste/engine/corpus"
	"motjuste/models"
)

// Line returns one side of the row.
func (r *Row) Line(side models.Side) corpus.Line {
	if side == models.Source {
		return r.Source().Line
	}
	return r.Translation().Line
}

// Linked returns the content words [start, end) of the other side that the
// words [from, to) of a side are aligned with, if they stand together.
func (r *Row) Linked(side models.Side, from, to int) (start, end int, ok bool) {
	const mostExtra = 2 // as "name of file" has over "Dateiname"
	other := r.Line(side.Other()).Words
	start = len(other)
	for _, link := range r.Translation().Links {
		ends := [...]int{int(link.Source), int(link.Target)}
		if here, there := ends[side], ends[side.Other()]; from <= here && here < to && other[there].Content {
			start, end = min(start, there), max(end, there+1)
		}
	}
	return start, end, start < end && end-start <= to-from+mostExtra
}
