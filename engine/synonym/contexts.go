package synonym

import (
	"context"
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"motjuste/engine/parallel"
	"motjuste/models/flat"
)

// A view is one definition of a word's context. Wide ones tell its subject, narrow ones its role.
type view int

const (
	inPassage view = iota
	inSentence
	inWindow
	toLeft
	toRight
	views
)

const (
	window       = 5    // content words each way
	mostUses     = 1000 // sentences of a word; more hardly change its vector
	mostContexts = 200  // of a vector; the rest are weak and slow
	hubSample    = 256  // source words; enough for a mean and a deviation
	// flattening is the power of a context's frequency (Levy, Goldberg and Dagan, 2015).
	// Their 0.75 gives rare contexts too much weight in texts as short as ours.
	flattening = 0.55
)

// A space holds the candidates' context vectors in one view. Its dimensions are target words.
type space struct {
	Columns flat.Lists[cell]
	// Rarity is -ln P(context) in each side's text, or 0 for a context that one side cannot have.
	Rarity [2][]float32
	// Usual and Spread are the mean and deviation of each candidate's cosine with source words.
	// Some candidates, the hubs, are near to everything.
	Usual, Spread []float32
}

// A counter collects the contexts of one term at a time.
type counter struct {
	*corpus
	sums [views]*tally
	role role
}

func newCounter(c *corpus) *counter {
	n := &counter{corpus: c}
	for v := range views {
		n.sums[v] = newTally(int(c.Content))
	}
	return n
}

// countUses adds the contexts of a phrase in some of the corpus's sentences.
func (n *counter) countUses(phrase []word, sentences []uint32) {
	last := noWord
	for _, s := range spread(sentences, mostUses) {
		sentence := n.Sentences.Get(s)
		at := index(sentence, phrase)
		n.countAround(sentence, at, at+len(phrase))
		if passage := n.PassageOf[s]; passage != last {
			n.countPassage(n.Passages.Get(passage))
			last = passage
		}
	}
}

// countAround adds the contexts of one use, the words [from, to) of a sentence.
func (n *counter) countAround(sentence []word, from, to int) {
	n.role.observe(n.corpus, sentence, from, to)
	var distance int
	count := func(w word, adjacent view) {
		if w >= n.Content {
			return
		}
		n.sums[inSentence].add(w, 1)
		if distance++; distance <= window {
			n.sums[inWindow].add(w, 1/float32(distance))
		}
		if distance == 1 {
			n.sums[adjacent].add(w, 1)
		}
	}
	for _, w := range slices.Backward(sentence[:from]) {
		count(w, toLeft)
	}
	distance = 0
	for _, w := range sentence[to:] {
		count(w, toRight)
	}
}

func (n *counter) countPassage(words []word) {
	for _, w := range words {
		n.sums[inPassage].add(w, passageWeight(words))
	}
}

// passageWeight lets a long passage say less about each of its words than a short one.
func passageWeight(words []word) float32 { return min(1, 10/float32(len(words))) }

// take returns the counts of a view without those of some words.
func (n *counter) take(v view, without []word) vector {
	for _, w := range without {
		if w < n.Content {
			n.sums[v].sums[w] = 0
		}
	}
	return n.sums[v].take()
}

// frequencies returns how often each word is a context, in proportion.
func (c *corpus) frequencies(v view) vector {
	sum := newTally(int(c.Content))
	if v != inPassage {
		for w := range c.Content {
			sum.add(w, float32(c.Counts[w]))
		}
		return sum.take()
	}
	for p := range c.Passages.Len() {
		words := c.Passages.At(p)
		for _, w := range words {
			sum.add(w, passageWeight(words)*float32(len(words)))
		}
	}
	return sum.take()
}

// leastLink is the p(t|s) below which a translation only adds noise to contexts.
const leastLink = 0.02

