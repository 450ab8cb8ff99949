package align

import (
	"context"
	"math"
	"sync/atomic"

	"motjuste/engine/parallel"
	"motjuste/models"
	"motjuste/models/flat"
)

const (
	stage     = "Aligning words"
	chunkSize = 256 // pairs that a core takes at a time
)

const (
	// Rounds of expectation maximisation; more change little.
	rounds = 4
	// A round reads at least this many pairs, spread over the text, and those with rare words.
	sampleSize = 50_000
	// A word is rare until the sample has this many of its uses.
	sampleUses = 4
)

// A trainer holds what learning needs besides the model.
type trainer struct {
	Bitext
	frequency [2][]uint32 // by side and word
	model     Model
	couples   [2][]couple  // along the items of model.Partners
	inSample  [2][]uint32  // frequency within the sample, once the counts come from it
	linked    [2][]float32 // by side and word: the sum of its couples' counts
}

// Learn trains a model, and returns it with the links of every pair, sorted as [Model.Align] does.
func Learn(ctx context.Context, bitext Bitext, progress models.Progress) (Model, flat.Lists[Link], error) {
	t := &trainer{Bitext: bitext}
	if t.Words[0].Len() == 0 {
		return Model{}, flat.Lists[Link]{}, ctx.Err()
	}
	for side := range 2 {
		t.frequency[side] = make([]uint32, t.Spellings[side].Len())
		for _, word := range t.Words[side].Items {
			t.frequency[side][word]++
		}
		t.model.Jumps[side].set(firstJumps)
	}
	sample := t.sample()
	total := (rounds+1)*len(sample) + t.Words[0].Len()
	var done atomic.Int64
	advance := func(pairs int) { progress.Report(stage, int(done.Add(int64(pairs))), total) }

	advance(0)
	couples, err := t.seed(ctx)
	if err != nil {
		return Model{}, flat.Lists[Link]{}, err
	}
	t.estimate(couples)
	advance(len(sample))
	for range rounds {
		if err := t.train(ctx, sample); err != nil {
			return Model{}, flat.Lists[Link]{}, err
		}
		advance(len(sample))
	}
	t.model.Lexicon = t.lexicon()
	links, err := t.alignAll(ctx, advance)
	return t.model, links, err
}

// sample chooses the pairs to train on, such that every word is in some.
func (t *trainer) sample() []uint32 {
	var sample []uint32
	n := t.Words[0].Len()
	seen := [2][]uint8{make([]uint8, len(t.frequency[0])), make([]uint8, len(t.frequency[1]))}
	for i := range n {
		pair, wanted := t.pair(i), i*sampleSize%n < sampleSize
		for side, words := range pair {
			for _, word := range words {
				wanted = wanted || seen[side][word] < sampleUses
			}
		}
		if !wanted {
			continue
		}
		sample = append(sample, uint32(i))
		for side, words := range pair {
			for _, word := range words {
				seen[side][word] = min(seen[side][word]+1, sampleUses)
			}
		}
	}
	return sample
}

// unit is one link in a tally. Whole numbers add up the same in any order, as floats do not.
const unit = 1 << 16

// A tally is what one core has counted in a round.
type tally struct {
	lattice
	jumps [2][2*longestPiece + 1]int
}

// train runs one round: it counts the links that both directions agree on, and estimates from them.
func (t *trainer) train(ctx context.Context, sample []uint32) error {
	counts := [2][]atomic.Uint64{make([]atomic.Uint64, len(t.couples[0])), make([]atomic.Uint64, len(t.couples[1]))}
	tallies := make([]tally, parallel.Workers())
	err := parallel.Chunks(ctx, len(sample), chunkSize, func(worker, from, to int) {
		tally := &tallies[worker]
		for _, i := range sample[from:to] {
			pieces(t.pair(int(i)), func(piece [2][]uint32, _ [2]int) {
				tally.fill(&t.model, piece)
				tally.infer(&t.model)
				tally.count(counts)
			})
		}
	})
	if err != nil {
		return err
	}
	var couples []couple
	for side := range 2 {
		for i, c := range t.couples[side] {
			c.count = float32(counts[side][i].Load()) / unit
			couples = append(couples, c)
		}
		t.model.Jumps[side].set(func(distance int) float64 {
			// Long jumps are too few to tell apart, so each is averaged with those around it.
			reach, sum := max(distance, -distance)/4, 0
			for k := max(0, longestPiece+distance-reach); k <= min(2*longestPiece, longestPiece+distance+reach); k++ {
				for w := range tallies {
					sum += tallies[w].jumps[side][k]
				}
			}
			return math.Pow(float64(sum)/float64(2*reach+1)+jumpPrior*firstJumps(distance), jumpPow)
		})
	}
	if t.inSample[0] == nil {
		t.countSample(sample)
	}
	t.estimate(couples)
	return nil
}

const jumpPrior, jumpPow = 100, 1
const jump0 = 1.2

// firstJumps weighs jumps before any are counted: mostly on to the next word.
func firstJumps(distance int) float64 { return math.Pow(1+math.Abs(float64(distance-1)), -jump0) }

// count adds the lattice's links to counts, and the jumps between its surest links to the tally.
func (t *tally) count(counts [2][]atomic.Uint64) {
	var landing [2][longestPiece]uint8 // by side and position: 1 + where the word is linked
	for i := range t.cells {
		c := &t.cells[i]
		agreed := c.agreed()
		if agreed > 0.001 {
			counts[c.owner][c.entry].Add(uint64(agreed * unit))
		}
		for side := range 2 {
			if c.posterior[side] > 0.5 && agreed > jumpSure {
				landing[side][c.at[side]] = c.at[1-side] + 1
			}
		}
	}
	for side := range 2 {
		from := 0
		for _, to := range landing[side][:len(t.words[side])] {
			if to != 0 {
				t.jumps[side][longestPiece+int(to)-from]++
				from = int(to)
			}
		}
	}
}

const jumpSure = float32(0.1)

func (t *trainer) alignAll(ctx context.Context, advance func(pairs int)) (flat.Lists[Link], error) {
	scratch := make([]lattice, parallel.Workers())
	var links flat.Lists[Link]
	links.Items = make([]Link, 0, min(len(t.Words[0].Items), len(t.Words[1].Items)))
	// A batch at a time, so that the links are never held twice.
	const batch = 64 * chunkSize
	for first, n := 0, t.Words[0].Len(); first < n; first += batch {
		size := min(batch, n-first)
		chunks, err := parallel.Map(ctx, size, chunkSize, func(worker, from, to int) (chunk flat.Lists[Link]) {
			for i := first + from; i < first+to; i++ {
				chunk.Items = t.model.appendLinks(chunk.Items, &scratch[worker], t.pair(i))
				chunk.Close()
			}
			return chunk
		})
		if err != nil {
			return flat.Lists[Link]{}, err
		}
		for i := range chunks {
			links.Extend(&chunks[i])
		}
		advance(size)
	}
	return links, nil
}
