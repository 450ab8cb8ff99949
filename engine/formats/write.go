package formats

import (
	"cmp"
	"slices"

	"motjuste/models"
)

// A target is the place in a document that is being written.
type target struct {
	*models.Segment
	models.File
	document *models.Document
	index    int
	start    int // the offset that the target's passage counts from
}

func targetOf(d *models.Document, segment int) target {
	return target{d.Segments[segment], d.Files[models.Target], d, segment, d.Starts[segment][models.Target]}
}

// raw returns where the target stands in its file.
func (t target) raw() models.Span { return t.Target.Span.Shift(t.start) }

// ordinal returns how many segments of the same unit come before the target's.
func (t target) ordinal() int {
	first := t.index
	for first > 0 && t.document.Starts[first-1] == t.document.Starts[t.index] {
		first--
	}
	return t.index - first
}

// reading returns a scratch reading of the target's unit.
func (t target) reading() *reading {
	return &reading{Document: &models.Document{Languages: t.document.Languages}, File: t.File, start: t.start}
}

// Escape returns text as it must be typed into a segment's target. The tags of the source stay markup.
func Escape(d *models.Document, segment int, text string) string {
	if f := formatNamed(d.Format); f.escape != nil {
		return f.escape(targetOf(d, segment), text)
	}
	return text
}

// SetTarget returns the edits of the target's file that replace a segment's target, and set its state
// unless that is "". They are in order, do not overlap, and count from the unedited text.
// There are none for a segment that is locked, or in a file that cannot be edited.
func SetTarget(d *models.Document, segment int, text string, state models.State) []models.Edit {
	return write(d, segment, &text, state)
}

// SetState is [SetTarget] for the state alone, which is Review or Translated.
// Formats that have no states give no edits.
func SetState(d *models.Document, segment int, state models.State) []models.Edit {
	return write(d, segment, nil, state)
}

// EditTarget is [SetTarget] for an edit of the decoded target. It leaves the state alone,
// and the rest of the target too, where the format allows.
func EditTarget(d *models.Document, segment int, e models.Edit) []models.Edit {
	at := targetOf(d, segment)
	want := e.Apply(at.Target.Text)
	whole := SetTarget(d, segment, want, "")
	if len(whole) == 0 || at.Target.Absent {
		return whole
	}
	part := models.Edit{Span: d.Locate(models.Place{Segment: segment, Side: models.Target, Span: e.Span}), Text: Escape(d, segment, e.Text)}
	// The part may cut through a tag, an escape or a CDATA section. Reading it back tells.
	after := Edited(d, at.Path, part, Options{Languages: d.Languages})
	if len(after.Problems) <= len(d.Problems) && segment < len(after.Segments) && after.Segments[segment].Target.Text == want {
		return []models.Edit{part}
	}
	return whole
}

func write(d *models.Document, segment int, text *string, state models.State) []models.Edit {
	f, at := formatNamed(d.Format), targetOf(d, segment)
	if f.write == nil || at.State == models.Locked || at.Path == "" {
		return nil
	}
	return InOrder(f.write(at, text, state))
}

// InOrder sorts edits of one text, and drops repeats.
func InOrder(edits []models.Edit) []models.Edit {
	slices.SortStableFunc(edits, func(a, b models.Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	return slices.Compact(edits)
}
