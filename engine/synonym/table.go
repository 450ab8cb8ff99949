package synonym

import (
	"context"
	"slices"

	"motjuste/engine/parallel"
	"motjuste/models/flat"
)

// A link is a cell of the translation matrix, in the list of a source word s.
type link struct {
	Word              word    // t
	Forward, Backward float32 // p(t|s) and p(s|t)
}

const (
	tableRounds    = 3      // of EM; more change nothing that a guess depends on
	tableTokens    = 100000 // of source text that a round reads
	mostLinks      = 16     // of a source word; a lattice costs their square
	bigramDiscount = 0.75   // the usual value in absolute discounting
)

// learnTable estimates translation probabilities from the lexicon and two unrelated corpora, by
// the EM algorithm of Koehn and Knight (2000). A source sentence's known words are taken to be
// translations, each with p(s|t), of a sequence of target words drawn from a bigram model.
func (g *Guesser) learnTable(ctx context.Context) error {
	g.Table = flat.Lists[link]{}
	for s := range g.source.Content {
		var targets []word
		for _, sense := range g.Lexicon.Senses.Get(s) {
			if sense.Word != noWord {
				targets = append(targets, sense.Word)
			}
		}
		slices.Sort(targets)
		targets = slices.Compact(targets)
		for _, t := range targets[:min(len(targets), mostLinks)] {
			g.Table.Items = append(g.Table.Items, link{Word: t, Forward: 1})
		}
		g.Table.Close()
	}
	g.maximize(func(word) float32 { return 1 })

	bigrams, sentences := g.countBigrams(), g.knownSequences()
	for range tableRounds {
		counts, err := parallel.Map(ctx, sentences.Len(), 2048, func(_, from, to int) []float32 {
			l := lattice{table: &g.Table, bigrams: bigrams, counts: make([]float32, len(g.Table.Items))}
			for i := from; i < to; i++ {
				l.expect(sentences.At(i))
			}
			return l.counts
		})
		if err != nil {
			return err
		}
		g.setForward(bigrams, counts)
		g.maximize(func(s word) float32 { return float32(g.source.Counts[s]) })
	}
	return nil
}

// setForward sets p(t|s) from expected counts. One more use of each word, without
// neighbours, covers the words that the sample missed.
func (g *Guesser) setForward(b *bigrams, counts [][]float32) {
	for s := range g.Table.Len() {
		links := g.Table.At(s)
		var alone, total float32
		for _, l := range links {
			alone += l.Backward * b.unigram[l.Word]
		}
		for i := range links {
			l := &links[i]
			l.Forward = l.Backward * b.unigram[l.Word] / alone
			for _, run := range counts {
				l.Forward += run[g.Table.Start(s)+i]
			}
			total += l.Forward
		}
		for i := range links {
			links[i].Forward /= total
		}
	}
}

// maximize sets p(s|t) in proportion to weight(s) p(t|s).
func (g *Guesser) maximize(weight func(s word) float32) {
	totals := make([]float32, g.target.Content)
	for s := range g.source.Content {
		for i, l := range g.Table.Get(s) {
			g.Table.Get(s)[i].Backward = weight(s) * l.Forward
			totals[l.Word] += weight(s) * l.Forward
		}
	}
	for i, l := range g.Table.Items {
		g.Table.Items[i].Backward /= totals[l.Word]
	}
}

// knownSequences returns a sample of the source sentences, reduced to the words in the table.
func (g *Guesser) knownSequences() (sequences flat.Lists[word]) {
	text := &g.source.Sentences
	for s := 0; s < text.Len(); s += 1 + len(text.Items)/tableTokens {
		for _, w := range text.At(s) {
			if len(g.Table.Get(w)) > 0 {
				sequences.Items = append(sequences.Items, w)
			}
		}
		sequences.Close()
	}
	return sequences
}

// bigrams is a language model of the target words in the table, with absolute discounting.
type bigrams struct {
	unigram []float32
	backOff []float32        // by first word
	seen    flat.Lists[cell] // by first word, sorted by second word
}

func (g *Guesser) countBigrams() *bigrams {
	n, text := int(g.target.Content), &g.target.Sentences
	b := &bigrams{unigram: make([]float32, n), backOff: make([]float32, n)}
	for _, l := range g.Table.Items {
		b.unigram[l.Word] = float32(g.target.Counts[l.Word]) / float32(len(text.Items))
	}
	followers := flat.Group(n, func(emit func(word, word)) {
		for s := range text.Len() {
			previous := noWord
			for _, w := range text.At(s) {
				if int(w) < n && b.unigram[w] > 0 {
					if previous != noWord {
						emit(previous, w)
					}
					previous = w
				}
			}
		}
	})
	sum := newTally(n)
	for first := range n {
		for _, w := range followers.At(first) {
			sum.add(w, 1)
		}
		row, uses := sum.take(), float32(len(followers.At(first))+1)
		slices.SortFunc(row, byWord)
		for i := range row {
			row[i].Weight = (row[i].Weight - bigramDiscount) / uses
		}
		b.backOff[first] = (1 + bigramDiscount*float32(len(row))) / uses
		b.seen.Append(row...)
	}
	return b
}

func (b *bigrams) probability(first, second word) float32 {
	return vector(b.seen.Get(first)).at(second) + b.backOff[first]*b.unigram[second]
}

// A lattice holds the possible translations of a sentence, word by word.
type lattice struct {
	table   *flat.Lists[link]
	bigrams *bigrams
	counts  []float32 // by link

	forward [longestSentence][mostLinks]float32
	step    [longestSentence][mostLinks][mostLinks]float32 // to a link from one of the word before
}

// expect adds each link's posterior to the counts, by the forward-backward algorithm.
func (l *lattice) expect(sentence []word) {
	for i, s := range sentence {
		var total float32
		for j, to := range l.table.Get(s) {
			p := l.bigrams.unigram[to.Word]
			if i > 0 {
				p = 0
				for k, from := range l.table.Get(sentence[i-1]) {
					l.step[i][j][k] = l.forward[i-1][k] * l.bigrams.probability(from.Word, to.Word)
					p += l.step[i][j][k]
				}
				for k := range l.step[i][j] {
					l.step[i][j][k] /= p
				}
			}
			l.forward[i][j] = p * to.Backward
			total += l.forward[i][j]
		}
		for j := range l.table.Get(s) {
			l.forward[i][j] /= total
		}
	}
	// Going back, forward becomes the posterior.
	for i, s := range slices.Backward(sentence) {
		var before [mostLinks]float32
		for j := range l.table.Get(s) {
			l.counts[l.table.Start(int(s))+j] += l.forward[i][j]
			for k := 0; i > 0 && k < len(l.table.Get(sentence[i-1])); k++ {
				before[k] += l.forward[i][j] * l.step[i][j][k]
			}
		}
		if i > 0 {
			l.forward[i-1] = before
		}
	}
}
