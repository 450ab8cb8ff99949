// Package text splits text into sentences and words, and reduces words to stems.
//
// What differs between languages is data, in table.go. A language that is not
// in the table works on Unicode's word breaks and on endings learned from its text.
package text

import (
	"embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A Language knows how one language is written. It is safe for concurrent use.
type Language struct {
	Tag language.Tag
	Traits
	functionWords, abbreviations map[string]bool
	endings                      map[string]bool // learned, where the table has no stemmer
	groups                       map[string]bool // learned words, where the language is read by character
}

//go:embed words
var wordLists embed.FS

var languages sync.Map // base code → *Language

// For returns the language of a code in any usual spelling, such as de, pt_BR or EN-US.
func For(code string) *Language {
	base, _ := language.Make(code).Base()
	if l, ok := languages.Load(base.String()); ok {
		return l.(*Language)
	}
	l := &Language{Tag: language.Make(base.String()), Traits: table[base.String()]}
	list, _ := wordLists.ReadFile("words/" + base.String() + ".txt") // most languages have none
	l.functionWords, l.abbreviations = map[string]bool{}, map[string]bool{}
	for word := range strings.FieldsSeq(string(list)) {
		if short, ok := strings.CutSuffix(word, "."); ok {
			l.abbreviations[l.Fold(short)] = true
		} else {
			l.functionWords[l.Fold(word)] = true
		}
	}
	stored, _ := languages.LoadOrStore(base.String(), l)
	return stored.(*Language)
}

// Lower returns word in the language's lower case.
func (l *Language) Lower(word string) string {
	if isASCII(word) && !l.dottedI {
		return strings.ToLower(word)
	}
	return cases.Lower(l.Tag).String(word)
}

// Fold returns a spelling under which words that differ only in case, width,
// apostrophe or Unicode composition are equal. It is for comparing, not for showing.
func (l *Language) Fold(word string) string {
	if word = l.Lower(word); isASCII(word) {
		return word
	}
	word = norm.NFC.String(cases.Fold().String(width.Fold.String(word)))
	return strings.ReplaceAll(word, "’", "'")
}

// Capitalize returns word with its first letter in the language's upper case.
func (l *Language) Capitalize(word string) string {
	_, size := utf8.DecodeRuneInString(word)
	return cases.Title(l.Tag, cases.NoLower).String(word[:size]) + word[size:]
}

// MatchCase returns word with a capital, or in capitals, if like has them.
func (l *Language) MatchCase(word, like string) string {
	switch {
	case !IsCapitalized(like):
		return word
	case utf8.RuneCountInString(like) > 3 && !strings.ContainsFunc(like, unicode.IsLower):
		return cases.Upper(l.Tag).String(word)
	}
	return l.Capitalize(word)
}

// IsCapitalized reports whether word starts with a capital.
func IsCapitalized(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r) || unicode.IsTitle(r)
}

// Stem returns what a token's inflections have in common. A stem is a key, never shown.
// Only content words are reduced, and nothing but a word is folded.
func (l *Language) Stem(t Token) string {
	if t.Kind != Word {
		return t.Form
	}
	word := l.Fold(t.Lemma)
	if l.functionWords[word] {
		return word
	}
	if l.unaccented {
		word = Unaccent(word)
	}
	if l.stem == nil {
		return l.trimEnding(word)
	}
	env := snowballstem.NewEnv(word)
	l.stem(env)
	if stem := env.Current(); !l.functionWords[stem] {
		return stem
	}
	return word // "willing" is no form of "will"
}

// Key returns the stems of a term's words and numbers, joined by spaces: equal for its inflections.
func (l *Language) Key(term string) string {
	var stems []string
	for _, t := range l.Tokens(term) {
		if t.Kind == Word || t.Kind == Number {
			stems = append(stems, l.Stem(t))
		}
	}
	return strings.Join(stems, " ")
}

// IsContent reports whether a token is a word that carries meaning: not an article,
// pronoun, particle or the like, as far as the language's word list or tagger knows.
func (l *Language) IsContent(t Token) bool {
	if t.Kind != Word || t.grammatical {
		return false
	}
	if r, size := utf8.DecodeRuneInString(t.Form); size == len(t.Form) && r < 0x0800 {
		return false // one letter of an alphabet
	}
	return !l.functionWords[l.Fold(t.Form)]
}

// ByCharacter reports whether tokens are single characters, unless words have been learned: see [Language.LearnGroups].
func (l *Language) ByCharacter() bool { return l.Unspaced && l.split == nil }

// KnowsFunctionWords reports whether [Language.IsContent] has a word list or a tagger to go by.
func (l *Language) KnowsFunctionWords() bool { return len(l.functionWords) > 0 || l.split != nil }

// Unaccent returns word without its combining marks.
func Unaccent(word string) string {
	if isASCII(word) {
		return word
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x0300 <= r && r <= 0x036F {
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
