package choice

import (
	"context"
	"slices"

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
	stale := staleSince(v.draft, r.Evidence, func(corpus.ID) bool { return true })
	holds := func(p models.Place) bool {
		source := draft.Rows[p.Segment].Source()
		return stale != nil && !stale[p.Segment].whole &&
			!slices.Contains(stale[p.Segment].mentions, slices.Index(source.Mentions, termAt(source, p.Span).Mention))
	}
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

// OtherSense reports whether the context shows that the term in a span of a segment's
// source is not meant in the sense that the glossary's translations have.
func (r *Ranker) OtherSense(segment int, span models.Span, translations []string) bool {
	term := termAt(r.Evidence.Draft.Rows[segment].Source(), span)
	if !term.indexed {
		return false
	}
	h := r.open(segment)
	defer h.close()
	b := ballot{target: h.Corpus.Languages[models.Target], candidates: r.remembered(h, term.Mention, false)}
	return b.showsOtherSense(translations)
}
