package align

import (
	"cmp"
	"context"
	"slices"

	"motjuste/engine/parallel"
	"motjuste/models"
	"motjuste/models/flat"
)

// chunkSize is how many pairs a core takes at a time.
const chunkSize = 256

const (
	// Rounds of expectation maximisation; more change little.
	rounds = 2
	// Training reads about this many pairs, spread over the text, and those with rare words.
	sampleSize = 25_000
	// A word is rare until the sample has this many of its uses.
	sampleUses = 4
)

// Learn trains a model, and returns it with the links of every pair, sorted as [Model.Align] does.
// The result does not depend on the number of cores.
func Learn(ctx context.Context, bitext Bitext, progress models.Progress) (Model, flat.Lists[Link], error) {
	pairs := bitext.Words[0].Len()
	if pairs == 0 {
		return Model{}, flat.Lists[Link]{}, ctx.Err()
	}
	sample := bitext.sample()
	done, total := 0, (rounds+1)*len(sample)+pairs
	advance := func(pairs int) {
		done += pairs
		progress.Report("Aligning words", done, total)
	}
	advance(0)
	m, err := train(ctx, &bitext, sample, advance)
	if err != nil {
		return Model{}, flat.Lists[Link]{}, err
	}
	links, err := m.alignAll(ctx, &bitext, advance)
	if err != nil {
		return Model{}, flat.Lists[Link]{}, err
	}
	m.Lexicon = lexicon(&bitext, &links, sample)
	return *m, links, nil
}

// frequency returns how often each word of a side is used.
func (b *Bitext) frequency(side int) []uint32 {
	frequency := make([]uint32, b.Spellings[side].Len())
	for _, word := range b.Words[side].Items {
		frequency[word]++
	}
	return frequency
}

// sample chooses the pairs to train on, such that every word is in some.
func (b *Bitext) sample() []int {
	var sample []int
	n := b.Words[0].Len()
	seen := [2][]uint8{make([]uint8, b.Spellings[0].Len()), make([]uint8, b.Spellings[1].Len())}
	take := func(i int) {
		sample = append(sample, i)
		for side, words := range b.pair(i) {
			for _, word := range words {
				seen[side][word] = min(seen[side][word]+1, sampleUses)
			}
		}
	}
	spread := func(i int) bool { return i*sampleSize%n < sampleSize }
	for i := range n {
		if spread(i) {
			take(i)
		}
	}
	for i := range n {
		hasRare := func(side int) bool {
			return slices.ContainsFunc(b.Words[side].At(i), func(word uint32) bool { return seen[side][word] < sampleUses })
		}
		if !spread(i) && (hasRare(0) || hasRare(1)) {
			take(i)
		}
	}
	return sample
}

func (m *Model) alignAll(ctx context.Context, b *Bitext, advance func(pairs int)) (flat.Lists[Link], error) {
	const batch = 64 * chunkSize // pairs at a time, so that the links are never held twice
	pairs := b.Words[0].Len()
	links := flat.Lists[Link]{Ends: make([]uint32, 0, pairs), Items: make([]Link, 0, max(len(b.Words[0].Items), len(b.Words[1].Items)))}
	scratch, chunks := make([]workspace, parallel.Workers()), make([]flat.Lists[Link], batch/chunkSize)
	for first := 0; first < pairs; first += batch {
		size := min(batch, pairs-first)
		err := parallel.Chunks(ctx, size, chunkSize, func(worker, from, to int) {
			chunk := chunks[from/chunkSize]
			chunk.Ends, chunk.Items = chunk.Ends[:0], chunk.Items[:0]
			for i := first + from; i < first+to; i++ {
				chunk.Items = scratch[worker].appendLinks(chunk.Items, m, b.pair(i))
				chunk.Close()
			}
			chunks[from/chunkSize] = chunk
		})
		if err != nil {
			return links, err
		}
		for i := range (size + chunkSize - 1) / chunkSize {
			links.Extend(&chunks[i])
		}
		advance(size)
	}
	return links, nil
}

// leastTranslation is the probability, in its better direction, below which the lexicon omits a translation.
const leastTranslation = 0.005

// lexicon counts the links of the sample.
func lexicon(b *Bitext, links *flat.Lists[Link], sample []int) (lexicon flat.Lists[Translation]) {
	linked := flat.Group(b.Spellings[0].Len(), func(emit func(source, target uint32)) {
		for _, i := range sample {
			pair := b.pair(i)
			for _, link := range links.At(i) {
				emit(pair[0][link.Source], pair[1][link.Target])
			}
		}
	})
	totals, counts := make([]float32, b.Spellings[1].Len()), make([]float32, b.Spellings[1].Len())
	for _, target := range linked.Items {
		totals[target]++
	}
	for source := range linked.Len() {
		targets := linked.At(source)
		for _, target := range targets {
			counts[target]++
		}
		for _, target := range targets {
			t := Translation{target, counts[target] / float32(len(targets)), counts[target] / totals[target]}
			if counts[target] = 0; max(t.Forward, t.Backward) >= leastTranslation {
				lexicon.Items = append(lexicon.Items, t)
			}
		}
		lexicon.Close()
		slices.SortFunc(lexicon.At(source), func(a, b Translation) int {
			return cmp.Or(cmp.Compare(b.Forward, a.Forward), cmp.Compare(b.Backward, a.Backward), cmp.Compare(a.Word, b.Word))
		})
	}
	return lexicon
}
