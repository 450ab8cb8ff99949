package synonym

import (
	"cmp"
	"math"
	"slices"

	"github.com/agnivade/levenshtein"
	"gonum.org/v1/gonum/floats"

	"motjuste/models"
)

const (
	dictionaryTrust = 0.9 // that the sense needed is listed at all
	otherHeadword   = 0.1 // the weight of an entry that shares only its stem with the term
	unseenSense     = 0.1 // is added to p(t|s), which is 0 for what the target text lacks
	derivedPower    = 0.7 // of a sense's count in compounds; at 1, no context could choose a rarer one
	contextWeight   = 20  // of a context's cosine, against the log of a sense's prior
	sentenceDecay   = 0.6 // of a word's weight with each sentence back
	sentencesHeard  = 5   // before the term's own; by then the weight is gone
	mostClues       = 150 // bounds the work on a segment of many pages
	leastEffect     = 0.1 // of the context on a probability, for a trigger to be named
)

// Senses returns only what the dictionaries list for a term or its inflections, best first. The target
// text says which are usual, and the query's sentences which fit.
func (g *Guesser) Senses(q Query) []models.Candidate {
	if g == nil {
		return nil
	}
	w := g.source.find(q.Term)
	senses, scores := g.priors(w, q.Term)
	if len(senses) == 0 {
		return nil
	}
	var clues []clue
	if len(senses) > 1 {
		clues = g.clues(q, w, senses)
	}
	for _, c := range clues {
		for i := range scores {
			scores[i] += c.support[i]
		}
	}
	candidates := make([]models.Candidate, len(senses))
	for i, s := range senses {
		candidates[i] = models.Candidate{Text: g.Lexicon.translation(s), Probability: chance(scores, nil, i), Origin: models.FromDictionary}
	}
	top := slices.Index(scores, slices.Max(scores))
	candidates[top].Triggers = triggers(clues, scores, top)
	return ranked(candidates, q.limit())
}

// ranked returns the likeliest candidates in order.
func ranked(candidates []models.Candidate, limit int) []models.Candidate {
	slices.SortStableFunc(candidates, func(a, b models.Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	return candidates[:min(len(candidates), limit)]
}

// mostSenses bounds the work for words like "set".
const mostSenses = 100

// priors returns a word's distinct senses, with the log of each one's weight out of context.
// Most dictionaries list the important ones first, and those recur in the word's compounds and phrases.
func (g *Guesser) priors(w word, term string) (senses []sense, scores []float64) {
	listed := g.Lexicon.listed(w)
	if len(listed) == 0 {
		return nil, nil
	}
	exactly := func(s sense) bool { return g.Lexicon.head(s) == term }
	if !slices.ContainsFunc(listed, exactly) {
		// An inflected form is closest to the headword of its own part of speech and length.
		distance := func(s sense) int {
			head := g.Lexicon.head(s)
			if g.source.isNounLike(head) != g.source.isNounLike(term) {
				return longestTerm
			}
			return levenshtein.ComputeDistance(head, term)
		}
		term = g.Lexicon.head(slices.MinFunc(listed, func(a, b sense) int { return distance(a) - distance(b) }))
	}
	var derived []string
	if len(listed) > 1 {
		derived = g.Lexicon.derived(term)
	}
	for _, isExact := range []bool{true, false} {
		for _, s := range listed {
			repeats := func(other sense) bool {
				return other.Translation == s.Translation || s.Word != noWord && other.Form == s.Form
			}
			if exactly(s) != isExact || len(senses) == mostSenses || slices.ContainsFunc(senses, repeats) {
				continue
			}
			weight := float64(unseenSense+g.usualness(w, s.Word)) / math.Sqrt(float64(len(senses)+1))
			weight *= math.Pow(float64(max(1, holding(derived, g.Lexicon.translation(s)))), derivedPower)
			if !isExact {
				weight *= otherHeadword
			}
			senses, scores = append(senses, s), append(scores, math.Log(weight))
		}
	}
	return senses, scores
}

// usualness returns p(t|s). For a word that the source text lacks, the commoner t is, the higher.
func (g *Guesser) usualness(s, t word) float32 {
	if s >= g.source.Content && t != noWord {
		return float32(g.target.Counts[t]) / float32(g.target.Counts[t]+50)
	}
	for _, l := range g.Table.Get(s) {
		if l.Word == t {
			return l.Forward
		}
	}
	return 0
}

// A clue is a word of a term's context, with what it adds to the score of each sense.
type clue struct {
	trigger models.Trigger
	word    word
	support []float64
}

// clues translates the words around a term, and compares them with each sense's own contexts in the target text.
func (g *Guesser) clues(q Query, term word, senses []sense) []clue {
	if g.target.Common == 0 {
		return nil
	}
	var clues []clue
	var squares float64
	weight := 1.0
	for back, sentence := range q.backwards() {
		words, tokens := g.source.split(sentence)
		for i, w := range words {
			translations := g.translations(w)
			if w == term || len(translations) == 0 || len(clues) == mostClues || slices.ContainsFunc(clues, func(c clue) bool { return c.word == w }) {
				continue
			}
			c := clue{models.Trigger{Text: tokens[i].Form, Sentences: back}, w, make([]float64, len(senses))}
			for _, t := range translations {
				for k, s := range senses {
					c.support[k] += weight * float64(t.Weight*g.association(s.Word, t.Word))
				}
			}
			clues, squares = append(clues, c), squares+weight*weight
		}
		weight *= sentenceDecay
	}
	for _, c := range clues {
		floats.Scale(contextWeight/math.Sqrt(max(1, squares)), c.support)
	}
	return clues
}

// backwards returns the query's sentence, which may be empty, and then those before it.
func (q Query) backwards() []string {
	sentences := append(slices.Clone(q.Before[max(0, len(q.Before)-sentencesHeard):]), q.Sentence)
	slices.Reverse(sentences)
	return sentences
}

// translations returns p(t|s), also for a word that the source text lacks.
func (g *Guesser) translations(s word) (v vector) {
	for _, l := range g.Table.Get(s) {
		if l.Forward > leastLink {
			v = append(v, cell{l.Word, l.Forward})
		}
	}
	if meanings := g.Parts.Meanings.Get(s); s >= g.source.Content {
		for _, t := range meanings {
			v = append(v, cell{t, 1 / float32(len(meanings))})
		}
	}
	return v
}

// association returns the weight of a context in a candidate's vectors.
func (g *Guesser) association(t, context word) (sum float32) {
	for v := inPassage; v <= inWindow && t < g.target.Common; v++ {
		sum += vector(g.Spaces[v].Columns.Get(context)).at(t) / 3
	}
	return sum
}

// chance returns the probability of sense i, leaving out what some clues add unless that is nil.
func chance(scores, without []float64, i int) float64 {
	if without != nil {
		scores = floats.SubTo(make([]float64, len(scores)), scores, without)
	}
	return dictionaryTrust * math.Exp(scores[i]-floats.LogSumExp(scores))
}

// triggers returns the clue that does most for a sense, if all together do enough.
func triggers(clues []clue, scores []float64, sense int) []models.Trigger {
	var strongest models.Trigger
	all, with := make([]float64, len(scores)), chance(scores, nil, sense)
	for _, c := range clues {
		floats.Add(all, c.support)
		if c.trigger.Effect = with - chance(scores, c.support, sense); c.trigger.Effect > strongest.Effect {
			strongest = c.trigger
		}
	}
	if strongest.Effect == 0 || with-chance(scores, all, sense) < leastEffect {
		return nil
	}
	return []models.Trigger{strongest}
}
