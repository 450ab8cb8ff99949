package synonym

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"motjuste/models/flat"
)

// mostDerived is how many of a term's compounds and phrases are sampled.
const mostDerived = 400

// sort fills in Alphabetical.
func (l *lexicon) sort() {
	heads := make([]uint32, l.Heads.Len())
	for i := range heads {
		heads[i] = uint32(i)
	}
	slices.SortFunc(heads, func(a, b uint32) int { return cmp.Compare(l.Heads.At(int(a)), l.Heads.At(int(b))) })
	byHead := flat.Group(len(heads), func(emit func(head, place uint32)) {
		for i, s := range l.Senses.Items {
			if !s.Remembered {
				emit(s.Head, uint32(i))
			}
		}
	})
	for _, head := range heads {
		l.Alphabetical = append(l.Alphabetical, byHead.Get(head)...)
	}
}

// derived returns the translations of the entries that start with a term. Those of
// Hundehütte and Hundeleine show that Hund is rather a dog than a mine car, whichever is listed first.
func (l *lexicon) derived(term string) []string {
	head := func(i int) string { return l.head(l.Senses.Items[l.Alphabetical[i]]) }
	from := sort.Search(len(l.Alphabetical), func(i int) bool { return head(i) >= term })
	n := sort.Search(len(l.Alphabetical)-from, func(i int) bool { return !strings.HasPrefix(head(from+i), term) })
	var translations []string
	for _, place := range spread(l.Alphabetical[from:from+n], mostDerived) {
		translations = append(translations, l.translation(l.Senses.Items[place]))
	}
	return translations
}

// holding counts the texts in which a word starts with a translation.
func holding(texts []string, translation string) (n int) {
	for _, text := range texts {
		if at := strings.Index(text, translation); at == 0 || at > 0 && text[at-1] == ' ' {
			n++
		}
	}
	return n
}
