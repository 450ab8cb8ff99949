package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/mattn/go-runewidth"

	"motjuste/models"
)

// A Terminal says how text may be shown.
type Terminal struct {
	Printable func(string) string // makes a user's text harmless
	Colour    bool
	AllHints  bool // list hints however many there are
}

const (
	mostHints    = 20  // more would push the warnings off the screen, so they are only counted
	excerptWidth = 100 // columns of a line that are shown
	leadWidth    = 40  // of which before the finding, where the line is too long
	excerptBytes = 8 * excerptWidth
)

// The parameters of ANSI's "select graphic rendition".
var colours = map[models.Severity]string{models.Error: "1;31", models.Warning: "1;33", models.Info: "1;34", models.Hint: "1;36"}

const bold, faint = "1", "2"

func (t Terminal) paint(colour, text string) string {
	if text = t.Printable(text); t.Colour {
		return "\x1b[" + colour + "m" + text + "\x1b[m"
	}
	return text
}

// Text writes each finding as a compiler would, with its line and a caret, and then a summary.
func (r *Report) Text(w io.Writer, t Terminal) error {
	out := bufio.NewWriter(w)
	findings := r.findings()
	counts := countSeverities(findings)
	listHints := t.AllHints || counts[models.Hint] <= mostHints
	for _, f := range findings {
		if f.Severity != models.Hint || listHints {
			t.write(out, f)
		}
	}
	fmt.Fprintf(out, "%s in %s.", tally(counts), r.extent())
	if !listHints {
		fmt.Fprint(out, " To list the hints, add --severity hint.")
	}
	fmt.Fprintln(out)
	return out.Flush()
}

func (t Terminal) write(out io.Writer, f Finding) {
	place := fmt.Sprintf("%s:%d:%d:", oneLine(f.File), f.Start.Line, f.Start.Column)
	fmt.Fprintln(out, t.paint(bold, place), t.paint(colours[f.Severity], string(f.Severity)+":"), t.Printable(oneLine(f.Message)), t.paint(faint, "["+string(f.Code)+"]"))
	number := fmt.Sprintf("%5d", f.Start.Line)
	margin := strings.Repeat(" ", len(number))
	before, marked, after := t.excerpt(f.text, f.span)
	fmt.Fprintln(out, t.paint(faint, number+" |"), before+marked+after)
	caret := "^" + strings.Repeat("~", max(0, runewidth.StringWidth(marked)-1))
	fmt.Fprintln(out, t.paint(faint, margin+" |"), strings.Repeat(" ", runewidth.StringWidth(before))+t.paint(colours[f.Severity], caret))
	if f.Segment != nil && f.Segment.Passage(f.Place.Side.Other()).Text != "" {
		label := [...]string{models.Source: "source:", models.Target: "translation:"}[f.Place.Side.Other()]
		other := t.Printable(oneLine(f.Segment.Passage(f.Place.Side.Other()).Text))
		fmt.Fprintln(out, t.paint(faint, margin+" = "+label), runewidth.Truncate(other, excerptWidth-len(label), "…"))
	}
	if len(f.Fixes) > 0 {
		fmt.Fprintln(out, t.paint(faint, margin+" = fix:"), t.Printable(oneLine(f.Fixes[0].Title)))
	}
	fmt.Fprintln(out)
}

// excerpt returns as much of a span's first line as fits, in three parts.
func (t Terminal) excerpt(text string, span models.Span) (before, marked, after string) {
	before, rest := text[max(0, span.Start-excerptBytes):span.Start], text[span.Start:min(len(text), span.Start+excerptBytes)]
	before = before[strings.LastIndexAny(before, "\r\n")+1:]
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	clean := func(s string) string { return t.Printable(strings.ReplaceAll(s, "\t", "  ")) }
	before, marked, after = clean(before), clean(rest[:min(len(rest), span.Len())]), clean(rest[min(len(rest), span.Len()):])
	room := max(leadWidth, excerptWidth-runewidth.StringWidth(marked+after))
	if excess := runewidth.StringWidth(before) - room; excess > 0 {
		before = runewidth.TruncateLeft(before, excess+1, "…")
	}
	room = excerptWidth - runewidth.StringWidth(before)
	if runewidth.StringWidth(marked) >= room {
		return before, runewidth.Truncate(marked, room, "…"), ""
	}
	return before, marked, runewidth.Truncate(after, room-runewidth.StringWidth(marked), "…")
}

var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", " ").Replace

// tally says how many findings there are of each severity.
func tally(counts map[models.Severity]int) string {
	var parts []string
	for _, severity := range Severities {
		if counts[severity] > 0 {
			parts = append(parts, quantity(counts[severity], noun(severity)))
		}
	}
	if parts == nil {
		return "No findings"
	}
	return english.WordSeries(parts, "and")
}

// noun returns what to call one finding of a severity.
func noun(severity models.Severity) string {
	return strings.Replace(string(severity), "info", "note", 1)
}

// extent says how much was checked.
func (r *Report) extent() string {
	segments := 0
	for _, d := range r.Documents {
		segments += len(d.segments)
	}
	return quantity(segments, "segment") + " of " + quantity(len(r.Documents), "file")
}

func quantity(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}
