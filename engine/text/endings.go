package text

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	shortestStem  = 4  // letters
	longestEnding = 3  // letters
	mostEndings   = 40 // enough for a Slavic noun and adjective, too few for chance
	// An ending must set this many words apart from another form of theirs.
	endingSupport = 5
)

// LearnEndings finds the inflectional endings of a language that has no stemmer in
// the table: those that most often alternate with another after the same beginning.
func (l *Language) LearnEndings(words []string) []string {
	if l.stem != nil || l.Unspaced {
		return nil
	}
	after := map[string][]string{}
	for _, word := range words {
		word = l.Fold(word)
		for _, cut := range cuts(word) {
			if stem, ending := word[:cut], word[cut:]; !slices.Contains(after[stem], ending) {
				after[stem] = append(after[stem], ending)
			}
		}
	}
	support := map[string]int{}
	for _, endings := range after {
		for _, ending := range endings {
			// Endings that start alike belong to a longer stem, which counts them itself.
			differs := func(other string) bool { return firstRune(other) != firstRune(ending) }
			if ending != "" && slices.ContainsFunc(endings, differs) {
				support[ending]++
			}
		}
	}
	maps.DeleteFunc(support, func(_ string, n int) bool { return n < endingSupport })
	best := slices.SortedFunc(maps.Keys(support), func(a, b string) int {
		return cmp.Or(support[b]-support[a], cmp.Compare(a, b))
	})
	return best[:min(len(best), mostEndings)]
}

// WithEndings returns the language stemming by the result of [Language.LearnEndings].
func (l *Language) WithEndings(endings []string) *Language {
	learned := *l
	learned.endings = setOf(endings)
	return &learned
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func (l *Language) trimEnding(word string) string {
	if len(l.endings) > 0 {
		for _, cut := range cuts(word) {
			if l.endings[word[cut:]] {
				return word[:cut]
			}
		}
	}
	return word
}

// Inflects reports whether two folded translations of one term are forms of one word. It takes more than the
// stemmer does: words that differ only in their last letters, and a short word beside itself with a learned ending.
func (l *Language) Inflects(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if l.Unspaced || a == "" || a[0] != b[0] {
		return false
	}
	if ending, ok := strings.CutPrefix(b, a); ok && l.endings[ending] {
		return true
	}
	x, y := []rune(Unaccent(a)), []rune(Unaccent(b))
	root := max(shortestStem, len(x)-longestEnding, len(y)-longestEnding)
	return root <= min(len(x), len(y)) && slices.Equal(x[:root], y[:root]) && !slices.Contains(x[root:], ' ') && !slices.Contains(y[root:], ' ')
}

// cuts lists the offsets at which an ending could start, earliest first and the word's end last.
func cuts(word string) []int {
	shortest := shortestStem
	if r := firstRune(word); 0xAC00 <= r && r <= 0xD7A3 {
		shortest = 2 // a Hangul character is a whole syllable
	}
	var offsets []int
	letters, seen := utf8.RuneCountInString(word), 0
	for offset := range word {
		if seen >= shortest && letters-seen <= longestEnding {
			offsets = append(offsets, offset)
		}
		seen++
	}
	if letters >= shortestStem {
		offsets = append(offsets, len(word))
	}
	return offsets
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
