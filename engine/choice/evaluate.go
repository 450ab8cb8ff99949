package choice

import (
	"cmp"
	"context"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/parallel"
	"motjuste/engine/trigger"
	"motjuste/models"
)

// A Score counts the cases in which each method ranks the translator's word above its rivals.
// A case is a use of an ambiguous word (see [corpus.Terms.Rivals]) in a held-out document.
type Score struct {
	Cases        int `json:"cases"`
	MostFrequent int `json:"mostFrequent"`
	Paper        int `json:"paper"`   // follow the trigger of highest divergence in the four sentences before
	Alone        int `json:"alone"`   // ours, with the segment on its own
	Cold         int `json:"cold"`    // ours, in the untranslated document
	Working      int `json:"working"` // ours, with the segments before it translated
}

// An ambiguity is a case: which of a term's rivals a mention is translated by.
type ambiguity struct {
	row     int
	mention corpus.Mention
	rivals  []corpus.Option
	use     corpus.Use
}

// ambiguities returns the cases of a translated draft.
func ambiguities(d *evidence.Draft) []ambiguity {
	var cases []ambiguity
	for row, r := range d.Rows {
		for i, m := range r.Source().Mentions {
			use := r.Translation().Uses[i]
			if rivals := d.Corpus.Terms.Rivals(m.Term); m.To-m.From == 1 && len(rivals) > 1 && use.Words > 0 && corpus.IndexOf(rivals, use.Key) >= 0 {
				cases = append(cases, ambiguity{row, m, rivals, use})
			}
		}
	}
	return cases
}

// Evaluate scores the methods on translated documents that the corpus and the model were not learned from.
func Evaluate(ctx context.Context, c *corpus.Corpus, m *Model, documents [][]models.Unit) (Score, error) {
	papers := make([]paperMethod, parallel.Workers())
	scores, err := parallel.Map(ctx, len(documents), 1, func(worker, i, _ int) (score Score) {
		set := evidence.New(c, evidence.NewDraft(c, evidence.Document(documents[i]), nil), nil, nil)
		h := hearing{scene: new(scene)}
		ours := func(set *evidence.Set, row, horizon int, a ambiguity) corpus.ID {
			h.set(set, row, horizon, noWord)
			h.hear(a.mention, nil)
			h.judge(m.weights(&h))
			return slices.MaxFunc(a.rivals, func(a, b corpus.Option) int { return cmp.Compare(h.chance(a.Key), h.chance(b.Key)) }).Key
		}
		for _, a := range ambiguities(set.Draft) {
			count := func(n *int, chosen corpus.ID) {
				if chosen == a.use.Key {
					*n++
				}
			}
			alone := evidence.New(c, evidence.NewDraft(c, evidence.Document(documents[i][a.row:a.row+1]), nil), nil, nil)
			score.Cases++
			count(&score.MostFrequent, a.rivals[0].Key)
			count(&score.Paper, papers[worker].choose(set.Draft, a))
			count(&score.Alone, ours(alone, 0, 0, a))
			count(&score.Cold, ours(set, a.row, 0, a))
			count(&score.Working, ours(set, a.row, a.row, a))
		}
		return score
	})
	var sum Score
	for _, s := range scores {
		sum = Score{sum.Cases + s.Cases, sum.MostFrequent + s.MostFrequent, sum.Paper + s.Paper, sum.Alone + s.Alone, sum.Cold + s.Cold, sum.Working + s.Working}
	}
	return sum, err
}

// chance returns the probability of a translation.
func (h *hearing) chance(key corpus.ID) float32 {
	if o := h.find(key); o >= 0 {
		return h.probabilities[o]
	}
	return 0
}

// A paperMethod chooses as Mascarell, Fishel and Volk (2015) would.
type paperMethod struct {
	finder   trigger.Finder
	triggers map[corpus.ID][]trigger.Trigger
}

func (p *paperMethod) choose(d *evidence.Draft, a ambiguity) corpus.ID {
	if p.triggers == nil {
		p.finder, p.triggers = trigger.Finder{Corpus: d.Corpus, Window: 4}, map[corpus.ID][]trigger.Trigger{}
	}
	term := a.mention.Term
	if _, ok := p.triggers[term]; !ok {
		p.triggers[term] = p.finder.Raw(term)
	}
	sentences := func(row int) []trigger.Sentence { return trigger.Split(d.Corpus, d.Rows[row].Source().Line) }
	present := trigger.Preceding(sentences, a.row, d.Before(a.row), a.mention.From, p.finder.Window)
	options := d.Corpus.Terms.OptionsOf(term)
	for _, t := range p.triggers[term] {
		if _, ok := slices.BinarySearch(present, t.Stem); ok {
			return slices.MaxFunc(a.rivals, func(a, b corpus.Option) int {
				return cmp.Compare(t.With[corpus.IndexOf(options, a.Key)], t.With[corpus.IndexOf(options, b.Key)])
			}).Key
		}
	}
	return a.rivals[0].Key
}
