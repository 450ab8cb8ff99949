package check

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"motjuste/engine/text"
)

//go:embed spelled.txt
var spelledFile string

// numberWords gives, by language, the number that each word or start of a word stands for.
var numberWords = sync.OnceValue(func() map[string]map[string]int {
	languages := map[string]map[string]int{}
	for line := range strings.Lines(spelledFile) {
		codes, list, ok := strings.Cut(line, ":")
		if !ok || line[0] == '#' {
			continue
		}
		words, number := map[string]int{}, 0
		for word := range strings.FieldsSeq(list) {
			if n, err := strconv.Atoi(word); err == nil {
				number = n
			} else {
				words[word] = number
			}
		}
		for code := range strings.FieldsSeq(codes) {
			languages[code] = words
		}
	}
	return languages
})

// largestSpelled is the number up to which style guides ask for words in place of digits.
const largestSpelled = 12

func knowsNumberWords(language *text.Language) bool {
	return numberWords()[language.Tag.String()] != nil
}

// readSpelled counts the numbers that a text has in another form than digits.
func readSpelled(s string, language *text.Language) map[int]int {
	words, counts := numberWords()[language.Tag.String()], map[int]int{}
	count := func(readings ...int) {
		slices.Sort(readings)
		for _, number := range slices.Compact(readings) {
			counts[number]++
		}
	}
	var run sum
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) }) {
		if number, ok := romanNumerals[word]; ok {
			count(number)
		}
		if number, ok := lookUp(words, language.Lower(word)); ok {
			count(number, run.add(number))
		} else if word != "and" {
			run = sum{}
		}
	}
	run, inRow := sum{}, 0
	for _, r := range s {
		if number, ok := hanNumerals[r]; ok {
			inRow = inRow*10 + number // 二〇三〇
			count(number, run.add(number), inRow)
			continue
		}
		run, inRow = sum{}, 0
		if unicode.Is(unicode.No, r) { // ², ½, ①
			for _, n := range numerals(norm.NFKC.String(string(r)), nil) {
				number, _ := strconv.Atoi(n.plain)
				count(number)
			}
		}
	}
	return counts
}

// longestNumberWord bounds, in bytes, the starts of a word that are looked up.
const longestNumberWord = 32

// lookUp finds a word in the list, or else its longest start that is listed with a hyphen.
func lookUp(words map[string]int, word string) (number int, ok bool) {
	number, ok = words[word]
	for end := min(len(word), longestNumberWord); end > 0 && !ok; end-- {
		number, ok = words[word[:end]+"-"]
	}
	return number, ok
}

// A sum adds up number words that follow each other, as in "two hundred fifty" and 二百五十.
type sum struct{ total, hundreds, units int }

func (s *sum) add(number int) int {
	switch {
	case number >= 10000 || number == 1000 && s.hundreds > 0:
		*s = sum{total: s.total + max(1, s.hundreds+s.units)*number}
	case number == 10 || number == 100 || number == 1000:
		s.hundreds, s.units = s.hundreds+max(1, s.units)*number, 0
	default:
		s.units += number
	}
	return s.total + s.hundreds + s.units
}

var (
	hanNumerals = map[rune]int{
		'〇': 0, '零': 0, '一': 1, '二': 2, '两': 2, '兩': 2, '双': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9,
		'十': 10, '百': 100, '千': 1000, '万': 10000, '萬': 10000,
	}
	romanNumerals = func() map[string]int { // as far as centuries and kings go
		numbers := map[string]int{}
		for n := 2; n < 30; n++ {
			roman := strings.Repeat("X", n/10) + strings.Split(" I II III IV V VI VII VIII IX", " ")[n%10]
			numbers[roman], numbers[roman+"e"] = n, n
		}
		return numbers
	}()
)
