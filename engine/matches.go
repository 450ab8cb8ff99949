package engine

import (
	"time"

	"motjuste/engine/memory"
	"motjuste/models"
)

const (
	// weakestMatch is the score below which a match shares little but common words.
	weakestMatch = 50
	// sureEnough is the probability from which a term's translation is put into a match.
	sureEnough = 0.85
)

// Matches returns a segment's best fuzzy matches, with their differences and repair.
func (s *Snapshot) Matches(segment, limit int) []models.Match {
	source := s.Evidence.Draft.Rows[segment].Source().Line
	found := s.Model.Memory.Matches(s.Evidence, memory.Query{Row: segment, Limit: limit, Least: weakestMatch})
	matches := make([]models.Match, len(found))
	for i, m := range found {
		matches[i] = models.Match{
			Source: m.Source, Target: m.Target, Score: m.Score, Tier: m.Tier, InContext: m.InContext,
			Diff:     memory.Diff(s.Corpus.Read(models.Source, m.Source), source),
			Repaired: memory.Repair(s.Corpus, &m.Entry, source, func(word int) string { return s.sureTranslation(segment, word) }),
		}
		if m.Path != "" {
			matches[i].Origin = s.Name(m.Path)
		}
		if m.Date != 0 {
			matches[i].Date = time.Unix(m.Date, 0).UTC().Format(time.DateOnly)
		}
	}
	return matches
}

// sureTranslation returns the translation of a one-word term of a source, or "" where it is in doubt.
func (s *Snapshot) sureTranslation(segment, word int) string {
	ranker := s.Ranker()
	for _, term := range ranker.Terms(segment) {
		if term.Mention.From != word || term.Mention.To != word+1 {
			continue
		}
		for _, c := range ranker.Rank(segment, term).Candidates {
			if c.Probability >= sureEnough && (c.Origin == models.FromGlossary || c.Count > 1) {
				return c.Text
			}
		}
	}
	return ""
}

// SourceChanges returns how a segment's source differs from the one
// that its unreviewed target was written for, or nil if that is not known.
func (s *Snapshot) SourceChanges(segment int) []models.Change {
	row := s.Evidence.Draft.Rows[segment]
	old := row.Segment.PreviousSource
	if old == "" || old == row.Segment.Source.Text || row.Segment.State != models.Review {
		return nil
	}
	return memory.Diff(s.Corpus.Read(models.Source, old), row.Source().Line)
}
