package engine

import "motjuste/models"

// Counterpart returns the other side of the segment that a place is in: the whole of its
// source or its target. A missing target is the empty place where it would go.
func (s *Snapshot) Counterpart(at models.Place) (models.Place, bool) {
	side := at.Side.Other()
	text := s.Document.Segments[at.Segment].Passage(side).Text
	return models.Place{Segment: at.Segment, Side: side, Span: models.Span{End: len(text)}}, s.Document.Files[side].Path != ""
}
