package choice

import "motjuste/models"

// joinInflections gives the likeliest of several inflections the probability and count of all, and leaves
// the others with none. Stemmers keep some apart, like numéro and numéros, which would then split their vote.
// There is one candidate for each tally.
func (h *hearing) joinInflections(candidates []models.Candidate) {
	language := h.Corpus.Languages[models.Target]
	spellings := make([]string, len(candidates))
	for o, c := range candidates {
		spellings[o] = language.Fold(c.Text)
	}
	for o := range candidates {
		likeliest := o
		for other, t := range h.tallies {
			if t.tier == h.tallies[o].tier && t.words == h.tallies[o].words && candidates[other].Count > 0 &&
				h.probabilities[other] >= h.probabilities[likeliest] && language.Inflects(spellings[o], spellings[other]) {
				likeliest = other
			}
		}
		if from, to := &candidates[o], &candidates[likeliest]; from != to {
			to.Probability, to.Count, to.Usual = to.Probability+from.Probability, to.Count+from.Count, to.Usual || from.Usual
			*from = models.Candidate{}
		}
	}
}
