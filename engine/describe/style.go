// Package describe puts the engine's answers into words, for a hover or a terminal.
package describe

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/models"
)

// A Style is a way to mark up text.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Markdown
)

// Text returns a user's text on one line, such that it stays text: no link, image, tag or emphasis comes of it.
func (s Style) Text(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case unicode.IsSpace(r) && r != '\u00A0' && r != '\u202F' || unicode.IsControl(r):
			r = ' '
		case s != Markdown:
		case isMarkup(text, i):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	if escaped := b.String(); s == Markdown && strings.HasPrefix(escaped, "    ") { // an indented line is code
		return " " + strings.TrimLeft(escaped, " ")
	}
	return b.String()
}

// isMarkup reports whether Markdown, or a renderer that links addresses, could give text[i] a meaning.
func isMarkup(text string, i int) bool {
	switch text[i] {
	case '+', '-', '=': // a list or a rule
		return strings.TrimRight(text[:i], " \t\r\n") == ""
	case '.', ')': // a numbered list or a host name
		return strings.TrimRight(text[:i], "0123456789 \t\r\n") == "" || strings.HasSuffix(text[:i], "www")
	case ':':
		return strings.HasPrefix(text[i:], "://")
	}
	return strings.IndexByte("\\`*_[]<>&~|$#@", text[i]) >= 0
}

// Strong returns a user's text with emphasis.
func (s Style) Strong(text string) string {
	if s == Plain || strings.TrimSpace(text) == "" {
		return s.Text(text)
	}
	return "**" + s.Text(strings.TrimSpace(text)) + "**"
}

// fixed returns our own text in a font of fixed width.
func (s Style) fixed(text string) string {
	if s == Plain {
		return text
	}
	return "`" + text + "`"
}

// Lines joins lines of one paragraph.
func (s Style) Lines(lines []string) string {
	if s == Plain {
		return strings.Join(lines, "\n")
	}
	return strings.Join(lines, "  \n")
}

// Paragraphs joins the paragraphs that are not empty. A terminal gets them without gaps.
func (s Style) Paragraphs(paragraphs ...string) string {
	gap := "\n"
	if s == Markdown {
		gap = "\n\n"
	}
	var kept []string
	for _, p := range paragraphs {
		if p != "" {
			kept = append(kept, p)
		}
	}
	return strings.Join(kept, gap)
}

// excerptRunes is how much of an example is shown on each side of its term.
const excerptRunes = 40

// Excerpt quotes the words around a span of a text, with the span emphasised.
func (s Style) Excerpt(text string, span models.Span) string {
	before, after := text[:span.Start], text[span.End:]
	if runes := []rune(before); len(runes) > excerptRunes {
		before = string(runes[len(runes)-excerptRunes:])
		before = "… " + before[strings.IndexByte(before, ' ')+1:]
	}
	if utf8.RuneCountInString(after) > excerptRunes {
		after = string([]rune(after)[:excerptRunes])
		if end := strings.LastIndexByte(after, ' '); end > 0 {
			after = after[:end]
		}
		after += " …"
	}
	return "“" + s.Text(before) + s.Strong(span.In(text)) + s.Text(after) + "”"
}
