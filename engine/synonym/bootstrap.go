package synonym

import (
	"context"

	"motjuste/engine/parallel"
	"motjuste/engine/softmax"
	"motjuste/models/flat"
)

const leastSelfTaught = 0.3 // probability of a guess that is taken for a translation

// extendTable lets unknown words count as contexts too: a compound is translated as its parts are,
// and the commonest others by a guess. The paper's methods ignore these links, whose p(s|t) is 0.
func (g *Guesser) extendTable(ctx context.Context, guesses int) error {
	guessed, err := g.guessCommonWords(ctx, guesses)
	if err != nil {
		return err
	}
	var table flat.Lists[link]
	for s := range g.source.Content {
		if len(g.Table.Get(s)) == 0 {
			for _, part := range g.Parts.Halves.Get(s) {
				for _, l := range table.Get(part) { // parts are commoner, so they come first
					table.Items = append(table.Items, link{Word: l.Word, Forward: l.Forward})
				}
			}
		}
		if guessed[s].Forward >= leastSelfTaught {
			table.Items = append(table.Items, guessed[s])
		}
		table.Append(g.Table.Get(s)...)
	}
	g.Table = table
	return nil
}

// guessCommonWords returns a link for each source content word, which is zero for most. The ranker is not trained yet.
func (g *Guesser) guessCommonWords(ctx context.Context, n int) ([]link, error) {
	g.TermRanker = softmax.Model{Linear: termPrior[:]}
	var unknown []word
	for s := word(0); s < g.source.Common && g.target.Common > 0 && len(unknown) < n; s++ {
		if len(g.Table.Get(s)) == 0 && len(g.Parts.Halves.Get(s)) == 0 {
			unknown = append(unknown, s)
		}
	}
	if len(unknown) > 0 {
		if err := g.learnSpaces(ctx); err != nil {
			return nil, err
		}
	}
	guessed, probers := make([]link, g.source.Content), perWorker(g.newProber)
	err := parallel.Chunks(ctx, len(unknown), 16, func(worker, from, to int) {
		r := probers[worker]
		for _, s := range unknown[from:to] {
			h := r.hear(r.examine([]subject{g.subject(g.source.spelling(s))}, []word{s}))
			for _, c := range best(g.chancesAlone(h)[0][:len(h.candidates)], 1) {
				guessed[s] = link{Word: h.candidates[c.Word], Forward: c.Weight}
			}
		}
	})
	return guessed, err
}
