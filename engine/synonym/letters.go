package synonym

import (
	"strings"
	"unicode"

	"motjuste/engine/text"
)

// syllables romanises the katakana from ァ (U+30A1) to ヴ. A small kana, marked by <,
// takes the place of the vowel before it.
var syllables = strings.Fields(`<a a <i i <u u <e e <o o ka ga ki gi ku gu ke ge ko go
	sa za shi ji su zu se ze so zo ta da chi ji q tsu zu te de to do na ni nu ne no
	ha ba pa hi bi pi fu bu pu he be pe ho bo po ma mi mu me mo <ya ya <yu yu <yo yo
	ra ri ru re ro <wa wa wi we wo n vu`)

// letters returns a word as it is compared with words of another language: folded, without accents,
// and with katakana romanised. A word with Chinese characters or hiragana is no loanword, and has none.
func letters(language *text.Language, term string) []rune {
	var out []rune
	for _, r := range text.Unaccent(language.Fold(term)) {
		switch at := int(r - 'ァ'); {
		case 0 <= at && at < len(syllables):
			syllable, isSmall := strings.CutPrefix(syllables[at], "<")
			if last := len(out) - 1; isSmall && last >= 0 {
				if out[last] == 'u' && (last == 0 || strings.ContainsRune("aeioun", out[last-1])) {
					syllable = "w" + syllable // ウィ
				}
				out = out[:last]
			}
			out = append(out, []rune(syllable)...)
		case unicode.In(r, unicode.Han, unicode.Hiragana):
			return nil
		case unicode.IsLetter(r): // the mark of a long vowel, ー, is one
			out = append(out, r)
		}
	}
	if len(out) > longestWord {
		return nil
	}
	return out
}

// longestWord is the most letters of a word whose spelling is compared.
const longestWord = 30

// An alphabet numbers a language's commonest letters from 1. Any other shares 0 with a word's edge.
type alphabet []rune

// mostLetters bounds the tables of a speller, which grow with its cube.
const mostLetters = 48

// newAlphabet returns the alphabet of some words with the probability of each letter.
func newAlphabet(words [][]rune) (alphabet, []float32) {
	sum, total := newTally(1<<16), float32(1)
	for r := 'a'; r <= 'z'; r++ {
		sum.add(word(r), 1)
	}
	for _, w := range words {
		for _, r := range w {
			sum.add(word(uint16(r)), 1)
			total++
		}
	}
	a, frequency := alphabet{0}, []float32{0.01}
	for _, c := range best(sum.sums, mostLetters-1) {
		// Smoothed towards even, so that a short text does not make a letter look rare.
		a, frequency = append(a, rune(c.Word)), append(frequency, (c.Weight+10)/(total+300))
	}
	return a, frequency
}

func (a alphabet) encode(word []rune) []uint8 {
	codes := make([]uint8, len(word))
	for i, r := range word {
		for code, letter := range a {
			if letter == r {
				codes[i] = uint8(code)
				break
			}
		}
	}
	return codes
}
