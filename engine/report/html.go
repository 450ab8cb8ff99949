package report

import (
	"bufio"
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"motjuste/engine/check"
	"motjuste/models"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string

	page = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Funcs(template.FuncMap{
			"comma":    func(n int) string { return humanize.Comma(int64(n)) },
			"quantity": quantity,
			"passage":  passageOf,
			"summary":  func(code string) string { return check.PageOf(models.Code(code)).Summary },
		}).Parse(pageSource))
	})
)

// HTML writes one page that needs no script and no other file.
func (r *Report) HTML(w io.Writer) error {
	findings := r.findings()
	terms, allTerms := r.spreads()
	out := bufio.NewWriter(w)
	err := page().Execute(out, map[string]any{
		"Style":     template.CSS(pageStyle),
		"Version":   r.Version,
		"Extent":    r.extent(),
		"Overall":   progressBar("", r.Documents...),
		"Totals":    severityBar("", findings),
		"Files":     r.fileRows(),
		"Checks":    checkBars(findings),
		"Terms":     terms,
		"AllTerms":  allTerms,
		"Documents": r.Documents,
	})
	return cmp.Or(err, out.Flush())
}

// A bar is one row of a chart.
type bar struct {
	Label  string
	Parts  []part
	Total  int
	Length float64 // in percent of the chart's width
}

// A part is one stretch of a bar. Its class gives it its colour.
type part struct {
	Label, Class string
	Count        int
}

func newBar(label string, parts []part) bar {
	b := bar{Label: label, Parts: parts, Length: 100}
	for _, p := range parts {
		b.Total += p.Count
	}
	return b
}

// Share returns the first part's share of the bar in whole percent. It says 100 only for all.
func (b bar) Share() int { return 100 * b.Parts[0].Count / max(1, b.Total) }

// toScale makes the bars as long as their totals.
func toScale(bars []bar) []bar {
	longest := 1
	for _, b := range bars {
		longest = max(longest, b.Total)
	}
	for i := range bars {
		bars[i].Length = float64(1000*bars[i].Total/longest) / 10
	}
	return bars
}

func progressBar(label string, documents ...Document) bar {
	parts := []part{{"translated", "translated", 0}, {"to review", "review", 0}, {"untranslated", "untranslated", 0}}
	for _, d := range documents {
		for _, s := range d.segments {
			if i := slices.IndexFunc(parts, func(p part) bool { return p.Class == string(s.State) }); i >= 0 {
				parts[i].Count++
			}
		}
	}
	return newBar(label, parts)
}

func severityBar(label string, findings []Finding) bar {
	counts := countSeverities(findings)
	var parts []part
	for _, severity := range Severities {
		parts = append(parts, part{noun(severity), string(severity), counts[severity]})
	}
	return newBar(label, parts)
}

type fileRow struct {
	Languages          models.Pair
	Progress, Findings bar
}

func (r *Report) fileRows() []fileRow {
	var rows []fileRow
	for _, d := range r.Documents {
		rows = append(rows, fileRow{d.Languages, progressBar(d.Name, d), severityBar(d.Name, d.Findings)})
	}
	return rows
}

func checkBars(findings []Finding) []bar {
	var bars []bar
	for _, code := range check.Codes {
		if own := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Code != code }); len(own) > 0 {
			bars = append(bars, severityBar(string(code), own))
		}
	}
	return toScale(bars)
}

// A markedText is one side of a segment, with the part that a finding concerns.
type markedText struct{ Before, Marked, After string }

// passageOf returns a side of a finding's segment.
func passageOf(f Finding, side models.Side) markedText {
	text, span := f.Segment.Passage(side).Text, f.Place.Span
	if f.Place.Side != side {
		span = models.Span{}
		for _, related := range f.Related {
			if related.Place.Side == side && related.Place.Segment == f.Place.Segment {
				span = cmp.Or(span, related.Place.Span)
			}
		}
	}
	if span.Len() == len(text) {
		span = models.Span{} // marking all of it would say nothing
	}
	return markedText{text[:span.Start], span.In(text), text[span.End:]}
}
