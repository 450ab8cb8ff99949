package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"motjuste/models"
)

// Sentences returns the sentences of s, without the white space around them.
// A single line break is no boundary, since text is often wrapped; an empty line is one.
func (l *Language) Sentences(s string) []models.Span {
	var spans []models.Span
	codes := Codes(s)
	start := 0
	for pieces := sentences.FromString(s); pieces.Next(); {
		end := pieces.End()
		for len(codes) > 0 && codes[0].Span.End <= end {
			codes = codes[1:]
		}
		inCode := len(codes) > 0 && codes[0].Span.Start < end
		if end < len(s) && (inCode || l.continues(pieces.Value(), s[end:])) {
			continue
		}
		trimmed := strings.TrimLeftFunc(s[start:end], unicode.IsSpace)
		start = end - len(trimmed)
		if trimmed = strings.TrimRightFunc(trimmed, unicode.IsSpace); trimmed != "" {
			spans = append(spans, models.Span{Start: start, End: start + len(trimmed)})
		}
		start = end
	}
	return spans
}

// continues reports whether what Unicode takes for a sentence goes on in rest.
func (l *Language) continues(piece, rest string) bool {
	piece = strings.TrimRightFunc(piece, unicode.IsSpace)
	if piece == "" {
		return false
	}
	if body, ok := strings.CutSuffix(piece, "."); ok {
		word := body[len(strings.TrimRightFunc(body, unicode.IsLetter)):]
		if word == "" && l.CapitalNouns { // an ordinal, as in "am 3. Mai"
			digits := len(body) - len(strings.TrimRight(body, "0123456789"))
			return digits == 1 || digits == 2
		}
		isInitial := utf8.RuneCountInString(word) == 1 && len(word) < 3
		return isInitial || l.abbreviations[l.Fold(word)]
	}
	last := lastRune(strings.TrimRight(piece, `"'”’“»«」』)*_`+"\u00A0 "))
	return !unicode.Is(unicode.Sentence_Terminal, last) && rest[0] != '\n' && rest[0] != '\r'
}
