package engine

import (
	"context"
	"slices"

	"motjuste/engine/decision"
	"motjuste/engine/glossary"
	"motjuste/models"
)

// Decide saves a decision about a snapshot's project and pair. Every later snapshot knows it.
func (e *Engine) Decide(ctx context.Context, s *Snapshot, d decision.Decision) error {
	if err := decision.Save(ctx, s.Root, s.Pair, d); err != nil {
		return err
	}
	e.Reload(s.Root)
	return nil
}

// GlossaryEntries returns the entries of the term at a place: in a target,
// those that call for the words there, or that forbid them.
func (s *Snapshot) GlossaryEntries(place models.Place) []*glossary.Entry {
	if s.Glossary.Empty() {
		return nil
	}
	segment, cursor := s.Document.Segments[place.Segment], place.Span.Start
	hits := s.Glossary.Find(s.Glossary.Tokens(models.Source, segment.Source.Text))
	var entries []*glossary.Entry
	if place.Side == models.Source {
		for _, hit := range hits {
			if !hit.Span.Touches(cursor) {
				continue
			}
			entries = nil // between two terms, the later one counts
			for _, allowed := range hit.Allowed() {
				entries = append(entries, allowed.Entry)
			}
			if entries = slices.Compact(entries); entries == nil {
				entries = hit.Entries
			}
		}
		return entries
	}
	target := s.Corpus.Languages[models.Target].Tokens(segment.Target.Text)
	for _, misuse := range s.Glossary.Misuses(hits, target) {
		if misuse.Span.Touches(cursor) {
			return []*glossary.Entry{misuse.Entry}
		}
	}
	for _, hit := range hits {
		if used, span, ok := s.Glossary.Rendering(hit, target); ok && span.Touches(cursor) {
			return []*glossary.Entry{used.Entry}
		}
	}
	return nil
}
