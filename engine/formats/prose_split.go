package formats

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"motjuste/engine/text"
	"motjuste/models"
)

// A splitter finds the sentences of blocks.
type splitter struct {
	language *text.Language
	lexicon  func(stem string) []string
	known    []*prose // whose blocks are not split again
	original *prose   // of a translation
}

// label matches what numbers a heading or a step, and is no sentence.
var label = regexp.MustCompile(`^[\[*_]*(?:[IVX]+|[\d.]+)\.[*_]*$`)

// sentences splits a block, but not after a label or within the text of a link.
func (s splitter) sentences(block string) (spans []models.Span) {
	continues := false
	for _, sentence := range s.language.Sentences(withCapitals(block)) {
		// Unicode ends a sentence before the marks that close its emphasis.
		if n := len(spans); n > 0 && spans[n-1].End == sentence.Start {
			if rest := strings.TrimLeft(sentence.In(block), "*_"); rest == "" || rest[0] == ' ' {
				spans[n-1].End = sentence.End - len(rest)
				if sentence = trimmed(block, span(spans[n-1].End, sentence.End)); sentence.Len() == 0 {
					continue
				}
			}
		}
		if continues {
			spans[len(spans)-1].End = sentence.End
		} else {
			spans = append(spans, sentence)
		}
		text := sentence.In(block)
		if continues = label.MatchString(text); !continues && strings.LastIndexByte(text, '[') > strings.LastIndexByte(text, ']') {
			rest := block[sentence.End:]
			bracket := strings.IndexAny(rest, "[]")
			continues = bracket >= 0 && rest[bracket] == ']'
		}
	}
	return spans
}

// withCapitals returns a text in which sentences such as "npm installs it." start with a capital, or Unicode
// would take the full stop before them for an abbreviation's. After a short word it may well be one.
func withCapitals(block string) string {
	const longestAbbreviation = 4
	var changed []byte
	for at := 0; ; {
		n := strings.Index(block[at:], ". ")
		if n < 0 {
			break
		}
		word := block[at+strings.LastIndexAny(block[at:at+n], " .")+1 : at+n]
		at = len(block) - len(strings.TrimLeft(block[at+n+1:], " `*_["))
		if at < len(block) && 'a' <= block[at] && block[at] <= 'z' && utf8.RuneCountInString(word) > longestAbbreviation {
			if changed == nil {
				changed = []byte(block)
			}
			changed[at] -= 'a' - 'A'
		}
	}
	return cmp.Or(string(changed), block)
}

// partFromCopy splits a sentence that ends in one of the original's. Someone who overwrites a copy
// types in front of what is left of it, with no full stop between the two yet.
func (s splitter) partFromCopy(block string, sentence models.Span) []models.Span {
	// A shorter text may be a name that the translation quotes. The upper bound keeps the search linear.
	const shortest, longest = 15, 600
	if s.original == nil || s.original.closed[sentence.In(block)] {
		return []models.Span{sentence}
	}
	for at := max(sentence.Start+1, sentence.End-longest); at <= sentence.End-shortest; at++ {
		if rest := block[at:sentence.End]; (block[at-1] == ' ' || text.IsCapitalized(rest)) && s.original.closed[rest] {
			return []models.Span{trimmed(block, span(sentence.Start, at)), span(at, sentence.End)}
		}
	}
	return []models.Span{sentence}
}
