package text

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	longestGroup = 10      // letters, each with its marks
	mostLetters  = 500_000 // that groups are learned from; more add only rare words
	// A break inside a syllable costs more than any word is worth.
	syllablePenalty = 100
)

// LearnGroups finds the words of a language that is read by character, as Thai is. It splits a sample
// of n texts where what precedes and follows is hardest to predict, by the variation of branching entropy.
func (l *Language) LearnGroups(n int, text func(i int) string) []string {
	var letters []Token
	const step = 1_000_000_007 // a prime above any n, so that the sample is spread over all the texts
	for i := 0; i < n && len(letters) < mostLetters; i++ {
		letters = append(l.AppendTokens(letters, text(i*step%n)), Token{Kind: Punctuation})
	}
	autonomy, counts := newGrams(letters).autonomy(), map[string]int{}
	for _, word := range group(letters, autonomy) {
		if word.grouped {
			counts[word.Form]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count < 2 })
	return slices.Sorted(maps.Keys(counts))
}

// WithGroups returns the language splitting by the result of [Language.LearnGroups].
func (l *Language) WithGroups(groups []string) *Language {
	learned := *l
	learned.groups = setOf(groups)
	return &learned
}

// groupKnown joins letters into as few tokens as the learned words allow.
func (l *Language) groupKnown(letters []Token, s string) []Token {
	return group(letters, func(from, n int) (float64, bool) {
		return -1, n == 1 || l.groups[s[letters[from].Span.Start:letters[from+n-1].Span.End]]
	})
}

// continuesRun reports whether a token is a letter that directly follows another.
func continuesRun(tokens []Token, i int) bool {
	isLetter := func(t Token) bool { return t.Kind == Word && unicode.Is(unicode.Lo, firstRune(t.Form)) }
	return i > 0 && i < len(tokens) && tokens[i-1].Span.End == tokens[i].Span.Start && isLetter(tokens[i-1]) && isLetter(tokens[i])
}

// splitsSyllable reports whether a break before a token would part a vowel from its consonant, or two stacked consonants.
func splitsSyllable(tokens []Token, i int) bool {
	const stacking, followingVowels = "\u17D2\u1039", "ะาำๅະາຳ" // of Khmer and Burmese; of Thai and Lao
	if !continuesRun(tokens, i) {
		return false
	}
	before, after := lastRune(tokens[i-1].Form), firstRune(tokens[i].Form)
	return unicode.Is(unicode.Logical_Order_Exception, before) || strings.ContainsRune(stacking, before) || strings.ContainsRune(followingVowels, after)
}

// group joins runs of letters, in place, such that the scores of the groups add up to the most. Any one letter must be allowed.
func group(tokens []Token, score func(from, n int) (value float64, allowed bool)) []Token {
	best, length := make([]float64, len(tokens)+1), make([]int, len(tokens))
	for from := range slices.Backward(tokens) {
		best[from] = math.Inf(-1)
		for n := 1; n == 1 || n <= longestGroup && continuesRun(tokens, from+n-1); n++ {
			value, ok := score(from, n)
			if splitsSyllable(tokens, from+n) {
				value -= syllablePenalty
			}
			if ok && value+best[from+n] >= best[from] {
				best[from], length[from] = value+best[from+n], n
			}
		}
	}
	words := tokens[:0]
	for from := 0; from < len(tokens); from += length[from] {
		word := tokens[from]
		for _, letter := range tokens[from+1 : from+length[from]] {
			word = joined(word, letter)
			word.grouped = true
		}
		words = append(words, word)
	}
	return words
}

// grams numbers the runs of letters in a text: at[n][i] is that of the n letters from i, or 0.
type grams struct {
	at     [longestGroup + 2][]int32
	counts []float64
}

func newGrams(letters []Token) *grams {
	type extension struct {
		gram   int32
		letter string
	}
	g := &grams{counts: []float64{0}}
	g.at[0] = make([]int32, len(letters)+1)
	for n := 1; n < len(g.at); n++ {
		g.at[n] = make([]int32, len(letters)+1)
		ids := map[extension]int32{}
		for i := range letters {
			shorter := g.at[n-1][i]
			if n > 1 && (g.counts[shorter] < 2 || !continuesRun(letters, i+n-1)) {
				continue
			}
			e := extension{shorter, letters[i+n-1].Form}
			if ids[e] == 0 {
				ids[e], g.counts = int32(len(g.counts)), append(g.counts, 0)
			}
			g.at[n][i] = ids[e]
			g.counts[ids[e]]++
		}
	}
	return g
}

// autonomy returns how much like a word the n letters from some place are: by how much more than usual
// their first and last letter raise the entropy of the letter beyond, times n.
func (g *grams) autonomy() func(from, n int) (float64, bool) {
	left, right := make([]float64, len(g.counts)), make([]float64, len(g.counts))
	for n := 1; n <= longestGroup; n++ {
		for i, gram := range g.at[n] {
			if count := g.counts[gram]; count >= 2 {
				right[gram] += math.Log(count/max(1, g.counts[g.at[n+1][i]])) / count
				left[gram] += math.Log(count/max(1, g.counts[g.at[n+1][max(0, i-1)]])) / count
			}
		}
	}
	rise := func(i, n int) float64 {
		return right[g.at[n][i]] - right[g.at[n-1][i]] + left[g.at[n][i]] - left[g.at[n-1][i+1]]
	}
	var sum, kinds [longestGroup + 1]float64
	for n := 1; n <= longestGroup; n++ {
		for i, gram := range g.at[n] {
			if count := g.counts[gram]; count >= 2 {
				sum[n], kinds[n] = sum[n]+rise(i, n)/count, kinds[n]+1/count
			}
		}
	}
	return func(from, n int) (float64, bool) {
		return float64(n) * (rise(from, n) - sum[n]/max(1, kinds[n])), n == 1 || g.counts[g.at[n][from]] >= 2
	}
}