// translate maps counts of source words to counts of target words.
func (g *Guesser) translate(counts vector, sum *tally) vector {
	for _, s := range counts {
		for _, l := range g.Table.Get(s.Word) {
			if l.Forward > leastLink {
				sum.add(l.Word, s.Weight*l.Forward)
			}
		}
	}
	return sum.take()
}

// associate turns counts into a unit vector of positive pointwise mutual information, in place.
func associate(counts vector, rarity []float32) vector {
	var total float32
	for _, c := range counts {
		if rarity[c.Word] > 0 {
			total += c.Weight
		}
	}
	v := counts[:0]
	for _, c := range counts {
		if rarity[c.Word] > 0 {
			if information := ln(c.Weight/total) + rarity[c.Word]; information > 0 {
				v = append(v, cell{c.Word, information})
			}
		}
	}
	return v.heaviest(mostContexts).unit()
}

// learnSpaces builds the candidates' vectors.
func (g *Guesser) learnSpaces(ctx context.Context) error {
	n := int(g.target.Content)
	for v := range views {
		source := g.translate(g.source.frequencies(v), newTally(n))
		target, reached := g.target.frequencies(v), source.dense(n)
		target = slices.DeleteFunc(target, func(c cell) bool { return reached[c.Word] == 0 })
		g.Spaces[v].Rarity = [2][]float32{rarities(source, n), rarities(target, n)}
	}
	var rows [views][]vector
	for v := range rows {
		rows[v] = make([]vector, g.target.Common)
	}
	counters := perWorker(func() *counter { return newCounter(g.target.corpus) })
	err := parallel.Chunks(ctx, int(g.target.Common), 64, func(worker, from, to int) {
		for t := word(from); t < word(to); t++ {
			counters[worker].countUses([]word{t}, g.target.Uses.Get(t))
			for v := range views {
				rows[v][t] = slices.Clone(associate(counters[worker].take(v, []word{t}), g.Spaces[v].Rarity[1]))
			}
		}
	})
	for v := range views {
		g.Spaces[v].Columns = transpose(rows[v], n)
	}
	g.findHubs()
	return err
}

func perWorker[T any](create func() T) []T {
	all := make([]T, parallel.Workers())
	for i := range all {
		all[i] = create()
	}
	return all
}

// rarities returns -ln P(word) for n words, with P flattened.
func rarities(frequencies vector, n int) []float32 {
	total := 1.0 // keeps the rarity of an only word above 0
	for _, c := range frequencies {
		total += math.Pow(float64(c.Weight), flattening)
	}
	rarity := make([]float32, n)
	for _, c := range frequencies {
		rarity[c.Word] = float32(math.Log(total)) - flattening*ln(c.Weight)
	}
	return rarity
}

// findHubs measures each candidate's cosines with a sample of source words.
func (g *Guesser) findHubs() {
	n := int(g.target.Common)
	if n == 0 {
		return
	}
	for v := range views {
		g.Spaces[v].Usual, g.Spaces[v].Spread = make([]float32, n), make([]float32, n)
	}
	counter, sum, cosines := newCounter(g.source.corpus), newTally(int(g.target.Content)), make([]float32, n)
	sample := min(hubSample, int(g.source.Common))
	for i := range sample {
		s := []word{word(i * int(g.source.Common) / sample)}
		counter.countUses(s, g.source.Uses.Get(s[0]))
		for v := range views {
			space := &g.Spaces[v]
			multiply(cosines, &space.Columns, associate(g.translate(counter.take(v, s), sum), space.Rarity[0]))
			vek32.Add_Inplace(space.Usual, cosines)
			vek32.Add_Inplace(space.Spread, vek32.Mul(cosines, cosines))
		}
	}
	for v := range views {
		space := &g.Spaces[v]
		for t := range n {
			space.Usual[t] /= float32(max(1, sample))
			space.Spread[t] = sqrt(max(0, space.Spread[t]/float32(max(1, sample))-space.Usual[t]*space.Usual[t]))
		}
	}
}
