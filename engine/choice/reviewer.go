package choice

import (
	"context"
	"slices"
	"sync"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// A Reviewer finds the ambiguous terms and doubtful choices of one document as it is edited.
// After an edit it hears again only the mentions that the edit can have changed. Its zero value is
// ready for use; it must be replaced when anything changes but the document's own text.
type Reviewer struct {
	mu    sync.Mutex
	draft *evidence.Draft     // as last reviewed
	found [][]*models.Finding // by row and mention; nil for a row with none
}

// Findings returns the findings of the ranker's draft, in order.
func (v *Reviewer) Findings(ctx context.Context, r *Ranker) ([]models.Finding, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	draft := r.Evidence.Draft
	stale := staleSince(v.draft, r.Evidence, func(term corpus.ID) bool { return draft.Corpus.Terms.Rivals(term) != nil })
	found := make([][]*models.Finding, len(draft.Rows))
	err := parallel.Chunks(ctx, len(draft.Rows), 64, func(_, from, to int) {
		for row := from; row < to; row++ {
			if stale == nil || stale[row].whole {
				found[row] = r.review(row, nil, nil)
			} else if found[row] = v.found[row]; len(stale[row].mentions) > 0 {
				found[row] = r.review(row, stale[row].mentions, slices.Clone(v.found[row]))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	v.draft, v.found = draft, found
	var findings []models.Finding
	for _, row := range found {
		findings = appendFindings(findings, row)
	}
	return findings, nil
}

// Findings returns the findings of one segment.
func (r *Ranker) Findings(segment int) []models.Finding {
	return appendFindings(nil, r.review(segment, nil, nil))
}

// appendFindings appends a row's findings. A target word that stands for two source words is questioned once.
func appendFindings(findings []models.Finding, row []*models.Finding) []models.Finding {
	for _, f := range row {
		if f != nil && (len(findings) == 0 || findings[len(findings)-1].Place != f.Place) {
			findings = append(findings, *f)
		}
	}
	return findings
}

// review updates a row's findings for some of its mentions, or for all if that is nil.
func (r *Ranker) review(row int, only []int, found []*models.Finding) []*models.Finding {
	var h *hearing
	mentions := r.Evidence.Draft.Rows[row].Source().Mentions
	finished := r.Evidence.Draft.Rows[row].Finished()
	for n, m := range mentions {
		if only != nil && !slices.Contains(only, n) || r.Evidence.Corpus.Terms.Rivals(m.Term) == nil {
			continue
		}
		if h == nil {
			h = r.open(row)
			defer h.close()
		}
		f := r.finding(h, n, finished)
		if f != nil && found == nil {
			found = make([]*models.Finding, len(mentions))
		}
		if found != nil {
			found[n] = f
		}
	}
	return found
}

// Overruled returns the terms of an unfinished segment whose context makes another translation likelier than the usual one.
func (r *Ranker) Overruled(segment int) []models.Ranking {
	const leastProbability = 0.5
	if r.Evidence.Draft.Rows[segment].Finished() {
		return nil
	}
	var rankings []models.Ranking
	for _, term := range r.Terms(segment) {
		rivals := r.Evidence.Corpus.Terms.Rivals(term.Mention.Term)
		if !term.indexed || rivals == nil {
			continue
		}
		ranking := r.Rank(segment, term)
		if c := ranking.Candidates; len(c) > 1 && !c[0].Usual && c[0].Count > 0 && c[0].Probability >= leastProbability {
			rankings = append(rankings, ranking)
		}
	}
	return rankings
}
