package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"motjuste/models"
)

// A Filling is a target for a segment, as [SetTarget] takes it.
type Filling struct {
	Segment int
	Text    string
	State   models.State
}

// SetTargets is [SetTarget] for several segments, in their order. Joining the edits of single
// calls would not do: two segments may need the same new element or paragraph.
func SetTargets(d *models.Document, fillings []Filling) []models.Edit {
	edits, waiting := writeApart(d, fillings)
	if waiting == nil || edits == nil {
		return edits
	}
	file := d.Files[models.Target]
	for edits != nil {
		next := Edited(d, file.Path, Joined(d.Files[models.Target].Text, edits), Options{Languages: d.Languages})
		edits, waiting = writeApart(next, renumbered(waiting, d, next))
		d = next
	}
	for _, e := range udiff.Lines(file.Text, d.Files[models.Target].Text) {
		edits = append(edits, models.Edit{Span: span(e.Start, e.End), Text: e.New})
	}
	return edits
}

// writeApart returns the edits of the fillings that do not get in each other's way, and the other fillings.
func writeApart(d *models.Document, fillings []Filling) (edits []models.Edit, waiting []Filling) {
	f, taken := formatNamed(d.Format), map[int]models.Edit{}
	stacks := func(e models.Edit) bool { return f.stacks != nil && f.stacks(e.Text) }
	for _, filling := range fillings {
		own, absent := SetTarget(d, filling.Segment, filling.Text, filling.State), d.Segments[filling.Segment].Target.Absent
		if absent && (own == nil || slices.ContainsFunc(own, func(e models.Edit) bool {
			other, ok := taken[e.Span.Start]
			return ok && (!stacks(e) || !stacks(other)) || edits != nil && edits[len(edits)-1].Span.Overlaps(e.Span)
		})) {
			waiting = append(waiting, filling)
			continue
		}
		for _, e := range own {
			// Segments may share their state, as the forms of a plural do.
			if other, ok := taken[e.Span.Start]; !ok || other.Span != e.Span || stacks(e) {
				edits, taken[e.Span.Start] = append(edits, e), e
			}
		}
	}
	return InOrder(edits), waiting
}

// renumbered finds the fillings' segments after an edit of the targets. Only prose may gain or lose some.
func renumbered(fillings []Filling, before, after *models.Document) []Filling {
	if _, isProse := after.Reading.(*prosePair); !isProse {
		return fillings
	}
	var found []Filling
	for _, filling := range fillings {
		i, ok := slices.BinarySearchFunc(after.Starts, before.Starts[filling.Segment], func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
		if filling.Segment = i; ok && after.Segments[i].Target.Text == "" {
			found = append(found, filling)
		}
	}
	return found
}

// Joined returns one edit that does the work of several, which are in order.
func Joined(text string, edits []models.Edit) models.Edit {
	var out strings.Builder
	at := edits[0].Span.Start
	for _, e := range edits {
		out.WriteString(text[at:e.Span.Start])
		out.WriteString(e.Text)
		at = e.Span.End
	}
	return models.Edit{Span: span(edits[0].Span.Start, at), Text: out.String()}
}
