package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/unicode/norm"

	"motjuste/models"
)

// A Token is a word or any other piece of text but white space.
type Token struct {
	Span  models.Span
	Form  string // as written, composed, and without accelerator marks or tags inside it
	Lemma string // the dictionary form where a tagger knows it, else Form
	Kind  Kind

	grammatical bool // a tagger took it for a function word
	grouped     bool // it was joined from several letters
}

// Kind classifies tokens.
type Kind uint8

// The kinds. Those from Tag on are codes, which a translation copies.
const (
	Word Kind = iota
	Number
	Punctuation
	Tag         // <b>, <x id="1"/>
	Placeholder // %s, {name}, $var
	Literal     // `code`, a URL, an entity or an escape
)

// IsCode reports whether the kind is a tag, a placeholder or a literal.
func (k Kind) IsCode() bool { return k >= Tag }

// A splitter appends the tokens of the prose s[from:to].
type splitter func(tokens []Token, s string, from, to int) []Token

// Tokens splits s.
func (l *Language) Tokens(s string) []Token { return l.AppendTokens(make([]Token, 0, len(s)/4+1), s) }

// AppendTokens is [Language.Tokens] into a slice that the caller reuses.
func (l *Language) AppendTokens(tokens []Token, s string) []Token {
	first, at := len(tokens), 0
	split := l.split
	if split == nil {
		split = l.splitUnicode
	}
	codes := Codes(s)
	for _, c := range codes {
		tokens = append(split(tokens, s, at, c.Span.Start), c)
		at = c.Span.End
	}
	tokens = split(tokens, s, at, len(s))
	if mark := Accelerator(s, codes); mark >= 0 {
		tokens = append(tokens[:first], dropAccelerator(tokens[first:], s, mark)...)
	}
	if len(codes) > 0 && !l.Unspaced {
		tokens = append(tokens[:first], joinAcrossTags(tokens[first:])...)
	}
	if len(l.groups) > 0 {
		tokens = append(tokens[:first], l.groupKnown(tokens[first:], s)...)
	}
	return tokens
}

func (l *Language) splitUnicode(tokens []Token, s string, from, to int) []Token {
	for pieces := words.FromString(s[from:to]); pieces.Next(); {
		start, end := from+pieces.Start(), from+pieces.End()
		if s[start] == ' ' {
			continue
		}
		if cut := l.clitic(s[start:end]); cut > 0 {
			tokens = appendToken(tokens, s, start, start+cut)
			start += cut
		}
		tokens = appendToken(tokens, s, start, end)
	}
	return tokens
}

// clitic returns where to split an elided article or a possessive from its word, or 0.
func (l *Language) clitic(word string) int {
	if !l.elides && !l.possessive {
		return 0
	}
	at, size := strings.IndexByte(word, '\''), 1
	if at < 0 {
		at, size = strings.Index(word, "’"), len("’")
	}
	switch {
	case at <= 0 || at+size == len(word):
		return 0
	case l.possessive && word[at+size:] == "s":
		return at
	case l.elides && (at <= 4 || strings.HasSuffix(word[:at], "qu")):
		return at + size
	}
	return 0
}

// appendToken classifies s[start:end] and appends it, unless it is white space.
func appendToken(tokens []Token, s string, start, end int) []Token {
	form, kind := s[start:end], Punctuation
	r := firstRune(form)
	switch {
	case unicode.IsSpace(r) || r < ' ' || r == '\uFEFF' || r == '\u200B':
		return tokens
	case unicode.IsDigit(r):
		kind = Number
	case unicode.IsLetter(r) || strings.ContainsFunc(form, unicode.IsLetter):
		kind = Word
		if !isASCII(form) {
			form = norm.NFC.String(strings.ReplaceAll(form, "\u00AD", ""))
		}
	}
	return append(tokens, Token{Span: models.Span{Start: start, End: end}, Form: form, Lemma: form, Kind: kind})
}

// longestLabel is the length in bytes past which an underscore belongs to an identifier, not to a menu.
const longestLabel = 80

// Accelerator returns the offset of the mark before a label's access key, as in &File,
// F_older or ~Open, or -1. A label has only one. Codes are those of s.
func Accelerator(s string, codes []Token) int {
	found := -1
	for i := 0; i < len(s); i++ {
		if len(codes) > 0 && i == codes[0].Span.Start {
			i, codes = codes[0].Span.End-1, codes[1:]
			continue
		}
		if s[i] != '&' && s[i] != '~' && s[i] != '_' {
			continue
		}
		before, after := lastRune(s[:i]), firstRune(s[i+1:])
		switch {
		case s[i] == '_' && (len(s) > longestLabel || strings.Count(s, "_") > 1):
		case !unicode.IsLetter(after) || before == rune(s[i]):
		case unicode.IsUpper(before) && unicode.IsUpper(after): // R&D, MAX_SIZE
		case found >= 0:
			return -1
		default:
			found = i
		}
	}
	return found
}

// dropAccelerator takes the mark out of the tokens, and mends the word that it stood in.
func dropAccelerator(tokens []Token, s string, mark int) []Token {
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.Span.End <= mark:
			continue
		case t.Span.Len() > 1: // Unicode keeps an underscore inside its word
			t.Form = strings.Replace(t.Form, s[mark:mark+1], "", 1)
			t.Lemma = t.Form
			if t.Span.Start == mark {
				t.Span.Start++
			}
			return tokens
		case i > 0 && i+1 < len(tokens) && adjoin(tokens[i-1], *t, tokens[i+1]):
			tokens[i-1] = joined(tokens[i-1], tokens[i+1])
			return append(tokens[:i], tokens[i+2:]...)
		}
		return append(tokens[:i], tokens[i+1:]...)
	}
	return tokens
}

var formattingTag = regexp.MustCompile(`^</?(?:[biug]|em|strong|span|font|pc|mrk|bpt|ept)[\s>]`)

// joinAcrossTags mends words that are partly formatted, such as <u>F</u>ile.
func joinAcrossTags(tokens []Token) []Token {
	kept := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if n := len(kept); t.Kind == Tag && n > 0 && i+1 < len(tokens) && adjoin(kept[n-1], t, tokens[i+1]) &&
			!IsCapitalized(tokens[i+1].Form) && formattingTag.MatchString(t.Form) {
			kept[n-1] = joined(kept[n-1], tokens[i+1])
			i++
			continue
		}
		kept = append(kept, t)
	}
	return kept
}

// adjoin reports whether a and b are parts of an alphabetic word with just one token between them.
func adjoin(a, between, b Token) bool {
	return a.Kind == Word && b.Kind == Word && utf8.RuneLen(firstRune(b.Form)) < 3 &&
		a.Span.End == between.Span.Start && between.Span.End == b.Span.Start
}

func joined(a, b Token) Token {
	form := a.Form + b.Form
	return Token{Span: models.Span{Start: a.Span.Start, End: b.Span.End}, Form: form, Lemma: form}
}
