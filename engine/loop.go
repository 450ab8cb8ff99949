package engine

import (
	"context"
	"slices"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/formats"
	"motjuste/engine/memory"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// A Move is a step of the translator's loop: edits of the file that holds the targets, and where to go on.
type Move struct {
	Edits []models.Edit
	// Then is the document after the edits, and Cursor a place in it. It is nil where there is nowhere to go.
	Then   *models.Document
	Cursor models.Place
}

// SegmentAt returns the segment that an offset of the snapshot's file is in or, between
// the texts of a unit and after them, that unit's first. It is -1 before the first unit.
func (s *Snapshot) SegmentAt(offset int) int {
	d := s.Document
	if place, ok := d.At(s.Path, offset); ok {
		return place.Segment
	}
	side, found := s.Side(), -1
	for i, starts := range d.Starts {
		if starts[side] <= offset && !d.Segments[i].Passage(side).Absent && (found < 0 || starts[side] > d.Starts[found][side]) {
			found = i
		}
	}
	return found
}

// Side returns the side that the snapshot's file holds. A bilingual file counts as the source's.
func (s *Snapshot) Side() models.Side {
	if s.Path == s.Document.Files[models.Source].Path {
		return models.Source
	}
	return models.Target
}

// Unfinished reports whether a segment is still to be translated or reviewed.
func Unfinished(s *models.Segment) bool {
	return s.State == models.Untranslated || s.State == models.Review
}

// Next moves to the nearest unfinished segment after one, around the end if need be.
func (s *Snapshot) Next(segment int) Move { return s.moveOn(s.setTargets, segment, +1) }

// Previous is [Snapshot.Next] backwards.
func (s *Snapshot) Previous(segment int) Move { return s.moveOn(s.setTargets, max(segment, 0), -1) }

// Confirm marks a segment as translated, unless it is empty, and moves on as [Snapshot.Next] does.
// Its untranslated repetitions get its target, marked for review, in a format that can mark them.
func (s *Snapshot) Confirm(segment int) Move {
	d := s.Document
	if segment < 0 || d.Segments[segment].Target.Text == "" || d.Segments[segment].State == models.Locked {
		return s.Next(segment)
	}
	confirmed := d.Segments[segment]
	target := confirmed.Target.Text
	var repetitions []formats.Filling
	for i, other := range d.Segments {
		// The forms of a plural may share their source, but not their target.
		repeats := isEmpty(other) && other.Source.Text == confirmed.Source.Text && other.Plural == nil && confirmed.Plural == nil
		if repeats && !slices.Equal(formats.SetTarget(d, i, target, models.Review), formats.SetTarget(d, i, target, models.Translated)) {
			repetitions = append(repetitions, formats.Filling{Segment: i, Text: target, State: models.Review})
		}
	}
	return s.moveOn(func(more ...formats.Filling) []models.Edit {
		if len(repetitions) == 0 { // then the target's own bytes need no rewriting
			return formats.InOrder(append(formats.SetState(d, segment, models.Translated), s.setTargets(more...)...))
		}
		return s.setTargets(slices.Concat(more, repetitions, []formats.Filling{{Segment: segment, Text: target, State: models.Translated}})...)
	}, segment, +1)
}

func isEmpty(s *models.Segment) bool { return s.State == models.Untranslated && s.Target.Text == "" }

func (s *Snapshot) setTargets(fillings ...formats.Filling) []models.Edit {
	slices.SortFunc(fillings, func(a, b formats.Filling) int { return a.Segment - b.Segment })
	return formats.SetTargets(s.Document, fillings)
}

// moveOn makes the edits that write returns, and finds the nearest unfinished segment in a direction.
// If that has no place to type in, it has write add one.
func (s *Snapshot) moveOn(write func(more ...formats.Filling) []models.Edit, from, step int) Move {
	edits := write()
	then := s.after(edits)
	n := len(then.Segments)
	for distance := 1; distance <= n; distance++ {
		i := ((from+step*distance)%n + n) % n
		segment := then.Segments[i]
		if !Unfinished(segment) {
			continue
		}
		if segment.Target.Absent && n == len(s.Document.Segments) {
			edits = write(formats.Filling{Segment: i})
			then = s.after(edits)
		}
		return moveTo(edits, then, i, len(segment.Target.Text))
	}
	return Move{Edits: edits}
}

// moveTo goes to an offset of a target, or to the source of one that has no place in a file.
func moveTo(edits []models.Edit, then *models.Document, segment, offset int) Move {
	if segment >= len(then.Segments) {
		return Move{Edits: edits}
	}
	cursor := models.Place{Segment: segment, Side: models.Source}
	if target := &then.Segments[segment].Target; !target.Absent {
		offset = min(offset, len(target.Text))
		cursor.Side, cursor.Span = models.Target, models.Span{Start: offset, End: offset}
	}
	return Move{edits, then, cursor}
}

// after returns the document as it will be after edits, which are in order.
func (s *Snapshot) after(edits []models.Edit) *models.Document {
	if len(edits) == 0 {
		return s.Document
	}
	file := s.Document.Files[models.Target]
	return formats.Edited(s.Document, file.Path, formats.Joined(file.Text, edits), formats.Options{Languages: s.Pair})
}

// Insert puts plain text into a target: at a place in it, and else after its end, with a space if one is needed.
func (s *Snapshot) Insert(place models.Place, text string) Move {
	if target := s.Document.Segments[place.Segment].Target.Text; place.Side != models.Target {
		place.Span = models.Span{Start: len(target), End: len(target)}
		if last, _ := utf8.DecodeLastRuneInString(target); target != "" && !unicode.IsSpace(last) && !s.Corpus.Languages[models.Target].Unspaced {
			text = " " + text
		}
	}
	edits := formats.EditTarget(s.Document, place.Segment, models.Edit{Span: place.Span, Text: text})
	return moveTo(edits, s.after(edits), place.Segment, place.Span.Start+len(text))
}

// UseMatch returns the edits that make a match a segment's target. They mark it for
// review, unless it is exact and not public, so that it does not pass for finished.
func (s *Snapshot) UseMatch(segment int, m models.Match) []models.Edit {
	state := models.Review
	if m.Score == 100 && m.Tier != models.Public {
		state = ""
	}
	return formats.SetTarget(s.Document, segment, m.Proposal(), state)
}

// Fill returns the edits that give every empty segment its exact match, marked
// for review, and how many segments that is. It never takes public text.
func (s *Snapshot) Fill(ctx context.Context) (edits []models.Edit, filled int, err error) {
	d := s.Document
	fillings := make([]formats.Filling, len(d.Segments))
	err = parallel.Chunks(ctx, len(d.Segments), 64, func(_, from, to int) {
		for i := from; i < to; i++ {
			// With more than two plural forms, the source does not tell which a match is for.
			segment := d.Segments[i]
			if !isEmpty(segment) || segment.Plural != nil && segment.Plural.Forms > 2 {
				continue
			}
			best := s.Model.Memory.Matches(s.Evidence, memory.Query{Row: i, Limit: 1, Least: 100})
			if len(best) > 0 && best[0].Tier != models.Public {
				fillings[i] = formats.Filling{Segment: i, Text: best[0].Target, State: models.Review}
			}
		}
	})
	if err != nil {
		return nil, 0, err
	}
	fillings = slices.DeleteFunc(fillings, func(f formats.Filling) bool { return f.Text == "" })
	if edits = s.setTargets(fillings...); len(edits) == 0 {
		return nil, 0, nil // the file cannot be written
	}
	return edits, len(fillings), nil
}
