package synonym

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/text"
	"motjuste/models/flat"
)

// A corpus is the text of one language, indexed by word.
//
// Content words are numbered first, commonest first, then the text's other tokens.
// On the source side the terms that only a dictionary or thesaurus has come last.
type corpus struct {
	Endings flat.Strings // see [text.Language.LearnEndings]
	Groups  flat.Strings // see [text.Language.LearnGroups]
	Words   flat.Vocabulary
	Content uint32 // words below this are content words of the text
	Common  uint32 // words below this occur often enough to be guessed

	Counts []uint32           // by word of the text
	Forms  flat.Lists[form]   // by content word, commonest first
	Uses   flat.Lists[uint32] // by content word, the sentences that it occurs in

	Spellings flat.Strings     // of the forms
	Sentences flat.Lists[word] // every token
	FormOf    []uint8          // by token, its place among its word's forms
	Texts     flat.Strings     // by sentence, on the target side
	Passages  flat.Lists[word] // the distinct content words of a document, or of a part of a long one
	PassageOf []uint32         // by sentence
	Reference uint32           // sentences from here on are the memory's
	Mirrored  uint32           // sentences from here on have their translation in the other corpus
}

// A form is one way in which a word is written.
type form struct{ Spelling, Count uint32 }

// A side is a corpus with its language.
type side struct {
	*corpus
	language *text.Language
}

func openSide(c *corpus, code string) side {
	return side{c, text.For(code).WithEndings(c.Endings.All()).WithGroups(c.Groups.All())}
}

// key returns what a term is listed under: the same for all its inflections.
// Without spaces, a term on its own may not be split as it is in a sentence, so it is kept whole.
func (s side) key(term string) string {
	if s.language.Unspaced {
		return s.language.Fold(strings.TrimSpace(term))
	}
	return s.language.Key(term)
}

// find returns the number of a term, or noWord.
func (s side) find(term string) word {
	if w, ok := s.Words.Find(s.key(term)); ok {
		return w
	}
	if s.language.Unspaced {
		if w, ok := s.Words.Find(strings.ReplaceAll(s.language.Key(term), " ", "")); ok {
			return w
		}
	}
	return noWord
}

// tokenKey returns what a token of running text is listed under. The mark keeps a
// function word apart from a content word that is spelled like it.
func (s side) tokenKey(t text.Token, isContent bool) string {
	switch {
	case isContent:
		return s.language.Stem(t)
	case t.Kind == text.Number || t.Kind.IsCode():
		return string([]byte{0, byte(t.Kind)})
	}
	return "\x00" + s.language.Fold(t.Lemma)
}

// split returns the words of running text, with noWord for those that are not in the vocabulary.
func (s side) split(passage string) ([]word, []text.Token) {
	tokens := s.language.Tokens(passage)
	words := make([]word, len(tokens))
	for i, t := range tokens {
		words[i], _ = s.Words.Find(s.tokenKey(t, s.language.IsContent(t)))
	}
	return words, tokens
}

// phrase returns a term as the words to look for in the text.
func (s side) phrase(term string) []word {
	if w := s.find(term); w < s.Content {
		return []word{w}
	}
	words, _ := s.split(term)
	return words
}

// spelling returns the usual form of a content word.
func (c *corpus) spelling(w word) string { return c.Spellings.At(int(c.Forms.Get(w)[0].Spelling)) }

// sentencesWith returns the sentences in which a phrase occurs.
func (c *corpus) sentencesWith(phrase []word) []uint32 {
	rarest := noWord
	for _, w := range phrase {
		if w < c.Content && (rarest == noWord || w > rarest) {
			rarest = w
		}
	}
	uses := c.Uses.Get(rarest)
	if len(phrase) == 1 {
		return uses
	}
	var found []uint32
	for _, s := range uses {
		if index(c.Sentences.Get(s), phrase) >= 0 {
			found = append(found, s)
		}
	}
	return found
}

// ofItsKind returns those of a word's sentences in which it is a noun if the term is one, and the reverse,
// unless they are too few. One stem serves Link and links, or Schutz and schützen.
func (s side) ofItsKind(term string, phrase []word, sentences []uint32) []uint32 {
	const fewest = 3
	if len(phrase) != 1 || phrase[0] >= s.Content {
		return sentences
	}
	var differs []bool // by form
	for _, f := range s.Forms.Get(phrase[0]) {
		differs = append(differs, s.isNounLike(s.Spellings.At(int(f.Spelling))) != s.isNounLike(term))
	}
	if !slices.Contains(differs, true) {
		return sentences
	}
	alike := slices.DeleteFunc(slices.Clone(sentences), func(n uint32) bool {
		return differs[s.FormOf[s.Sentences.Start(int(n))+slices.Index(s.Sentences.Get(n), phrase[0])]]
	})
	if len(alike) < fewest {
		return sentences
	}
	return alike
}

// index returns where a phrase first occurs in a sentence, or -1.
func index(sentence, phrase []word) int {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(sentence); i++ {
		if sentence[i] == phrase[0] && slices.Equal(sentence[i:i+len(phrase)], phrase) {
			return i
		}
	}
	return -1
}

// spread returns at most n of the items, evenly spaced.
func spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	sample := make([]T, n)
	for i := range sample {
		sample[i] = items[i*len(items)/n]
	}
	return sample
}

// findForm returns the place of a spelling among a content word's forms, or that of the commonest.
func (c *corpus) findForm(w word, spelling string) int {
	return max(0, slices.IndexFunc(c.Forms.Get(w), func(f form) bool {
		return strings.EqualFold(c.Spellings.At(int(f.Spelling)), spelling)
	}))
}

// isNounLike reports whether a term may be a noun, as far as its spelling tells.
func (s side) isNounLike(term string) bool {
	last, _ := utf8.DecodeLastRuneInString(term)
	return !unicode.Is(unicode.Hiragana, last) && (!s.language.CapitalNouns || text.IsCapitalized(term))
}
