package memory

import (
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
)

// A key is what two words must share to count as the same: a stem, or for
// numbers and codes, which are repaired, only the kind.
type key = uint32

// firstStemKey leaves room for the kinds.
const firstStemKey = key(text.Literal) + 1

func keyOf(stem corpus.ID, kind text.Kind) key {
	switch {
	case isCopied(kind):
		return key(kind)
	case !corpus.Known(stem):
		return stem
	}
	return stem + firstStemKey
}

// isCopied reports whether a translation carries tokens of a kind over unchanged.
func isCopied(kind text.Kind) bool { return kind == text.Number || kind.IsCode() }

// counted drops, in place, the punctuation of a segment that has anything else.
func counted(words []corpus.Word) []corpus.Word {
	if !slices.ContainsFunc(words, func(w corpus.Word) bool { return !isPunctuation(w) }) {
		return words
	}
	return slices.DeleteFunc(words, isPunctuation)
}

func isPunctuation(w corpus.Word) bool { return w.Kind == text.Punctuation }

// What an edit costs, in tenths of a word.
const (
	wordCost   = 10 // adding, removing or replacing one
	formCost   = 2  // another inflection or case
	repairCost = 1  // another number, tag or placeholder
)

// largestTable bounds the work on one pair of segments. Where the parts that
// differ are too long for it, about 500 words each, they count as wholly different.
const largestTable = 250_000

// A scorer compares sources with one segment's.
type scorer struct {
	text  string
	words []corpus.Word // the counted ones
	row   []int32
}

// score returns 100 for the same text, and else at most 99: the share of the longer
// segment that is left after the word edit distance (Levenshtein 1966), rounded down.
// Where that is below least, it may return 0 instead.
func (s *scorer) score(text string, words []corpus.Word, least int) int {
	if text == s.text {
		return 100
	}
	whole := wordCost * max(len(s.words), len(words))
	if whole == 0 {
		return 0
	}
	return min(99, 100*(whole-s.distance(s.words, words, whole*(100-least)/100))/whole)
}

// distance returns the cost of editing a into b, or that of replacing all if it is sure to pass limit.
func (s *scorer) distance(a, b []corpus.Word, limit int) int {
	whole := wordCost * max(len(a), len(b))
	for len(a) > 0 && len(b) > 0 && a[0].Form == b[0].Form {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].Form == b[len(b)-1].Form {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a)*len(b) > largestTable {
		return wordCost * max(len(a), len(b))
	}
	s.row = s.row[:0]
	for j := range len(b) + 1 {
		s.row = append(s.row, int32(wordCost*j))
	}
	row := s.row
	for i := range a {
		diagonal := row[0]
		row[0] += wordCost
		lowest := row[0]
		for j := range b {
			cost := min(diagonal+replacement(&a[i], &b[j]), min(row[j], row[j+1])+wordCost)
			diagonal, row[j+1], lowest = row[j+1], cost, min(lowest, cost)
		}
		if int(lowest) > limit {
			return whole
		}
	}
	return int(row[len(b)])
}

func replacement(a, b *corpus.Word) int32 {
	switch {
	case a.Kind != b.Kind:
		return wordCost
	case a.Form == b.Form:
		return 0
	case isCopied(a.Kind):
		return repairCost
	case a.Stem == b.Stem:
		return formCost
	}
	return wordCost
}
