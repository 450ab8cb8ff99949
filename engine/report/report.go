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

// A Document is one checked file.
type Document struct {
	Name      string // with forward slashes
	Languages models.Pair
	Findings  []Finding
	Wordings  []models.Wording

	segments       []*models.Segment
	lines          formats.Lines
	offset, column int // of the last finding; the column counts from 0
}

// NewDocument returns one of a document's files, with no findings yet.
func NewDocument(name string, d *models.Document, side models.Side, languages models.Pair) Document {
	return Document{Name: name, Languages: languages, segments: d.Segments, lines: formats.Lines{Text: d.Files[side].Text}}
}

// A Finding is a [models.Finding] at its place in a file.
type Finding struct {
	models.Finding
	Segment    *models.Segment // nil if it concerns the file
	File       string
	Start, End Position

	text string      // the file's
	span models.Span // in text
}

// A Position is a place between two characters.
type Position struct{ Line, Column int }

// Add adds a finding about a span of the file. Adding them in order takes linear time, however long the lines.
func (d *Document) Add(f models.Finding, span models.Span) {
	text := d.lines.Text
	if span.Start < d.offset {
		d.offset, d.column = 0, 0
	}
	d.offset, d.column = span.Start, advance(d.column, text[d.offset:span.Start])
	added := Finding{
		Finding: f, File: d.Name, text: text, span: span,
		Start: Position{d.lines.At(span.Start), d.column + 1},
		End:   Position{d.lines.At(span.End), advance(d.column, span.In(text)) + 1},
	}
	if f.Place.Segment >= 0 {
		added.Segment = d.segments[f.Place.Segment]
	}
	d.Findings = append(d.Findings, added)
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
