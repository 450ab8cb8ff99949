package formats

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"motjuste/models"
)

// A poEntry is the syntax of one entry of a PO file.
type poEntry struct {
	comments            []models.Span // each without its line end
	context, id, plural poString
	targets             []poString
	head, end           int // where its first token ends, and where the next entry starts
}

func (e *poEntry) isHeader() bool { return e.id.found && e.id.Text == "" && !e.context.found }

// A poString is a keyword and the quoted pieces after it.
type poString struct {
	models.Passage
	found   bool
	keyword string
	whole   models.Span // from the keyword to the last quote
}

// poEntry reads the entry at r.start. An obsolete one comes back empty.
func (r *reading) poEntry() poEntry {
	var e poEntry
	at, obsolete := r.start, false
	for ; at < len(r.Text); at = skipBlank(r.Text, at) {
		rest := r.Text[at:]
		word := rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz_[]0123456789"))]
		opens := rest[0] == '#' || word == "msgctxt" || word == "msgid"
		if opens && (e.id.found || e.targets != nil) || obsolete && !strings.HasPrefix(rest, "#~") {
			break
		}
		end := at + len(word)
		if rest[0] == '#' {
			end, _ = lineAt(r.Text, at)
		}
		if e.head == 0 {
			e.head = max(end, at+1)
		}
		var s *poString
		switch {
		case rest[0] == '#':
			obsolete = strings.HasPrefix(rest, "#~")
			e.comments, at = append(e.comments, span(at, end)), end
			continue
		case word == "msgctxt":
			s = &e.context
		case word == "msgid":
			s = &e.id
		case word == "msgid_plural" && e.id.found && e.targets == nil:
			s = &e.plural
		case word == "msgstr" || strings.HasPrefix(word, "msgstr["):
			r.checkPOKeyword(&e, span(at, end))
			e.targets = append(e.targets, poString{})
			s = &e.targets[len(e.targets)-1]
		default:
			at = r.strayPO(at)
			continue
		}
		*s = r.poString(span(at, end))
		at = s.whole.End
	}
	if e.id.found && e.targets == nil {
		r.problem(e.id.whole, "this entry has no msgstr")
	}
	e.end = at
	return e
}

func (r *reading) checkPOKeyword(e *poEntry, keyword models.Span) {
	want := "msgstr"
	if e.plural.found {
		want += "[" + strconv.Itoa(len(e.targets)) + "]"
	}
	switch {
	case !e.id.found:
		r.problem(keyword, "this msgstr has no msgid before it")
	case !e.plural.found && e.targets != nil:
		r.problem(keyword, "this entry has a msgstr already")
	case keyword.In(r.Text) != want:
		r.problem(keyword, "expected %s", want)
	}
}

// strayPO reports and skips text that belongs to no keyword.
func (r *reading) strayPO(at int) (end int) {
	if r.Text[at] == '"' {
		end = r.poString(span(at, at)).whole.End
		r.problem(span(at, end), `this string has no msgid or msgstr before it; a header starts with the lines msgid "" and msgstr ""`)
		return end
	}
	end, _ = lineAt(r.Text, at)
	if _, first := indentAt(r.Text, at); first {
		r.problem(span(at, end), "expected msgid, msgstr, a quoted string or a comment")
	} else {
		r.problem(span(at, end), `text outside the quotes; a quote inside a string is written \"`)
	}
	return end
}

func (r *reading) poString(keyword models.Span) poString {
	s := poString{found: true, keyword: keyword.In(r.Text), whole: keyword}
	at := skipBlank(r.Text, keyword.End)
	if !strings.HasPrefix(r.Text[at:], `"`) {
		r.problem(keyword, "%s needs a quoted string", s.keyword)
		s.Passage = r.absentAt(keyword.End)
		return s
	}
	text := r.decodeFrom(at + 1)
	for strings.HasPrefix(r.Text[at:], `"`) {
		r.quoted(&text, at+1, cEscape)
		if s.whole.End = text.next; strings.HasPrefix(r.Text[text.next:], `"`) {
			s.whole.End++
		} else {
			r.problem(span(at, text.next), "this string has no closing quote")
		}
		at = skipBlank(r.Text, s.whole.End)
	}
	s.Passage = text.until(text.next)
	return s
}

// cEscape decodes the escape that s starts with. Its size is 0 if there is none.
func cEscape(s string) (value string, size int) {
	const letters, values = `ntr"\abfv'?`, "\n\t\r\"\\\a\b\f\v'?"
	if len(s) < 2 {
		return "", 0
	}
	if i := strings.IndexByte(letters, s[1]); i >= 0 {
		return values[i : i+1], 2
	}
	start, base, digits := 1, 8, "01234567"
	if s[1] == 'x' {
		start, base, digits = 2, 16, "0123456789abcdefABCDEF"
	}
	s = s[:min(len(s), len(`\377`))]
	size = len(s) - len(strings.TrimLeft(s[start:], digits))
	code, err := strconv.ParseUint(s[start:size], base, 8)
	if err != nil {
		return "", 0
	}
	return string([]byte{byte(code)}), size
}

// skipBlank returns the first offset from at that is not white space, a control character or a byte-order mark.
func skipBlank(text string, at int) int {
	for at < len(text) {
		switch {
		case text[at] <= ' ':
			at++
		case text[at] >= utf8.RuneSelf && strings.HasPrefix(text[at:], byteOrderMark):
			at += len(byteOrderMark)
		default:
			return at
		}
	}
	return at
}

const byteOrderMark = "\uFEFF"
