package formats

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"motjuste/models"
)

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\a", `\a`, "\b", `\b`, "\f", `\f`, "\v", `\v`, "\x00", `\000`)

// columns measures text as gettext does, whatever the user's locale.
var columns = (&runewidth.Condition{}).StringWidth

// gettextWidth is the column at which gettext's tools wrap.
const gettextWidth = 79

// poWrapping finds how a file is wrapped, from its sources.
type poWrapping struct{ wrapped, widest, overlong int }

func (w *poWrapping) observe(r *reading, e *poEntry) {
	// Enough entries to judge by; measuring all would slow a large file's reading.
	const sample = 500
	raw := e.id.whole.In(r.Text)
	if len(raw) <= gettextWidth || w.wrapped+w.overlong >= sample {
		return
	}
	for line := range strings.FieldsFuncSeq(raw, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.HasSuffix(line, ` "`) && !strings.HasSuffix(raw, line) {
			w.wrapped++
			if strings.Count(line, " ") > 1 { // else it is one word that could not be broken
				w.widest = max(w.widest, columns(line))
			}
		} else if columns(line) > gettextWidth && strings.Count(line, " ") > 2 {
			w.overlong++
		}
	}
}

func (w *poWrapping) width() int {
	// With this many wrapped lines, one of them fills the width.
	const telling = 50
	switch {
	case w.wrapped == 0 && w.overlong > 0:
		return 0
	case w.wrapped >= telling:
		return w.widest
	}
	return max(w.widest, gettextWidth)
}

func writePO(at target, text *string, state models.State) []models.Edit {
	e, eol := at.reading().poEntry(), lineEnd(at.Text)
	var edits []models.Edit
	if state != "" {
		edits = markFuzzy(at.Text, &e, state == models.Review)
	}
	if text == nil {
		return edits
	}
	width := at.document.Wrap
	if slices.Contains(at.Flags, "no-wrap") {
		width = 0
	}
	for _, t := range e.targets {
		if t.Span == at.Target.Span {
			keyword := span(t.whole.Start, t.whole.Start+len(t.keyword))
			return append(edits, models.Edit{Span: span(keyword.End, t.whole.End), Text: quotePO(*text, keyword.Len(), width, eol)})
		}
	}
	keyword := "msgstr"
	if e.plural.found {
		keyword += "[0]"
	}
	return append(edits, models.Edit{Span: at.raw(), Text: eol + keyword + quotePO(*text, len(keyword), width, eol)})
}

// quotePO returns what follows a keyword of some length: text on the keyword's line if it fits, else on lines of its own.
func quotePO(text string, keyword, width int, eol string) string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		lines = append(lines, wrap(poEscapes.Replace(paragraph), width-len(`""`))...)
	}
	if len(lines) > 1 || len(lines) == 1 && width > 0 && keyword+len(` ""`)+columns(lines[0]) > width {
		lines = slices.Insert(lines, 0, "")
	}
	return ` "` + strings.Join(lines, `"`+eol+`"`) + `"`
}

// wrap breaks text after spaces, and between the wide letters of scripts that have none,
// into lines of at most a width, if that is positive.
func wrap(text string, width int) []string {
	var lines []string
	start, cut, used, previous := 0, 0, 0, rune(0)
	for i, r := range text {
		if previous == ' ' && r != ' ' || isWide(previous) && isWide(r) && unicode.IsLetter(r) {
			cut = i
		}
		if used += columns(string(r)); width > 0 && used > width && cut > start {
			lines = append(lines, text[start:cut])
			start, used = cut, columns(text[cut:i]+string(r))
		}
		previous = r
	}
	return append(lines, text[start:])
}

// markFuzzy sets or clears an entry's fuzzy flag. The previous source goes with the flag.
func markFuzzy(file string, e *poEntry, fuzzy bool) []models.Edit {
	var edits []models.Edit
	place := e.id.whole.Start // of a new line of flags
	if e.context.found {
		place = e.context.whole.Start
	}
	var flagged []models.Span
	for _, comment := range e.comments {
		_, next := lineAt(file, comment.End)
		switch kind, text := poComment(comment.In(file)); {
		case kind == '|' && fuzzy:
			place = min(place, comment.Start)
		case kind == '|':
			edits = append(edits, models.Edit{Span: span(comment.Start, next)})
		case kind != ',':
		case !slices.Contains(poFlags(text), "fuzzy"):
			flagged = append(flagged, comment)
		case fuzzy:
			return nil
		default:
			others := slices.DeleteFunc(poFlags(text), func(flag string) bool { return flag == "fuzzy" })
			if len(others) == 0 {
				edits = append(edits, models.Edit{Span: span(comment.Start, next)})
			} else {
				edits = append(edits, models.Edit{Span: comment, Text: "#, " + strings.Join(others, ", ")})
			}
		}
	}
	switch {
	case !fuzzy:
		return edits
	case flagged != nil:
		return []models.Edit{{Span: span(flagged[0].Start, flagged[0].Start+len("#,")), Text: "#, fuzzy,"}}
	}
	return []models.Edit{{Span: span(place, place), Text: "#, fuzzy" + lineEnd(file)}}
}
