package bitext

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/text"
)

// A Wording is what the aligner needs of a sentence's text.
type Wording struct {
	// HasWords is false for a text of nothing but codes, numbers and punctuation.
	HasWords bool

	hash   key
	length float32 // in letters of an alphabet
	ending rune    // its last punctuation in ASCII, or 0
	words  []word  // distinct, and at most maxWords
}

// maxWords lets a set of a sentence's words be one machine word.
const maxWords = 64

// A key is the hash of a string. No key is 0.
type key uint64

func keyOf(kind byte, s string) key {
	h := fnv.New64a()
	h.Write([]byte{kind})
	h.Write([]byte(s))
	return key(h.Sum64() | 1)
}

type word struct {
	stem         key
	spelling     key   // equal for names, numbers, codes and cognates in both languages; or 0
	sound        key   // likewise across scripts
	translations []key // stems, by the lexicon
	literal      bool  // translators copy it
}

// Read prepares a sentence. The lexicon, which may be nil and is only of use for
// an original, returns the stems that translate a stem.
func Read(language *text.Language, sentence string, lexicon func(stem string) []string) *Wording {
	w := &Wording{hash: keyOf(0, sentence), length: letters(sentence), ending: ending(sentence)}
	for _, t := range language.Tokens(sentence) {
		w.HasWords = w.HasWords || t.Kind == text.Word
		if len(w.words) == maxWords || t.Kind == text.Punctuation && strings.Contains(`,.、。-'`, t.Form) {
			continue
		}
		stem := language.Stem(t)
		found := word{stem: stemKey(stem), literal: t.Kind == text.Number || t.Kind.IsCode()}
		if slices.ContainsFunc(w.words, func(seen word) bool { return seen.stem == found.stem }) {
			continue
		}
		switch {
		case t.Kind.IsCode():
			found.stem = keyOf('s', stem)
			found.spelling = keyOf('c', t.Form)
		case t.Kind != text.Word:
			found.spelling = keyOf('c', separators.Replace(language.Fold(t.Form)))
		case language.IsContent(t):
			found.spelling = keyOf('c', prefix(cognateSpelling.Replace(text.Unaccent(language.Fold(t.Form))), cognateLetters))
			found.sound = soundOf(language.Lower(language.Reading(t)))
		}
		if lexicon != nil && t.Kind == text.Word {
			for _, translation := range lexicon(stem) {
				found.translations = append(found.translations, stemKey(translation))
			}
		}
		w.words = append(w.words, found)
	}
	return w
}

// ReadVerbatim prepares a block that is no prose. Its lines stand for its words.
func ReadVerbatim(block string) *Wording {
	w := &Wording{hash: keyOf(0, strings.Join(strings.Fields(block), " ")), length: float32(len(block))}
	for line := range strings.Lines(block) {
		if k := keyOf('c', strings.TrimSpace(line)); len(w.words) < maxWords {
			w.words = append(w.words, word{spelling: k})
		}
	}
	return w
}

// Ended reports whether the sentence ends in a full stop, a question mark or the like.
func (w *Wording) Ended() bool { return w.ending == '.' || w.ending == '?' }

// StopsShortOf reports whether a translation lacks the punctuation that its original ends in.
func (w *Wording) StopsShortOf(original *Wording) bool {
	return !w.Ended() && original.ending != 0 && w.ending != original.ending
}

// cognateLetters is Simard, Foster and Isabelle's test for cognates, in "Using Cognates to Align Sentences" (1992).
const cognateLetters = 4

var (
	cognateSpelling = strings.NewReplacer("ph", "f", "th", "t", "k", "c", "z", "c", "y", "i")
	separators      = strings.NewReplacer(",", "", ".", "")
)

// stemKey ignores the end of a long stem, where a learned stemmer and the table's may differ.
func stemKey(stem string) key { return keyOf('s', prefix(stem, 7)) }

func prefix(s string, runes int) string {
	for i := range s {
		if runes--; runes < 0 {
			return s[:i]
		}
	}
	return s
}

// letters measures a text such that translations are about as long as their originals.
func letters(s string) (n float32) {
	for _, r := range s {
		switch {
		case r < 0x1100:
			n++
		case unicode.Is(unicode.Han, r):
			n += 3.3
		case unicode.Is(unicode.Hangul, r):
			n += 2.3
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			n += 1.5
		default:
			n++
		}
	}
	return n
}

func ending(s string) rune {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, `"'”’“»«」』)）*_ `+"\u00A0"))
	switch {
	case strings.ContainsRune("?？؟", last):
		return '?'
	case strings.ContainsRune(":：", last):
		return ':'
	case unicode.Is(unicode.Sentence_Terminal, last) || last == '…':
		return '.'
	case last == ';':
		return last
	}
	return 0
}
