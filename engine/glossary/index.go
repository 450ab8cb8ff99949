package glossary

import (
	"slices"
	"strings"
	"unicode"

	lru "github.com/hashicorp/golang-lru/v2"

	"motjuste/engine/text"
	"motjuste/models"
)

// rememberedForms is about the vocabulary of a large catalog.
const rememberedForms = 1 << 15

// An index is a trie of terms whose edges are words. A word of a text is first
// resolved to the terms' words that it may be a form of; that is the costly step,
// so it is remembered. The search then follows every such edge.
type index struct {
	*script
	vocabulary []word
	ids        map[string]int32   // spelling → place in vocabulary
	byRoot     map[string][]int32 // root → places in vocabulary
	edges      map[edge]int32     // to a node; the root is 0
	ends       [][]ending         // by node
	resolved   *lru.Cache[string, []reading]
}

type edge struct{ node, word int32 }

// An ending is a term whose last word leads to a node.
type ending struct {
	term  string
	entry *Entry
}

// A reading is a word of the vocabulary that a word of a text may stand for.
type reading struct {
	word int32
	fit  Fit
	part models.Span // of the word's form, where the fit is InCompound
}

func newIndex(s *script) *index {
	resolved, _ := lru.New[string, []reading](rememberedForms) // fails only for a size of 0
	return &index{
		script: s, ids: map[string]int32{}, byRoot: map[string][]int32{},
		edges: map[edge]int32{}, ends: make([][]ending, 1), resolved: resolved,
	}
}

func (x *index) add(term string, entry *Entry) {
	var node int32
	for _, w := range x.termWords(term) {
		e := edge{node, x.intern(w)}
		if node = x.edges[e]; node == 0 {
			node = int32(len(x.ends))
			x.edges[e], x.ends = node, append(x.ends, nil)
		}
	}
	x.ends[node] = append(x.ends[node], ending{term, entry})
}

// spelling identifies a word: by its form, or by its letter in an unspaced script.
func (x *index) spelling(w *word) string {
	if x.Unspaced {
		return w.fold
	}
	return w.Form
}

func (x *index) intern(w word) int32 {
	id, known := x.ids[x.spelling(&w)]
	if known {
		return id
	}
	id = int32(len(x.vocabulary))
	x.ids[x.spelling(&w)], x.vocabulary = id, append(x.vocabulary, w)
	// Only the shortest words are filed under two letters, for "use" and "using"; all would be too many.
	for _, root := range x.keys(w.fold, longestEnding, min(len(w.fold)-1, shortestPart)) {
		x.byRoot[root] = append(x.byRoot[root], id)
	}
	return id
}

func (x *index) keys(fold string, cut, least int) []string {
	if x.Unspaced || len(fold) > longestWord {
		return []string{fold}
	}
	return x.roots(fold, cut, least)
}

// resolve returns the words of the vocabulary that w is a form of, or else a compound of.
func (x *index) resolve(w *word) []reading {
	if x.Unspaced {
		if id, ok := x.ids[w.fold]; ok {
			return []reading{{word: id, fit: Exact}}
		}
		return nil
	}
	readings, ok := x.resolved.Get(w.Form)
	if !ok {
		readings = x.forms(w)
		if x.Compounds && w.Kind == text.Word && len(w.Form) <= longestWord {
			readings = append(readings, x.parts(w.Form)...)
		}
		x.resolved.Add(strings.Clone(w.Form), readings)
	}
	return readings
}

func (x *index) forms(w *word) []reading {
	const extraEnding = 3 // for the listed endings that are longer: stop-ping, 파일-에서부터는
	var ids []int32
	for _, host := range x.hosts(w.fold) {
		for _, root := range x.keys(host, x.longestEnding()+extraEnding, 2) {
			ids = append(ids, x.byRoot[root]...)
		}
	}
	slices.Sort(ids)
	var readings []reading
	for _, id := range slices.Compact(ids) {
		if fit := x.fit(&x.vocabulary[id], w); fit != none {
			readings = append(readings, reading{word: id, fit: fit})
		}
	}
	return readings
}

// parts finds the terms' words at either end of a compound. Only the last part is inflected.
func (x *index) parts(form string) []reading {
	var readings []reading
	for cut := range form {
		for _, part := range [...]models.Span{{End: cut}, {Start: cut, End: len(form)}} {
			length := letters(part.In(form))
			if length < shortestRoot || letters(form)-length < shortestPart {
				continue
			}
			w := word{Token: text.Token{Form: x.MatchCase(part.In(form), form)}, fold: x.Fold(part.In(form))}
			for _, r := range x.forms(&w) {
				if part.Start > 0 || r.fit > Inflected {
					readings = append(readings, reading{r.word, InCompound, part})
				}
			}
		}
	}
	return readings
}

// search appends a hit for every term in words, overlapping or not.
func (x *index) search(found []Hit, words []word) []Hit {
	if len(x.edges) == 0 {
		return found
	}
	readings := make([][]reading, len(words))
	for i := range words {
		readings[i] = x.resolve(&words[i])
	}
	var follow func(first, i int, node int32, worst Fit)
	follow = func(first, i int, node int32, worst Fit) {
		for _, r := range readings[i] {
			next := x.edges[edge{node, r.word}]
			if next == 0 || r.fit == InCompound && i > first {
				continue
			}
			fit := min(worst, r.fit)
			for _, end := range x.ends[next] {
				if hit, ok := x.hit(end, words[first:i+1], fit, r.part); ok {
					found = append(found, hit)
				}
			}
			if i+1 < len(words) && fit > InCompound {
				follow(first, i+1, next, fit)
			}
		}
	}
	for first := range words {
		follow(first, first, 0, Exact)
	}
	return found
}

// hit judges the words that led to the end of a term.
func (x *index) hit(end ending, words []word, fit Fit, part models.Span) (Hit, bool) {
	first, last := &words[0], &words[len(words)-1]
	span := models.Span{Start: first.Span.Start, End: last.Span.End}
	if fit == InCompound && span.Len() == len(first.Form) {
		span = part.Shift(span.Start)
	}
	if !first.opens || !last.shuts {
		if fit = InCompound; !isPartOfUnspaced(words) {
			return Hit{}, false
		}
	}
	// A name is told from the common word by its capital: Word, Windows.
	if end.entry.Keep && text.IsCapitalized(end.term) && unicode.IsLower(firstLetter(first.Form)) {
		return Hit{}, false
	}
	return Hit{Span: span, Term: end.term, Fit: fit, Entries: []*Entry{end.entry}}, true
}

// isPartOfUnspaced reports whether letters that are not whole tokens may be a word of a
// compound that the tagger left in one piece, as ファイル is in ファイルマネージャ.
func isPartOfUnspaced(words []word) bool {
	first, last := &words[0], &words[len(words)-1]
	return len(words) >= shortestRoot && (first.opens || last.shuts) &&
		!unicode.In(firstLetter(first.fold), unicode.Latin) && !unicode.In(firstLetter(last.fold), unicode.Latin)
}

func firstLetter(s string) rune {
	for _, r := range s {
		return r
	}
	return 0
}
