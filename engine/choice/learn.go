package choice

import (
	"context"
	"math/rand/v2"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/parallel"
	"motjuste/engine/softmax"
	"motjuste/models"
)

// A Model holds the weights of the ranking. Its zero value ranks by the prior weights.
type Model struct {
	Suggest softmax.Model // for a term that is yet to be translated
	Review  softmax.Model // for one whose translation stands among its target words

	// Alarm is the suspicion from which a translation is questioned, and Hint the risk from
	// which a term is pointed out. Both are set so that the user's own texts stay quiet.
	Alarm, Hint float32
}

// weights returns the fitted weights for a hearing, or the prior ones.
func (m *Model) weights(h *hearing) *softmax.Model {
	switch {
	case m == nil || len(m.Suggest.Linear) == 0:
		return &priorModel
	case h.written != nil:
		return &m.Review
	}
	return &m.Suggest
}

const (
	heldOutWords  = 50_000 // content words in the passages that the weights are fitted on
	passageUnits  = 100    // long enough for a document's own choices to weigh as they do in use
	priorStrength = 30
	hiddenUnits   = 12
	epochs        = 3
	// With fewer examples than this, the hidden layer only learns their noise.
	fewestForHidden = 4000
	// Ambiguous words teach most; of the other terms, one in so many is an example.
	plainTermSample = 5
	// Where a term has this many uses, a link to yet another word is a paraphrase or a slip
	// of the aligner. It does not show that the known translations were wrong, and seldom counts.
	wellKnownUses, paraphraseSample = 20, 8
)

// Learn fits the weights on documents of the memory, each ranked by all the others.
func Learn(ctx context.Context, c *corpus.Corpus, progress models.Progress) (Model, error) {
	const stage = "Weighing the context"
	passages, ordered := evidence.HoldOut(c, heldOutWords, passageUnits), c.Ordered()
	progress.Report(stage, 0, 2)
	sets := make([]*evidence.Set, len(passages))
	parts, err := parallel.Map(ctx, len(passages), 1, func(_, i, _ int) [2][]softmax.Example {
		sets[i] = passages[i]()
		return examples(sets[i], ordered, rand.New(rand.NewPCG(uint64(i), 1)))
	})
	if err != nil {
		return Model{}, err
	}
	progress.Report(stage, 1, 2)
	defer progress.Report(stage, 2, 2)
	fitted, err := parallel.Map(ctx, 2, 1, func(_, kind, _ int) softmax.Model {
		var all []softmax.Example
		for _, part := range parts {
			all = append(all, part[kind]...)
		}
		options := softmax.Options{Prior: prior[:], Strength: priorStrength, Epochs: epochs}
		if len(all) >= fewestForHidden && ordered {
			options.Hidden = hiddenUnits
		}
		m, _ := softmax.Fit(ctx, all, options) // Map reports the context's error
		return m
	})
	if err != nil {
		return Model{}, err
	}
	m := Model{Suggest: fitted[0], Review: fitted[1]}
	return m, m.calibrate(ctx, sets)
}

// examples ranks the terms of a held-out passage: as a translator meets them, and as a reviewer does.
// Where the memory is in no order, its documents teach nothing about earlier choices, and those weights keep their prior.
func examples(set *evidence.Set, ordered bool, random *rand.Rand) (found [2][]softmax.Example) {
	h := hearing{scene: new(scene)}
	for row, r := range set.Draft.Rows {
		for kind := range found {
			horizon := len(set.Draft.Rows)
			switch chance := random.Float32(); {
			case !ordered || kind == 0 && chance < 0.4:
				horizon = 0
			case kind == 0 && chance < 0.9 || chance < 0.3:
				horizon = row
			}
			h.set(set, row, horizon, noWord)
			for i, m := range r.Source().Mentions {
				use := &r.Translation().Uses[i]
				isAmbiguous := m.To-m.From == 1 && set.Corpus.Terms.Rivals(m.Term) != nil
				if use.Words == 0 || !isAmbiguous && (kind == 1 || random.IntN(plainTermSample) > 0) {
					continue
				}
				var written *corpus.Use
				if kind == 1 {
					written = use
				}
				if h.hear(m, written); len(h.tallies) == 0 {
					continue
				}
				right := h.find(use.Key)
				if right < 0 {
					if right = len(h.tallies); h.total() >= wellKnownUses && random.IntN(paraphraseSample) > 0 {
						continue
					}
				}
				h.describe()
				found[kind] = append(found[kind], softmax.Example{Features: slices.Clone(h.features), Right: []int{right}})
			}
		}
	}
	return found
}
