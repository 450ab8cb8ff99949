package bitext

import (
	"strings"
	"unicode"

	"motjuste/engine/text"
)

// consonants sorts the letters of several scripts into classes that borrowing and transliteration
// confuse, in the manner of Soundex. Katakana stand for their syllables' consonants.
var consonants = func() map[rune]byte {
	classes := map[rune]byte{}
	for class, letters := range map[byte]string{
		'b': "bvwбвβバビブベボヴワ",
		'd': "dдδダデド",
		'f': "fhфхφχハヒフヘホ",
		'g': "gгґγガギグゲゴ",
		'k': "kcqxкκξカキクケコ",
		'l': "lrлрλρラリルレロ",
		'm': "mмμマミムメモ",
		'n': "nнνナニヌネノン",
		'p': "pпπψパピプペポ",
		's': "szjсзшщжцσςζサシスセソザジズゼゾヂヅ",
		't': "tтчτθタチツテト",
	} {
		for _, letter := range letters {
			classes[letter] = class
		}
	}
	return classes
}()

var digraphs = strings.NewReplacer("ph", "f", "th", "t", "sh", "s", "ch", "t", "ts", "t", "ce", "se", "ci", "si", "mb", "nb", "mp", "np")

// A sound is this many of a word's first consonants. Fewer are shared by chance, and more differ by the ending.
const fewestConsonants, mostConsonants = 3, 4

// inLatin is the bit of a sound that tells its script. Words that are both
// in Latin letters are compared by their spelling, which is more exact.
const inLatin key = 2

// soundOf is equal, but for the bit inLatin, for a name or a loanword in different scripts,
// such as Ashikaga and アシカガ. It is 0 for a word with too few consonants to tell.
func soundOf(word string) key {
	var sounds []byte
	previous, script := byte(0), inLatin
	for _, r := range digraphs.Replace(text.Unaccent(word)) {
		class := consonants[r]
		if class != 0 && (class != previous || unicode.Is(unicode.Katakana, r)) && len(sounds) < mostConsonants {
			sounds = append(sounds, class)
		}
		if previous = class; class != 0 && r > unicode.MaxASCII {
			script = 0
		}
	}
	if len(sounds) < fewestConsonants {
		return 0
	}
	return keyOf('p', string(sounds))&^inLatin | script
}
