package engine

import (
	"context"

	"motjuste/engine/parallel"
	"motjuste/models"
)

// A Brief is all that there is to say about one segment.
type Brief struct {
	Terms       []BriefTerm
	Matches     []models.Match
	Completions []models.Completion
	Findings    []models.Finding
}

// A BriefTerm is a term with its ranking and reasons.
type BriefTerm struct {
	models.Ranking
	Ambiguous bool // it has an ambiguous-term finding
}

const (
	briefMatches = 5
	// Each term's reasons take a search, so an overlong segment gets only its first terms.
	briefTerms = 100
)

// Brief returns the brief of the segment at a cursor. It has completions only if the cursor is in the target.
func (s *Snapshot) Brief(ctx context.Context, at models.Place) (Brief, error) {
	b := Brief{Matches: s.Matches(at.Segment, briefMatches), Completions: s.Completions(at)}
	ambiguous := map[int]bool{} // by the offset of the term
	for side, file := range s.Document.Files {
		if side > 0 && file.Path == s.Document.Files[0].Path {
			break
		}
		findings, err := s.Findings(ctx, file.Path)
		if err != nil {
			return Brief{}, err
		}
		for _, f := range findings {
			if f.Place.Segment != at.Segment {
				continue
			}
			if b.Findings = append(b.Findings, f.Finding); f.Code == models.AmbiguousTerm {
				ambiguous[f.Place.Span.Start] = true
			}
		}
	}

	terms := s.Ranker().Terms(at.Segment)
	rankings, err := parallel.Map(ctx, min(len(terms), briefTerms), 1, func(_, i, _ int) models.Ranking {
		ranking, _ := s.Ranking(models.Place{Segment: at.Segment, Side: models.Source, Span: terms[i].Span})
		return ranking
	})
	for _, ranking := range rankings {
		if len(ranking.Candidates) > 0 {
			b.Terms = append(b.Terms, BriefTerm{ranking, ambiguous[ranking.Span.Start]})
		}
	}
	return b, err
}
