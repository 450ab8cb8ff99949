// Package formats reads translators' files into documents and memories, and writes edits back.
//
// A parser never fails: it returns what it could read, with the problems that it met.
// Each format is one file that registers a [format]; the rest of the package is what they share.
package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"motjuste/models"
)

// A format says how one kind of file is read and written.
type format struct {
	name       string
	extensions []string
	// claims tells the format from others with its extension. Nil claims every such file.
	claims func(head string) bool
	// monolingual formats keep the original and the translation in two files.
	monolingual bool
	// binary formats cannot be judged by their head.
	binary bool
	// read reads a whole document.
	read func(r *reading)
	// reread reads only the unit that starts at r.start, of which old was a segment. It returns the part of
	// the unit whose content cannot change how the text before it is read. Nil has every edit read all.
	reread func(r *reading, old *models.Segment) models.Span
	// edited is for file pairs what reread is for bilingual files: a quick way to read d again into r,
	// after an edit of one side. If it reports false, or is nil, all is read again.
	edited func(d *models.Document, r *reading, side models.Side, e models.Edit) bool
	// escape returns text as it is typed into a target.
	escape func(at target, text string) string
	// write returns the edits that replace a target, unless text is nil, and set its state, unless that is "".
	// It is nil where the format cannot be edited.
	write func(at target, text *string, state models.State) []models.Edit
	// stacks reports whether an insertion that write made may stand beside others at the same place.
	stacks func(inserted string) bool
}

var registry []*format

func register(f *format) { registry = append(registry, f) }

// formatOf returns the format of a file, or nil. An empty text is judged by its name alone.
func formatOf(path, text string) *format {
	ext, head := Ext(path), text[:min(len(text), headSize)]
	for _, f := range registry {
		if slices.Contains(f.extensions, ext) && (f.claims == nil || head == "" || f.claims(head)) {
			return f
		}
	}
	return nil
}

func formatNamed(name string) *format {
	return registry[slices.IndexFunc(registry, func(f *format) bool { return f.name == name })]
}

// Options is what a project knows beyond a document's files. The zero value will do.
type Options struct {
	// Languages are those of a file pair, or the two to show of a TMX file that has more.
	Languages models.Pair
	// Lexicon returns the stems of the likely translations of a source stem. It helps to align prose.
	Lexicon func(stem string) []string
}

// Parse reads a document from its files, by Side. A bilingual file is given as both, and an
// original on its own has a zero target. It returns nil if the files are in no known format.
func Parse(files [2]models.File, options Options) *models.Document {
	f := formatOf(files[models.Source].Path, files[models.Source].Text)
	if f == nil {
		return nil
	}
	return f.parse(files, options)
}

func (f *format) parse(files [2]models.File, options Options) *models.Document {
	d := &models.Document{Format: f.name, Files: files}
	for _, file := range files {
		if len(file.Text) > MaxFileSize {
			d.Problems = []models.Problem{{Path: file.Path, Message: tooLarge(MaxFileSize).Error()}}
			return d
		}
	}
	r := &reading{Document: d, File: files[models.Source], options: options}
	if f.monolingual {
		d.Languages = options.Languages
		f.read(r)
	} else {
		r.inFile(models.Source, func() { f.read(r) })
	}
	return d
}

// A reading is a document while one of its files is being read.
type reading struct {
	*models.Document
	models.File
	options Options
	start   int // of the unit at hand, which its passages count from
}

// add appends a segment of the unit at hand. One with a flaw is not taken as finished.
func (r *reading) add(s *models.Segment) {
	r.refuseLong(s)
	for _, p := range [...]*models.Passage{&s.Source, &s.Target} {
		r.checkUTF8(p.Text, p.Span.Shift(r.start))
	}
	flawed := len(r.Problems) > 0 && r.Problems[len(r.Problems)-1].Span.Start >= r.start
	switch {
	case s.State == models.Locked:
	case s.Target.Text == "" || strings.TrimSpace(s.Target.Text) == "" && strings.TrimSpace(s.Source.Text) != "":
		s.State = models.Untranslated
	case flawed:
		s.State = models.Review
	}
	r.Segments = append(r.Segments, s)
	r.Starts = append(r.Starts, [2]int{r.start, r.start})
}

