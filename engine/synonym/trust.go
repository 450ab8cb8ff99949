package synonym

import (
	"slices"
	"strings"

	"motjuste/models"
)

// trust holds, for each kind of suggestion that the ranker does not judge,
// the chance that the right translation is among those of its kind.
type trust struct {
	Lent           [kinships]float64
	Phrase, Calque float64
}

// assumedTrust holds until the lexicon says otherwise. What the user states cannot be measured.
var assumedTrust = trust{Lent: [kinships]float64{stated: 0.85, variant: 0.9, related: 0.5}, Phrase: 0.6, Calque: 0.15}

const (
	trustTrials   = 500 // words of the lexicon
	trustStrength = 10  // of the assumption, in trials
	// A lexicon of single words never confirms a phrase, though phrases are often right.
	leastPhraseTrust = 0.15
)

// learnTrust tries each kind of suggestion on words whose translations are known.
func (g *Guesser) learnTrust() {
	var known []word
	for w := range word(g.Lexicon.Senses.Len()) {
		if len(g.Lexicon.Senses.Get(w)) > 0 {
			known = append(known, w)
		}
	}
	measure := func(assumed float64, suggest func(term string) []models.Candidate) float64 {
		right, trials := assumed*trustStrength, float64(trustStrength)
		for _, w := range spread(known, trustTrials) {
			suggested := suggest(g.Lexicon.head(g.Lexicon.Senses.Get(w)[0]))
			if len(suggested) == 0 {
				continue
			}
			trials++
			keys := g.translationKeys(w)
			if slices.ContainsFunc(ranked(suggested, 3), func(c models.Candidate) bool { return slices.Contains(keys, g.target.key(c.Text)) }) {
				right++
			}
		}
		return right / trials
	}
	g.Trust = assumedTrust
	g.Trust.Calque = measure(g.Trust.Calque, func(term string) []models.Candidate { return g.calque(g.halves(term)) })
	g.Trust.Phrase = max(leastPhraseTrust, measure(g.Trust.Phrase, func(term string) []models.Candidate { return g.phrases(g.halves(term)) }))
	g.Trust.Lent[related] = measure(g.Trust.Lent[related], func(term string) []models.Candidate {
		lent, _ := g.lend(Query{}, slices.DeleteFunc(g.relatives(Query{Term: term}), func(r relative) bool { return r.kinship != related }))
		return lent
	})
}

func (g *Guesser) translationKeys(w word) (keys []string) {
	for _, s := range g.Lexicon.Senses.Get(w) {
		keys = append(keys, g.target.key(g.Lexicon.translation(s)))
	}
	return keys
}

// lend returns the dictionary's translations of synonyms, with probabilities
// that add up to 1, and the chance that one of them is right.
func (g *Guesser) lend(q Query, synonyms []relative) (lent []models.Candidate, chance float64) {
	var total float64
	for _, synonym := range synonyms {
		trust := g.Trust.Lent[synonym.kinship]
		for _, c := range g.Senses(Query{Term: synonym.text, Sentence: q.Sentence, Before: q.Before}) {
			// Squared, so that one sure synonym outweighs several doubtful ones.
			c.Probability *= trust * trust
			c.Origin, c.Synonyms, c.Triggers = models.FromSynonym, []string{synonym.text}, nil
			lent, total, chance = g.merge(lent, c), total+c.Probability, max(chance, trust)
		}
	}
	for i := range lent {
		lent[i].Probability /= total
	}
	return lent, chance
}

// merge adds a candidate to a list, or its probability and synonyms to the one that is an inflection of it.
func (g *Guesser) merge(candidates []models.Candidate, c models.Candidate) []models.Candidate {
	i := g.indexOf(candidates, c.Text)
	if i < 0 {
		return append(candidates, c)
	}
	candidates[i].Probability += c.Probability
	for _, synonym := range c.Synonyms {
		if !slices.Contains(candidates[i].Synonyms, synonym) {
			candidates[i].Synonyms = append(slices.Clip(candidates[i].Synonyms), synonym)
		}
	}
	return candidates
}

// indexOf returns the candidate that is an inflection of a translation, or -1.
func (g *Guesser) indexOf(candidates []models.Candidate, translation string) int {
	key := g.target.key(translation)
	return slices.IndexFunc(candidates, func(c models.Candidate) bool {
		// Stemming is slow, and keeps the first letter.
		return c.Text[0]|0x20 == translation[0]|0x20 && g.target.key(c.Text) == key
	})
}

// blend joins guesses with suggestions of another kind, which are right with some chance.
// The odds of that rise where the guesses agree, and fall as far as they are sure of something else.
func (g *Guesser) blend(guesses, suggested []models.Candidate, chance float64) []models.Candidate {
	if len(suggested) == 0 {
		return guesses
	}
	var agreement, dissent, before, after float64
	agreed := make([]bool, len(guesses))
	for k, c := range suggested {
		before += c.Probability
		if i := g.indexOf(guesses, c.Text); i >= 0 {
			agreed[i], agreement = true, agreement+guesses[i].Probability
			suggested[k].Probability *= 1 + 10*guesses[i].Probability
		}
		after += suggested[k].Probability
	}
	for i, c := range guesses {
		// One word of a suggested phrase does not speak against it.
		if !agreed[i] && c.Probability > dissent && !slices.Contains(strings.Fields(g.target.key(suggested[0].Text)), g.target.key(c.Text)) {
			dissent = c.Probability
		}
	}
	odds := chance / (1 - chance) * (1 - dissent + 3*agreement)
	share := odds / (1 + odds)
	for k := range suggested {
		suggested[k].Probability *= share * before / after
	}
	var rest []models.Candidate
	for i, c := range guesses {
		if c.Probability *= 1 - share*before; agreed[i] {
			suggested[g.indexOf(suggested, c.Text)].Probability += c.Probability
		} else {
			rest = append(rest, c)
		}
	}
	return append(suggested, rest...)
}
