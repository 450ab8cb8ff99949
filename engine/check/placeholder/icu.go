package placeholder

import (
	"regexp"
	"slices"
	"strings"

	"motjuste/engine/check/plural"
	"motjuste/models"
)

// The syntaxes named MessageFormat. They differ in what an apostrophe does: in Java it always
// starts a quotation, in ICU only before a brace, and in Flutter's ARB files, by default, never.
var (
	Java    = Syntax{Read: func(s string) Reading { return readMessage(s, true) }, Sign: '{'}
	ICU     = Syntax{Read: func(s string) Reading { return readMessage(s, false) }, Sign: '{'}
	Flutter = Syntax{Read: func(s string) Reading { return readMessage(strings.ReplaceAll(s, "'", "`"), false) }, Sign: '{'}
)

// A Branch is one case of an ICU plural or select argument.
type Branch struct {
	Argument string
	Plural   bool
	Key      string
	Span     models.Span // of the key
	Counts   bool        // it shows the number, as # or by name
}

// deepestMessage limits how far arguments may nest. Real messages reach three levels.
const deepestMessage = 20

var (
	argumentHead = regexp.MustCompile(`^\{\s*([\pL\pN_]+)\s*(?:\}|,\s*(\pL+)\s*[,}])`)
	javaHead     = regexp.MustCompile(`^\{\d+[,}]`)
	branchHead   = regexp.MustCompile(`^\s*(?:offset:\s*\d+\s*)?([^\s{}]+)\s*\{`)
	complexHead  = regexp.MustCompile(`\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,`)
	simpleTypes  = []string{"", "number", "date", "time", "spellout", "ordinal", "duration", "choice"}
)

// HasBranches reports whether s holds an ICU plural or select argument.
func HasBranches(s string) bool { return strings.Contains(s, "{") && complexHead.MatchString(s) }

type messageReader struct {
	Reading
	s    string
	at   int
	java bool
}

func readMessage(s string, java bool) Reading {
	m := messageReader{s: s, java: java}
	if m.message(0, ""); m.at < len(s) {
		m.failAt(m.at, "This } closes nothing")
	}
	return m.Reading
}

func (m *messageReader) failAt(at int, message string, values ...any) {
	m.fail(models.Span{Start: at, End: at + 1}, "", message, values...)
}

// message reads up to a closing brace, and reports whether it showed the argument named count.
func (m *messageReader) message(depth int, count string) (counts bool) {
	for m.at < len(m.s) && m.s[m.at] != '}' && m.Fault == nil {
		switch m.s[m.at] {
		case '\'':
			m.quotation()
		case '{':
			counts = m.argument(depth, count) || counts
		default:
			counts = counts || m.s[m.at] == '#'
			m.at++
		}
	}
	return counts
}

// quotation skips an apostrophe and whatever it quotes.
func (m *messageReader) quotation() {
	start, rest := m.at, m.s[m.at+1:]
	if !m.java && strings.IndexAny(rest, "{}'") != 0 {
		m.at++
		return
	}
	quoted, _, closed := strings.Cut(rest, "'")
	m.at = min(len(m.s), m.at+len(quoted)+2)
	if !closed && strings.Contains(quoted, "{") {
		m.fail(models.Span{Start: start, End: start + 1}, "''", "This apostrophe turns the placeholders after it into plain text")
	}
}

func (m *messageReader) argument(depth int, count string) (counts bool) {
	start := m.at
	head := argumentHead.FindStringSubmatch(m.s[start:])
	if head == nil || depth > deepestMessage || m.java && !javaHead.MatchString(head[0]) {
		m.failAt(start, "This { starts no valid placeholder")
		return false
	}
	name, kind := head[1], head[2]
	m.at += len(head[0])
	switch {
	case kind == "plural" || kind == "selectordinal" || kind == "select":
		m.add(m.s, start, m.at, name, "")
		m.Placeholders[len(m.Placeholders)-1].Text = "{" + name + "}"
		return m.branches(start, depth, Branch{Argument: name, Plural: kind != "select"}, count)
	case !slices.Contains(simpleTypes, kind):
		m.fail(models.Span{Start: start, End: m.at}, "", "“%s” is not a type of placeholder: keywords such as plural are not translated", kind)
	case strings.HasSuffix(head[0], ","):
		m.style(start)
	}
	if !m.java {
		kind = "" // ICU formats any value by what it is
	}
	m.add(m.s, start, m.at, name, strings.NewReplacer("time", "date", "choice", "number").Replace(kind))
	return name == count
}

// style skips the pattern of the argument that opened at start.
func (m *messageReader) style(start int) {
	for open := 1; open > 0; m.at++ {
		switch {
		case m.at == len(m.s):
			m.failAt(start, "This { is never closed")
			return
		case m.s[m.at] == '{':
			open++
		case m.s[m.at] == '}':
			open--
		}
	}
}

// branches reads the cases of the argument that opened at start.
func (m *messageReader) branches(start, depth int, branch Branch, count string) (counts bool) {
	if branch.Plural {
		count = branch.Argument
	}
	hasOther := false
	for m.Fault == nil {
		head := branchHead.FindStringSubmatchIndex(m.s[m.at:])
		if head == nil {
			break
		}
		branch.Span = models.Span{Start: head[2], End: head[3]}.Shift(m.at)
		branch.Key = branch.Span.In(m.s)
		if branch.Plural && branch.Key[0] != '=' && !slices.Contains(plural.Categories, branch.Key) {
			m.fail(branch.Span, "", "“%s” is not a plural category: keywords such as one and other are not translated", branch.Key)
		}
		m.at += head[1]
		branch.Counts = m.message(depth+1, count)
		m.at = min(len(m.s), m.at+1)
		m.Branches = append(m.Branches, branch)
		counts, hasOther = counts || branch.Counts, hasOther || branch.Key == "other"
	}
	rest, closed := strings.CutPrefix(strings.TrimLeft(m.s[m.at:], " \t\r\n"), "}")
	m.at = len(m.s) - len(rest)
	if !closed {
		m.failAt(start, "This { is never closed")
	} else if !hasOther {
		m.failAt(start, "{%s} needs a case named other", branch.Argument)
	}
	return counts
}
