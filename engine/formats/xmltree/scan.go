// Package xmltree reads XML leniently, with byte offsets.
//
// Unlike encoding/xml it goes on past a mistake, as a half-typed buffer needs, and accepts the
// control characters that real memories hold. It expands no DTD entities and fetches nothing.
//
// A [Scanner] walks the tags of a text, and reads the elements of interest, such as
// translation units, as small trees.
package xmltree

import (
	"fmt"
	"strings"

	"motjuste/models"
)

// Kind classifies markup.
type Kind uint8

// The kinds.
const (
	Start   Kind = iota // <a>
	End                 // </a>
	Empty               // <a/>
	CDATA               // <![CDATA[a]]>
	Comment             // also a declaration or a processing instruction
)

// A Tag is a piece of markup. All that lies between two tags is text.
type Tag struct {
	Kind Kind
	Name string // without its namespace prefix
	Span models.Span
	Raw  string // as it is written
}

// A Scanner reads a text from an offset on.
type Scanner struct {
	Text   string
	Offset int
	// Report, if set, is told of each mistake.
	Report func(at models.Span, message string)

	unclosed [len(sections)]bool // the rest of the text lacks this section's end
	elements []*Element          // reused from one tree to the next
}

// sections are the kinds of markup that may hold a <.
var sections = [...]struct {
	open, close string
	kind        Kind
}{{"<![CDATA[", "]]>", CDATA}, {"<!--", "-->", Comment}, {"<?", "?>", Comment}}

// Next returns the next tag, or false at the end of the text. A < that starts no tag is text.
func (s *Scanner) Next() (Tag, bool) {
	var tag Tag
	ok := s.next(&tag)
	return tag, ok
}

func (s *Scanner) next(tag *Tag) bool {
	for {
		start := s.Offset
		if start < len(s.Text) && s.Text[start] != '<' {
			n := strings.IndexByte(s.Text[start:], '<')
			if start += n; n < 0 {
				start = len(s.Text)
			}
		}
		if s.Offset = start; start == len(s.Text) {
			return false
		}
		if size := s.measure(s.Text[start:], tag); size > 0 {
			s.Offset += size
			tag.Span = models.Span{Start: start, End: s.Offset}
			tag.Raw = s.Text[start:s.Offset]
			return true
		}
		s.Offset++
		s.report(models.Span{Start: start, End: s.Offset}, "this < starts no complete tag; in text it is written &lt;")
	}
}

var endsName = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '/': true, '>': true, '<': true, '"': true, '\'': true, '&': true, '=': true}

// measure sets the kind and name of the tag that text starts with, and returns its size or 0.
func (s *Scanner) measure(text string, tag *Tag) int {
	if len(text) < len("<a>") {
		return 0
	}
	i := 1
	switch tag.Kind, tag.Name = Start, ""; text[1] {
	case '!', '?':
		return s.measureSection(text, tag)
	case '/':
		tag.Kind, i = End, 2
	}
	if c := text[i] | 0x20; (c < 'a' || c > 'z') && text[i] != '_' && text[i] < 0x80 {
		return 0
	}
	name := i
	for ; i < len(text) && !endsName[text[i]]; i++ {
		if text[i] == ':' {
			name = i + 1
		}
	}
	tag.Name = text[name:i]
	for quote := byte(0); i < len(text); i++ {
		switch c := text[i]; {
		case c > '>':
		case c == '<':
			return 0
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			if tag.Kind == Start && text[i-1] == '/' {
				tag.Kind = Empty
			}
			return i + 1
		}
	}
	return 0
}

func (s *Scanner) measureSection(text string, tag *Tag) int {
	for i, section := range sections {
		if !strings.HasPrefix(text, section.open) {
			continue
		}
		if !s.unclosed[i] {
			if n := strings.Index(text[len(section.open):], section.close); n >= 0 {
				tag.Kind = section.kind
				return len(section.open) + n + len(section.close)
			}
		}
		s.unclosed[i] = true
		return 0
	}
	// A declaration. One with an internal subset is taken to end where the next begins.
	n := 1 + strings.IndexAny(text[1:], "<>[")
	if tag.Kind = Comment; n == 0 || text[n] == '<' || text[2] < 'A' || text[2] > 'Z' {
		return 0
	}
	return n + 1
}

func (s *Scanner) report(at models.Span, message string, args ...any) {
	if s.Report != nil {
		s.Report(at, fmt.Sprintf(message, args...))
	}
}

// Attr returns the decoded value of an attribute, or "". A name without a namespace
// prefix also finds an attribute that has one, unless there is one with none.
func (t *Tag) Attr(name string) string {
	value, _ := t.AttrSpan(name)
	return Unescape(value.Shift(-t.Span.Start).In(t.Raw))
}

// AttrSpan returns where an attribute's value stands in the text, between its quotes.
// Without the attribute it returns false, and the place where a new one would go.
func (t *Tag) AttrSpan(name string) (value models.Span, found bool) {
	for at := 0; ; {
		equals := strings.IndexByte(t.Raw[at:], '=')
		if equals < 0 {
			break
		}
		key, open := at+equals, at+equals+1
		for t.Raw[key-1] <= ' ' {
			key--
		}
		for t.Raw[open] <= ' ' {
			open++
		}
		size := strings.IndexByte(t.Raw[open+1:], t.Raw[open])
		if size < 0 || t.Raw[open] != '"' && t.Raw[open] != '\'' {
			break
		}
		if rest, ok := strings.CutSuffix(t.Raw[:key], name); ok && (rest[len(rest)-1] <= ' ' || rest[len(rest)-1] == ':') {
			value, found = models.Span{Start: open + 1, End: open + 1 + size}.Shift(t.Span.Start), true
			if rest[len(rest)-1] != ':' {
				break
			}
		}
		at = open + size + 2
	}
	if !found {
		end := t.Span.Start + len(strings.TrimRight(t.Raw, "/> \t\r\n"))
		value = models.Span{Start: end, End: end}
	}
	return value, found
}
