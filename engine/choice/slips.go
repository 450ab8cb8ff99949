package choice

import (
	"context"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// A SlipScore says how the findings on word choice do on finished translations.
type SlipScore struct {
	Segments, Alarms int // as they are
	Slips, Caught    int // with a rival in place of the translator's word, one at a time
}

// EvaluateSlips scores the findings on translated documents that the corpus and the model were not learned from.
func EvaluateSlips(ctx context.Context, c *corpus.Corpus, m *Model, documents [][]models.Unit) (SlipScore, error) {
	alarms := func(d *evidence.Draft, row int) []models.Finding {
		r := Ranker{Evidence: evidence.New(c, d, nil, nil), Model: m}
		return slices.DeleteFunc(r.Findings(row), func(f models.Finding) bool { return f.Place.Side != models.Target })
	}
	scores, err := parallel.Map(ctx, len(documents), 1, func(_, i, _ int) (score SlipScore) {
		draft := evidence.NewDraft(c, evidence.Document(documents[i]), nil)
		for row := range draft.Rows {
			score.Segments++
			score.Alarms += len(alarms(draft, row))
		}
		for _, a := range ambiguities(draft) {
			units, rival := slices.Clone(documents[i]), a.rivals[(corpus.IndexOf(a.rivals, a.use.Key)+1)%len(a.rivals)]
			span := draft.Rows[a.row].Translation().Span(int(a.use.TargetFrom), int(a.use.TargetFrom)+int(a.use.Words))
			target := &units[a.row].Target
			*target = (*target)[:span.Start] + c.OptionName(a.mention.Term, rival) + (*target)[span.End:]
			score.Slips++
			found := alarms(evidence.NewDraft(c, evidence.Document(units), draft), a.row)
			if slices.ContainsFunc(found, func(f models.Finding) bool { return f.Place.Span.Start == span.Start }) {
				score.Caught++
			}
		}
		return score
	})
	var sum SlipScore
	for _, s := range scores {
		sum = SlipScore{sum.Segments + s.Segments, sum.Alarms + s.Alarms, sum.Slips + s.Slips, sum.Caught + s.Caught}
	}
	return sum, err
}