// maxSegmentSize is the longest source or target, some twenty pages. The work on a pair of texts is not linear in them.
const maxSegmentSize = 64 << 10

const tooLong = "this text is longer than the limit of 64 KB, and is skipped"

// refuseLong empties and locks a segment that is past the limit.
func (r *reading) refuseLong(s *models.Segment) {
	for _, p := range [...]*models.Passage{&s.Source, &s.Target} {
		if len(p.Text) > maxSegmentSize {
			r.problem(span(p.Span.Start, p.Span.Start).Shift(r.start), tooLong)
			*s = models.Segment{Source: models.Passage{Absent: true}, Target: models.Passage{Absent: true}, State: models.Locked}
		}
	}
}

const notUTF8 = "this text is not UTF-8; save the file as UTF-8, or declare its charset"

func (r *reading) checkUTF8(text string, raw models.Span) bool {
	valid := utf8.ValidString(text)
	if !valid {
		r.problem(raw, notUTF8)
	}
	return valid
}

// inFile has a function read the file of a side.
func (r *reading) inFile(side models.Side, read func()) {
	first := len(r.Problems)
	r.File, r.start = r.Files[side], 0
	read()
	r.numberProblems(first)
}

func (r *reading) problem(at models.Span, message string, args ...any) {
	r.Problems = append(r.Problems, models.Problem{Path: r.Path, Span: at, Message: fmt.Sprintf(message, args...)})
}

// numberProblems sorts the problems of the file at hand, which start at an index, and gives them their lines.
func (r *reading) numberProblems(first int) {
	problems := r.Problems[first:]
	slices.SortStableFunc(problems, func(a, b models.Problem) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	lines := Lines{Text: r.Text}
	for i := range problems {
		problems[i].Line = lines.At(problems[i].Span.Start)
	}
}

// Lines finds the line numbers of offsets. It is quick when each offset is near the last.
type Lines struct {
	Text           string
	offset, breaks int
}

// At returns the line of an offset, from 1. LF, CRLF and a bare CR each end a line.
func (l *Lines) At(offset int) int {
	if offset > 0 && strings.HasPrefix(l.Text[offset-1:], "\r\n") {
		offset--
	}
	if offset >= l.offset {
		l.breaks += countBreaks(l.Text[l.offset:offset])
	} else {
		l.breaks -= countBreaks(l.Text[offset:l.offset])
	}
	l.offset = offset
	return l.breaks + 1
}

func countBreaks(s string) int {
	n := strings.Count(s, "\n")
	if returns := strings.Count(s, "\r"); returns > 0 {
		n += returns - strings.Count(s, "\r\n")
	}
	return n
}

// lineEnd returns the line end that a text uses.
func lineEnd(text string) string {
	switch at := strings.IndexAny(text, "\r\n"); {
	case at < 0 || text[at] == '\n':
		return "\n"
	case strings.HasPrefix(text[at:], "\r\n"):
		return "\r\n"
	case strings.HasPrefix(text[at:], "\r\r\n"): // converted to CRLF twice
		return "\r\r\n"
	}
	return "\r"
}

// lineAt returns where the line that holds an offset ends, and where the next one starts.
func lineAt(text string, offset int) (end, next int) {
	n := strings.IndexAny(text[offset:], "\r\n")
	if n < 0 {
		return len(text), len(text)
	}
	return offset + n, offset + n + len(lineEnd(text[offset+n:]))
}

// indentAt returns the white space before an offset, and whether the offset is its line's first but for that.
func indentAt(text string, offset int) (string, bool) {
	start := len(strings.TrimRight(text[:offset], " \t"))
	return text[start:offset], start == 0 || text[start-1] == '\n' || text[start-1] == '\r'
}

func span(start, end int) models.Span { return models.Span{Start: start, End: end} }
