package glossary

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/text"
	"motjuste/models"
)

// A script is a language with what matching needs to know of its morphology.
type script struct {
	*text.Language
	morphology
}

func newScript(l *text.Language) *script { return &script{l, morphologies[l.Tag.String()]} }

// A word is the unit of matching: a token, or in an unspaced script one letter of
// a token, since a term alone is often split otherwise than it is in a sentence.
type word struct {
	text.Token
	fold         string
	opens, shuts bool // it is at the start, at the end of its token
}

// readings returns the ways to spell tokens as words: as written and,
// where a tagger knows other dictionary forms, with those.
func (s *script) readings(tokens []text.Token) [][]word {
	written := s.words(tokens)
	if !s.Unspaced || !slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Lemma != t.Form }) {
		return [][]word{written}
	}
	lemmas := slices.Clone(tokens)
	for i := range lemmas {
		lemmas[i].Form = lemmas[i].Lemma
	}
	return [][]word{written, s.words(lemmas)}
}

// words leaves out what a term may be written across: tags and hyphens.
func (s *script) words(tokens []text.Token) []word {
	words := make([]word, 0, len(tokens))
	for _, t := range tokens {
		switch {
		case t.Kind == text.Tag || isHyphen(t.Form):
		case s.Unspaced && !t.Kind.IsCode():
			words = s.appendLetters(words, t)
		default:
			words = append(words, word{t, s.Fold(t.Form), true, true})
		}
	}
	return words
}

func (s *script) appendLetters(words []word, t text.Token) []word {
	fold := s.Fold(t.Form)
	inStep := len(fold) == t.Span.Len() && len(fold) == len(t.Form)
	for at, r := range fold {
		end := at + utf8.RuneLen(r)
		letter := word{t, fold[at:min(end, len(fold))], at == 0, end >= len(fold)}
		if inStep {
			letter.Span = models.Span{Start: at, End: at + len(letter.fold)}.Shift(t.Span.Start)
		}
		if !isHyphen(letter.fold) {
			words = append(words, letter)
		}
	}
	return words
}

// termWords splits a term. An unspaced one needs no tagger, which spares loading it.
func (s *script) termWords(term string) []word {
	if s.Unspaced {
		return s.words(text.For("zh").Tokens(bare(term)))
	}
	return s.words(s.Tokens(bare(term)))
}

// bare takes off what ends a label but is no part of a term.
func bare(term string) string { return strings.TrimRight(term, ".…:： ") }

func isHyphen(s string) bool {
	switch s {
	case "-", "‐", "‑", "・", "･", "־":
		return true
	}
	return false
}

// isAcronym reports whether a term is in capitals and short enough to be mistaken for a word, as IT and CAD are.
func isAcronym(term string) bool {
	const longest = 4
	n := utf8.RuneCountInString(term)
	return n > 1 && n <= longest && !strings.ContainsFunc(term, func(r rune) bool { return !unicode.IsUpper(r) })
}

func letters(s string) int { return utf8.RuneCountInString(s) }
