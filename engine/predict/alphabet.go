package predict

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/corpus"
	"motjuste/models/flat"
)

// A rank is a target form's place in the [Alphabet].
type rank = uint32

// noRank is that of a form which the memory lacks.
const noRank = ^rank(0)

// An Alphabet sorts the target forms, so that those with one beginning are a range.
type Alphabet struct {
	Forms       []corpus.ID           // by rank
	Ranks       []rank                // by form
	Inflections flat.Lists[corpus.ID] // by stem, the most frequent first
}

func newAlphabet(target *corpus.Side) Alphabet {
	n := len(target.Forms)
	a := Alphabet{Forms: make([]corpus.ID, n), Ranks: make([]rank, n)}
	keys := make([]string, n)
	for form := range keys {
		a.Forms[form], keys[form] = corpus.ID(form), fold(target.FormNames.At(form))
	}
	slices.SortFunc(a.Forms, func(x, y corpus.ID) int { return cmp.Or(strings.Compare(keys[x], keys[y]), cmp.Compare(x, y)) })
	for r, form := range a.Forms {
		a.Ranks[form] = rank(r)
	}
	a.Inflections = flat.Group(len(target.Stems), func(emit func(uint32, corpus.ID)) {
		for form, f := range target.Forms {
			emit(f.Stem, corpus.ID(form))
		}
	})
	for stem := range a.Inflections.Len() {
		slices.SortStableFunc(a.Inflections.At(stem), func(x, y corpus.ID) int { return cmp.Compare(target.Forms[y].Count, target.Forms[x].Count) })
	}
	return a
}

// edge is the rank that stands before a segment's first word and after its last.
func (a *Alphabet) edge() rank { return rank(len(a.Forms)) }

func (a *Alphabet) rank(form corpus.ID) rank {
	if int64(form) >= int64(len(a.Ranks)) {
		return noRank
	}
	return a.Ranks[form]
}

// starting returns the ranks [from, to) of the forms that start with a folded prefix.
// An empty one also admits the edge.
func (a *Alphabet) starting(target *corpus.Side, prefix string) (from, to rank) {
	if prefix == "" {
		return 0, a.edge() + 1
	}
	name := func(r int) string { return target.FormNames.At(int(a.Forms[r])) }
	first := sort.Search(len(a.Forms), func(r int) bool { return compareStart(name(r), prefix) >= 0 })
	size := sort.Search(len(a.Forms)-first, func(r int) bool { return compareStart(name(first+r), prefix) > 0 })
	return rank(first), rank(first + size)
}

// fold is what a typed beginning is compared by. Unlike a language's own
// folding it goes letter by letter, so a word's beginning folds as the word does.
func fold(s string) string { return strings.Map(foldRune, s) }

func foldRune(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case r < utf8.RuneSelf:
		return r
	case r == '’':
		return '\''
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// compareStart compares the folded start of s with a folded prefix.
func compareStart(s, prefix string) int {
	for _, want := range prefix {
		if s == "" {
			return -1
		}
		r, size := utf8.DecodeRuneInString(s)
		if r = foldRune(r); r != want {
			return cmp.Compare(r, want)
		}
		s = s[size:]
	}
	return 0
}
