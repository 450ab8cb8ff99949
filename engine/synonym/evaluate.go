package synonym

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"motjuste/engine/parallel"
)

// A Case is a term with its synonyms and its right translations.
type Case struct {
	Term                   string
	Synonyms, Translations []string
}

// A Score is a row of the paper's table 1. The first three figures are shares of the cases.
type Score struct {
	Method            Method
	Top1, Top5, Top10 float64
	// MIR is the mean inverse rank: for each case, the sum of 1/rank over its right translations.
	MIR float64
	// Wins and Losses count the cases whose inverse rank is higher and lower than in the row
	// before, and P is the one-sided sign test's chance of as many wins between equal methods.
	Wins, Losses int
	P            float64
}

const deepestRank = 1000 // a translation below it adds next to nothing

// Evaluate scores the paper's methods and then the ranker. A translation counts in any inflection.
func (g *Guesser) Evaluate(ctx context.Context, cases []Case) ([]Score, error) {
	var scores []Score
	var previous []float64
	for _, method := range append(slices.Clone(PaperMethods), Ranker) {
		results, err := parallel.Map(ctx, len(cases), 1, func(_, i, _ int) []int { return g.ranks(cases[i], method) })
		if err != nil {
			return nil, err
		}
		s, inverse, share := Score{Method: method}, make([]float64, len(cases)), 1/float64(len(cases))
		for i, ranks := range results {
			for top, figure := range map[int]*float64{1: &s.Top1, 5: &s.Top5, 10: &s.Top10} {
				if len(ranks) > 0 && ranks[0] <= top {
					*figure += share
				}
			}
			for _, rank := range ranks {
				inverse[i] += 1 / float64(rank)
			}
			s.MIR += inverse[i] * share
			if previous != nil && inverse[i] > previous[i] {
				s.Wins++
			} else if previous != nil && inverse[i] < previous[i] {
				s.Losses++
			}
		}
		s.P = signTest(s.Wins, s.Losses)
		scores, previous = append(scores, s), inverse
	}
	return scores, nil
}

func signTest(wins, losses int) float64 {
	if wins == 0 {
		return 1
	}
	return distuv.Binomial{N: float64(wins + losses), P: 0.5}.CDF(float64(losses))
}

// ranks returns the places of a case's right translations, from 1.
func (g *Guesser) ranks(c Case, method Method) (ranks []int) {
	wanted := map[string]bool{}
	for _, translation := range c.Translations {
		wanted[g.target.key(translation)] = true
	}
	for i, candidate := range g.Lookup(Query{Term: c.Term, Synonyms: append([]string{}, c.Synonyms...), Method: method, Limit: deepestRank}) {
		if key := g.target.key(candidate.Text); wanted[key] {
			ranks, wanted[key] = append(ranks, i+1), false
		}
	}
	return ranks
}

const (
	mostHeldOut  = 300 // words, which measure to about three points
	heldOutEvery = 8   // words at most, since the rest must translate their contexts
)

// HoldOut picks known words that occur in the source text, with a translation in the target text.
// Words that share a translation are each other's synonyms. Learn again with [Guesser.Without] to test on them.
func (g *Guesser) HoldOut() []Case {
	eligible := func(s word) bool { return s < g.source.Common && len(g.Parts.Meanings.Get(s)) > 0 }
	known := 0
	for s := range g.source.Common {
		if eligible(s) {
			known++
		}
	}
	var cases []Case
	for _, set := range g.practiceSets(min(mostHeldOut, known/heldOutEvery), rand.New(rand.NewPCG(2, 2)), eligible) {
		var terms []string
		for _, s := range set {
			terms = append(terms, g.Lexicon.head(g.practiceSense(s)))
		}
		for i, s := range set {
			c := Case{Term: terms[i], Synonyms: slices.Delete(slices.Clone(terms), i, i+1)}
			for _, sense := range g.Lexicon.Senses.Get(s) {
				c.Translations = append(c.Translations, g.Lexicon.translation(sense))
			}
			cases = append(cases, c)
		}
	}
	return cases
}

// Without returns the input less the entries for the cases' terms, in any inflection.
func (g *Guesser) Without(in Input, cases []Case) Input {
	hidden := map[string]bool{}
	for _, c := range cases {
		hidden[g.source.key(c.Term)] = true
	}
	for _, entries := range []*iter.Seq2[string, string]{&in.Dictionary, &in.Lexicon} {
		if all := *entries; all != nil {
			*entries = func(yield func(source, target string) bool) {
				all(func(source, target string) bool { return hidden[g.source.key(source)] || yield(source, target) })
			}
		}
	}
	return in
}
