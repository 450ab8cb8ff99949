// Package trigger finds the words whose presence in the preceding sentences changes how a
// term is translated, as in Mascarell, Fishel and Volk (2015), "Detecting Document-level
// Context Triggers to Resolve Translation Ambiguity".
//
// It describes a term over the whole memory. Package choice ranks one mention of it.
package trigger

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"motjuste/engine/corpus"
	"motjuste/models"
)

// A Trigger is a word, and how a term is translated after it.
type Trigger struct {
	Stem  corpus.ID
	Score float64
	With  []float64 // the term's uses that follow the word, for each of the term's options

	documents, lastDocument int
}

// Favours returns the index of the option that most often follows the trigger.
func (t Trigger) Favours() int { return floats.MaxIdx(t.With) }

// A Finder looks for triggers in a corpus. It is for one goroutine.
type Finder struct {
	Corpus *corpus.Corpus
	Window int // preceding sentences, from 1 to 4 in the paper

	sentences map[uint32][]Sentence // by unit
}

// Raw returns every word that precedes a term, by the paper's score
// D_KL(P(· | A, W) ‖ P(· | A, −W)), highest first.
func (f *Finder) Raw(term corpus.ID) []Trigger {
	// The paper leaves open what a translation counts that never occurs without the word.
	const unseen = 1e-9
	triggers, all := f.count(term)
	without := make([]float64, len(all))
	for i, t := range triggers {
		for o := range without {
			without[o] = max(all[o]-t.With[o], unseen)
		}
		triggers[i].Score = stat.KullbackLeibler(distribution(t.With), distribution(without))
	}
	return sorted(triggers)
}

// Ranked returns a term's triggers without the paper's weakness, that a word seen once looks perfect.
// Both distributions are smoothed towards the term's usual one, and their divergence is
// weighted by the documents that bear it out and by the word's relatedness to the term.
func (f *Finder) Ranked(term corpus.ID) []Trigger {
	const smoothing, fewestUses = 3, 3
	triggers, all := f.count(term)
	source, usual := &f.Corpus.Sides[models.Source], distribution(all)
	triggers = slices.DeleteFunc(triggers, func(t Trigger) bool {
		return t.Stem == term || floats.Sum(t.With) < fewestUses || !source.IsContent(t.Stem)
	})
	with, without := make([]float64, len(all)), make([]float64, len(all))
	for i, t := range triggers {
		floats.AddScaledTo(with, t.With, smoothing, usual)
		floats.AddScaled(floats.SubTo(without, all, t.With), smoothing, usual)
		related := max(0, float64(f.Corpus.Vectors.Relatedness(term, t.Stem)))
		triggers[i].Score = stat.KullbackLeibler(distribution(with), distribution(without)) * math.Log1p(float64(t.documents)) * (1 + related)
	}
	return sorted(triggers)
}

// count returns the words before a term's uses, and the uses of each option.
func (f *Finder) count(term corpus.ID) (triggers []Trigger, all []float64) {
	c, index := f.Corpus, map[corpus.ID]int{}
	options := c.Terms.OptionsOf(term)
	all = make([]float64, len(options))
	for _, use := range c.Terms.UsesOf(term) {
		o, document := corpus.IndexOf(options, use.Key), c.DocumentOf(use.Unit)
		all[o]++
		for _, stem := range Preceding(f.unit, int(use.Unit), int(use.Before), int(use.From), f.Window) {
			i, ok := index[stem]
			if !ok {
				i, index[stem] = len(triggers), len(triggers)
				triggers = append(triggers, Trigger{Stem: stem, With: make([]float64, len(options)), lastDocument: -1})
			}
			t := &triggers[i]
			if t.With[o]++; t.lastDocument != document {
				t.lastDocument = document
				t.documents++
			}
		}
	}
	return triggers, all
}

func (f *Finder) unit(unit int) []Sentence {
	sentences, ok := f.sentences[uint32(unit)]
	if !ok {
		if f.sentences == nil {
			f.sentences = map[uint32][]Sentence{}
		}
		sentences = Split(f.Corpus, f.Corpus.Line(models.Source, uint32(unit)))
		f.sentences[uint32(unit)] = sentences
	}
	return sentences
}

func distribution(counts []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(counts)), 1/floats.Sum(counts), counts)
}

func sorted(triggers []Trigger) []Trigger {
	slices.SortFunc(triggers, func(a, b Trigger) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Stem, b.Stem)) })
	return triggers
}

// A Distribution is how one document translates a term: a row of the paper's table 1.
type Distribution struct {
	Document int       // in the corpus's Documents
	Counts   []float64 // for each of the term's options
}

// ByDocument returns a term's distribution in each document that uses it.
func ByDocument(c *corpus.Corpus, term corpus.ID) []Distribution {
	var rows []Distribution
	options := c.Terms.OptionsOf(term)
	for _, use := range c.Terms.UsesOf(term) {
		if document := c.DocumentOf(use.Unit); len(rows) == 0 || rows[len(rows)-1].Document != document {
			rows = append(rows, Distribution{document, make([]float64, len(options))})
		}
		rows[len(rows)-1].Counts[corpus.IndexOf(options, use.Key)]++
	}
	return rows
}
