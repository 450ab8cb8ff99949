package handlers

import (
	"go.lsp.dev/protocol"

	"motjuste/engine"
	"motjuste/models"
)

func init() {
	onRequest("motjuste/translations", translations)
	onRequest("motjuste/lookup", lookup)
}

// These add to a ranking the ranges of its term and its triggers.
type (
	placedRanking struct {
		models.Ranking
		Range      protocol.Range    `json:"range"`
		Candidates []placedCandidate `json:"candidates"`
	}
	placedCandidate struct {
		models.Candidate
		Triggers []placedTrigger `json:"triggers"`
	}
	placedTrigger struct {
		models.Trigger
		Range *protocol.Range `json:"range,omitzero"`
	}
)

// rankingAt returns the ranking and the range of the source term under the cursor.
func (r *request) rankingAt(p protocol.Position) (models.Ranking, protocol.Range, bool) {
	if at, ok := r.place(p); ok {
		if ranking, ok := r.Ranking(at); ok {
			at.Span = ranking.Span
			return ranking, r.rangeOf(at), true
		}
	}
	return models.Ranking{}, protocol.Range{}, false
}

func translations(r *request, p *protocol.TextDocumentPositionParams) (any, error) {
	ranking, term, ok := r.rankingAt(p.Position)
	if !ok {
		return nil, nil
	}
	answer := placedRanking{Ranking: ranking, Range: term}
	for _, c := range ranking.Candidates {
		placed := placedCandidate{Candidate: c}
		for _, t := range c.Triggers {
			trigger := placedTrigger{Trigger: t}
			if !t.InNotes {
				trigger.Range = new(r.rangeOf(t.Place))
			}
			placed.Triggers = append(placed.Triggers, trigger)
		}
		answer.Candidates = append(answer.Candidates, placed)
	}
	return answer, nil
}

func lookup(r *request, q *engine.Lookup) (any, error) {
	ranking, err := r.Lookup(*q)
	if err != nil {
		return nil, invalid("%v", err)
	}
	return ranking, nil
}
