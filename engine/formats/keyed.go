package formats

import (
	"slices"
	"strings"

	"motjuste/models"
)

// A message is a text that is paired by its key or its time.
type message struct {
	models.Passage
	start  int  // that the passage counts from
	flawed bool // a problem was reported in it
}

// message returns the passage that was read at r.start. One that is too long is reported, and comes back as absent.
func (r *reading) message(p models.Passage) message {
	raw := p.Span.Shift(r.start)
	if len(p.Text) > maxSegmentSize {
		r.problem(span(raw.Start, raw.Start), tooLong)
		return message{models.Passage{Span: p.Span, Absent: true}, r.start, true}
	}
	return message{p, r.start, !r.checkUTF8(p.Text, raw)}
}

// addPair adds a segment of two messages. A target that the file lacks is absent at its start.
func (r *reading) addPair(s models.Segment, source, target message) {
	s.Source, s.Target = source.Passage, target.Passage
	s.State = pairState(&s, source.flawed || target.flawed || s.State == models.Review)
	if source.Absent || target.Absent && target.flawed {
		s.State = models.Locked
	}
	r.Segments, r.Starts = append(r.Segments, &s), append(r.Starts, [2]int{source.start, target.start})
}

func pairState(s *models.Segment, doubtful bool) models.State {
	switch {
	case strings.TrimSpace(s.Target.Text) == "":
		return models.Untranslated
	case doubtful:
		return models.Review
	}
	return models.Translated
}

// retyping returns a quick way for an edit within one line of a target: read returns the message at r.start.
func retyping(read func(r *reading) message) func(*models.Document, *reading, models.Side, models.Edit) bool {
	return func(d *models.Document, r *reading, side models.Side, e models.Edit) bool {
		at, found := d.At(d.Files[side].Path, e.Span.Start)
		if !found || side != models.Target || len(d.Problems) > 0 {
			return false
		}
		old, growth := targetOf(d, at.Segment), len(e.Text)-e.Span.Len()
		if !old.raw().Covers(e.Span) || old.State != models.Translated || strings.ContainsAny(e.Text+e.Span.In(old.Text), "\r\n") {
			return false
		}
		r.File, r.start = r.Files[side], old.start
		s := *old.Segment
		if s.Target = read(r).Passage; len(r.Problems) > 0 || s.Target.Absent || s.Target.Span.End != old.Target.Span.End+growth {
			return false
		}
		s.Target.Text, s.State = strings.Clone(s.Target.Text), pairState(&s, false)
		r.Segments, r.Starts = slices.Clone(d.Segments), slices.Clone(d.Starts)
		r.Segments[at.Segment] = &s
		for i := range r.Starts {
			if r.Starts[i][side] > old.start {
				r.Starts[i][side] += growth
			}
		}
		return true
	}
}
