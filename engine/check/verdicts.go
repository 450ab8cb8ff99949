package check

import (
	"context"
	"slices"

	"motjuste/engine/glossary"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// Verdicts remember what the checks made of each segment of a document, so that after an edit only the
// changed ones are checked again. The zero value is ready for use. It serves one pair and one glossary.
type Verdicts struct {
	document *models.Document // as last checked
	checker  *Checker
	rows     []*verdict // by segment; nil where there is nothing to say
}

type verdict struct {
	findings []models.Finding
	demands  []Demand
}

// segmentsPerRun is enough work to be worth handing to a core, and little enough to stop soon.
const segmentsPerRun = 128

// Update returns the findings and demands of a version of the document, in order.
func (v *Verdicts) Update(ctx context.Context, d *models.Document, pair models.Pair, g *glossary.Glossary) (findings []models.Finding, demands []Demand, err error) {
	if v.document == nil || v.document.PluralRule != d.PluralRule {
		*v = Verdicts{document: &models.Document{PluralRule: d.PluralRule}, checker: New(d, pair)}
	}
	rows := make([]*verdict, len(d.Segments))
	err = parallel.Chunks(ctx, len(rows), segmentsPerRun, func(_, from, to int) {
		for i := from; i < to; i++ {
			rows[i] = v.verdict(d, i, g)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	v.document, v.rows = d, rows
	for _, row := range rows {
		if row != nil {
			findings, demands = append(findings, row.findings...), append(demands, row.demands...)
		}
	}
	return findings, demands, nil
}

func (v *Verdicts) verdict(d *models.Document, i int, g *glossary.Glossary) *verdict {
	s, old := d.Segments[i], v.document.Segments
	if i < len(old) && checksAlike(old[i], s) {
		return v.rows[i]
	}
	// After an edit that adds or removes segments, the rest have moved. A verdict names its segment, so only silence carries over.
	if moved := i + len(old) - len(d.Segments); moved >= 0 && v.rows[moved] == nil && checksAlike(old[moved], s) {
		return nil
	}
	forbidden, demands := v.checker.Terminology(i, s, g)
	findings := append(v.checker.Segment(i, s), forbidden...)
	if len(findings)+len(demands) == 0 {
		return nil
	}
	return &verdict{findings, demands}
}

// checksAlike reports whether two segments are equal in all that a check looks at.
func checksAlike(a, b *models.Segment) bool {
	samePassage := func(p, q *models.Passage) bool { return p.Text == q.Text && slices.Equal(p.Tags, q.Tags) }
	return a == b || a.State == b.State && samePassage(&a.Target, &b.Target) && samePassage(&a.Source, &b.Source) && slices.Equal(a.Flags, b.Flags) &&
		(a.Plural == b.Plural || a.Plural != nil && b.Plural != nil && *a.Plural == *b.Plural)
}
