package formats

import (
	"reflect"
	"slices"
	"sort"
	"strings"

	"motjuste/models"
)

// Edited returns the document after an edit of its file at path; the new text is in its Files.
// Segments that the edit leaves as they were keep their pointers.
func Edited(d *models.Document, path string, e models.Edit, options Options) *models.Document {
	files, text := d.Files, ""
	for side := range files {
		if files[side].Path == path {
			if text == "" {
				text = e.Apply(files[side].Text)
			}
			files[side].Text = text
		}
	}
	f := formatNamed(d.Format)
	if f.reread != nil && len(text) <= MaxFileSize {
		if edited := f.editedUnit(d, files, e); edited != nil {
			return edited
		}
	}
	if f.edited != nil && len(text) <= MaxFileSize && d.Segments != nil {
		side := models.Target
		if path != files[side].Path {
			side = models.Source
		}
		r := &reading{Document: &models.Document{Format: d.Format, Languages: d.Languages, Files: files, Reading: d.Reading}, options: options}
		if f.edited(d, r, side, e) {
			return r.Document
		}
	}
	if f.monolingual {
		options.Languages = d.Languages
	}
	edited := f.parse(files, options)
	share(edited.Segments, d.Segments)
	return edited
}

// editedUnit reads only the unit that an edit lies in. It returns nil if the edit reaches further.
func (f *format) editedUnit(d *models.Document, files [2]models.File, e models.Edit) *models.Document {
	after := func(offset int) int {
		return sort.Search(len(d.Starts), func(i int) bool { return d.Starts[i][0] > offset })
	}
	last := after(e.Span.Start)
	if last == 0 {
		return nil
	}
	start, growth := d.Starts[last-1][0], len(e.Text)-e.Span.Len()
	first := after(start - 1)
	reread := func(file models.File) (*reading, models.Span) {
		r := &reading{Document: &models.Document{Languages: d.Languages}, File: file, start: start}
		return r, f.reread(r, d.Segments[first])
	}
	_, was := reread(d.Files[0])
	if e.Span.Start <= was.Start || e.Span.End >= was.End {
		return nil
	}
	r, is := reread(files[0])
	if is != span(was.Start, was.End+growth) || len(r.Segments) == 0 {
		return nil
	}
	share(r.Segments, d.Segments[first:last])
	edited := *d
	edited.Files = files
	edited.Segments = slices.Concat(d.Segments[:first], r.Segments, d.Segments[last:])
	edited.Starts = slices.Concat(d.Starts[:first], r.Starts, d.Starts[last:])
	for rest, i := edited.Starts[first+len(r.Starts):], 0; i < len(rest); i++ {
		rest[i][0] += growth
		rest[i][1] += growth
	}
	for _, p := range d.Problems {
		if p.Span.Start >= was.End {
			p.Span = p.Span.Shift(growth)
		} else if p.Span.Start >= start {
			continue
		}
		r.Problems = append(r.Problems, p)
	}
	r.numberProblems(0)
	edited.Problems = r.Problems
	return &edited
}

// share replaces each segment with its equal among the old ones, if there is one. Any other gets
// strings of its own, or every edited segment would keep a whole version of the file in memory.
func share(segments, old []*models.Segment) {
	type key struct{ unit, source, target string }
	keyOf := func(s *models.Segment) key { return key{s.Unit, s.Source.Text, s.Target.Text} }
	unused := make(map[key][]*models.Segment, len(old))
	for _, s := range old {
		if s != nil {
			unused[keyOf(s)] = append(unused[keyOf(s)], s)
		}
	}
	for i, s := range segments {
		if s == nil {
			continue
		}
		if alike := unused[keyOf(s)]; len(alike) > 0 {
			if unused[keyOf(s)] = alike[1:]; reflect.DeepEqual(s, alike[0]) {
				segments[i] = alike[0]
				continue
			}
		}
		texts := []*string{&s.Unit, &s.Source.Text, &s.Target.Text, &s.Context, &s.Notes, &s.PreviousSource, &s.Document}
		for i := range s.Flags {
			texts = append(texts, &s.Flags[i])
		}
		if s.Plural != nil {
			texts = append(texts, &s.Plural.Singular, &s.Plural.Other)
		}
		for _, text := range texts {
			*text = strings.Clone(*text)
		}
	}
}
