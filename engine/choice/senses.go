package choice

import (
	"context"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// A Question asks [Ranker.OtherSense] about the term at a place in a source.
type Question struct {
	Place        models.Place
	Translations []string
}

// Senses remember the answers about one document as it is edited. The zero value is ready
// for use; like a [Reviewer], it must be replaced when anything changes but the document's own text.
type Senses struct {
	draft   *evidence.Draft // as last asked about
	answers map[models.Place]bool
}

// Others reports, for each question, whether the context shows another sense.
func (v *Senses) Others(ctx context.Context, r *Ranker, questions []Question) ([]bool, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	draft, others := r.Evidence.Draft, make([]bool, len(questions))
	holds := v.stillHolds(draft)
	err := parallel.Chunks(ctx, len(questions), 16, func(_, from, to int) {
		for i, q := range questions[from:to] {
			other, known := v.answers[q.Place]
			if !known || !holds(q.Place) {
				other = r.OtherSense(q.Place.Segment, q.Place.Span, q.Translations)
			}
			others[from+i] = other
		}
	})
	if err != nil {
		return nil, err
	}
	v.draft, v.answers = draft, make(map[models.Place]bool, len(questions))
	for i, q := range questions {
		v.answers[q.Place] = others[i]
	}
	return others, nil
}

// stillHolds returns a test for the answers that no edit can have changed:
// those that follow no edited segment closely, about a term that none of them has.
func (v *Senses) stillHolds(draft *evidence.Draft) func(models.Place) bool {
	if v.draft == nil || v.draft.Shelf() != draft.Shelf() {
		return func(models.Place) bool { return false }
	}
	near, terms := make([]bool, len(draft.Rows)+echoRows), map[corpus.ID]bool{}
	for i, row := range draft.Rows {
		if old := v.draft.Rows[i].Segment; old == row.Segment || old.State == row.Segment.State && old.Target.Text == row.Segment.Target.Text {
			continue
		}
		for j := range echoRows + 1 {
			near[i+j] = true
		}
		for _, m := range row.Source().Mentions {
			terms[m.Term] = true
		}
	}
	return func(p models.Place) bool {
		return !near[p.Segment] && !terms[termAt(draft.Rows[p.Segment].Source(), p.Span).Mention.Term]
	}
}
