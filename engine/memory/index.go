// Package memory searches the translation memory: fuzzy matches for a segment,
// their differences and repair, and the concordance.
//
// A search covers an [evidence.Set]: the corpus without its masked units, the other
// open or changed documents, and the finished segments of the document itself.
package memory

import (
	"context"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/parallel"
	"motjuste/models"
	"motjuste/models/flat"
)

// A Model is the index of a corpus's sources. Its zero value is the index of no units.
//
// It works by prefix filtering (Chaudhuri, Ganti and Kaushik 2006). Sort the keys of
// every segment, rarest first, and call the first three tenths and one more its head.
// Two segments that have 70% of their words in common must share a key of their heads.
// Heads are made of rare words, so few units have to be looked at, and a [Sketch]
// rules out most of those before their words are read.
type Model struct {
	Counts   []uint32           // by key: its uses, which decide what is rare
	Heads    flat.Lists[uint32] // by key: the units that have it in their head
	Tails    flat.Lists[uint32] // by key of a content word: a sample of its other units
	Sketches []Sketch           // by unit
}

// Fuzzy is the score from which a match is worth editing, by the custom of CAT tools.
// The index finds every such match.
const Fuzzy = 70

// mostTails is about the most units in one of [Model.Tails]. A more frequent word says little.
const mostTails = 1000

// headSize returns how many of a segment's n keys hold one of any segment that matches it by score.
func headSize(n, score int) int { return min(n, n*(100-score)/100+1) }

// Learn indexes a corpus.
func Learn(ctx context.Context, c *corpus.Corpus, progress models.Progress) (Model, error) {
	const stage = "Indexing matches"
	if len(c.Units) == 0 {
		return Model{}, ctx.Err()
	}
	progress.Report(stage, 0, 1)
	source := &c.Sides[models.Source]
	m := Model{Counts: make([]uint32, len(source.Stems)+int(firstStemKey)), Sketches: make([]Sketch, len(c.Units))}
	for _, form := range source.Forms {
		m.Counts[keyOf(form.Stem, form.Kind)] += form.Count
	}
	heads, err := parallel.Map(ctx, len(c.Units), 4096, func(_, from, to int) (heads flat.Lists[key]) {
		var (
			words []corpus.Word
			keys  []uint64
		)
		for unit := from; unit < to; unit++ {
			words = counted(source.AppendWords(words[:0], uint32(unit)))
			m.Sketches[unit] = sketchOf(words)
			keys = m.rarestFirst(keys[:0], words)
			for _, k := range slices.Compact(keys[:headSize(len(keys), Fuzzy)]) {
				heads.Items = append(heads.Items, key(k))
			}
			heads.Close()
		}
		return heads
	})
	if err != nil {
		return Model{}, err
	}
	eachUnit := func(visit func(unit uint32, head []key)) {
		var unit uint32
		for _, chunk := range heads {
			for i := range chunk.Len() {
				visit(unit, chunk.At(i))
				unit++
			}
		}
	}
	m.Heads = flat.Group(len(m.Counts), func(emit func(key, uint32)) {
		eachUnit(func(unit uint32, head []key) {
			for _, k := range head {
				emit(k, unit)
			}
		})
	})
	m.Tails = flat.Group(len(m.Counts), func(emit func(key, uint32)) {
		eachUnit(func(unit uint32, head []key) {
			for _, stem := range c.Shelf.Bags.At(int(unit)) {
				k := stem + firstStemKey
				if unit%(1+m.Counts[k]/mostTails) == 0 && !slices.Contains(head, k) {
					emit(k, unit)
				}
			}
		})
	})
	progress.Report(stage, 1, 1)
	return m, nil
}

// rarestFirst returns the words' keys in the low halves of numbers whose high halves are their counts, sorted.
func (m *Model) rarestFirst(keys []uint64, words []corpus.Word) []uint64 {
	for _, w := range words {
		k := keyOf(w.Stem, w.Kind)
		var count uint32
		if int64(k) < int64(len(m.Counts)) {
			count = m.Counts[k]
		}
		keys = append(keys, uint64(count)<<32|uint64(k))
	}
	slices.Sort(keys)
	return keys
}
