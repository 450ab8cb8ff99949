// Package report writes findings for people and for other programs.
//
// Lines and columns count from 1, and a column counts Unicode code points.
package report

import (
	"strings"
	"unicode/utf8"

	"motjuste/engine/formats"
	"motjuste/models"
)

// A Report is the outcome of checking some documents.
type Report struct {
	Version   string // the program's
	Documents []Document
}

// A Document is one checked translation.
type Document struct {
	Name      string
	Languages models.Pair
	States    map[models.State]int // how many segments are in each
	Findings  []Finding
	Wordings  []models.Wording
}

// A Finding is a [models.Finding] at its place in a file.
type Finding struct {
	models.Finding
	Location
	Segment *models.Segment // nil if it concerns the file
}

// A Location is a span of a file.
type Location struct {
	File       string // with forward slashes
	Start, End Position
	before     string // the end of the line's text before the span
	rest       string // the start of the text from the span on
	length     int    // of the span, in bytes
}

// A Position is a place between two characters.
type Position struct{ Line, Column int }

// A Locator finds the locations of spans in one file. It takes linear time for spans in order.
type Locator struct {
	name           string
	lines          formats.Lines
	offset, column int // of the last span; the column counts from 0
}

// NewLocator returns a locator for a file's text, which locations will call by a name.
func NewLocator(name, text string) *Locator {
	return &Locator{name: name, lines: formats.Lines{Text: text}}
}

// Locate returns the location of a span.
func (l *Locator) Locate(span models.Span) Location {
	text := l.lines.Text
	if span.Start < l.offset {
		l.offset, l.column = 0, 0
	}
	l.offset, l.column = span.Start, advance(l.column, text[l.offset:span.Start])
	before := text[max(0, span.Start-excerptBytes):span.Start]
	return Location{
		File:   l.name,
		Start:  Position{l.lines.At(span.Start), l.column + 1},
		End:    Position{l.lines.At(span.End), advance(l.column, span.In(text)) + 1},
		before: before[strings.LastIndexAny(before, "\r\n")+1:],
		rest:   text[span.Start:min(len(text), span.Start+excerptBytes)],
		length: span.Len(),
	}
}

// advance returns the column after a text that starts at a column.
func advance(column int, text string) int {
	if last := strings.LastIndexAny(text, "\r\n"); last >= 0 {
		column, text = 0, text[last+1:]
	}
	return column + utf8.RuneCountInString(text)
}

// Severities lists those that a finding can have, worst first.
var Severities = []models.Severity{models.Error, models.Warning, models.Info, models.Hint}

// findings returns those of all documents.
func (r *Report) findings() []Finding {
	var all []Finding
	for _, d := range r.Documents {
		all = append(all, d.Findings...)
	}
	return all
}

// Fails reports whether there is an error or a warning.
func (r *Report) Fails() bool {
	counts := countSeverities(r.findings())
	return counts[models.Error]+counts[models.Warning] > 0
}

func countSeverities(findings []Finding) map[models.Severity]int {
	counts := map[models.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	return counts
}
