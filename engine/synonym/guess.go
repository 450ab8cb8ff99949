package synonym

import (
	"slices"

	"motjuste/engine/text"
	"motjuste/models"
)

const (
	mostSubjects = 5    // a term and its synonyms whose contexts are compared; each costs the same
	leastQuoted  = 0.05 // probability of a candidate that gets an example
)

// guess returns everything that can be said of a term that no dictionary lists.
func (g *Guesser) guess(q Query, synonyms []relative) []models.Candidate {
	unlisted := slices.DeleteFunc(slices.Clone(synonyms), func(r relative) bool { return len(g.Lexicon.listed(r.word)) > 0 })
	candidates := g.rankWords(q, unlisted[:min(len(unlisted), mostSubjects-1)])
	first, last := g.halves(q.Term)
	if phrases := g.phrases(first, last); len(phrases) > 0 {
		candidates = g.blend(candidates, phrases, g.Trust.Phrase)
	} else {
		candidates = g.blend(candidates, g.calque(first, last), g.Trust.Calque)
	}
	lent, chance := g.lend(q, synonyms)
	candidates = ranked(g.blend(candidates, lent, chance), q.limit())
	for i, c := range candidates {
		if c.Example == nil && (i == 0 || c.Probability >= leastQuoted) {
			candidates[i].Example = g.target.example(c.Text)
		}
	}
	return candidates
}

// rankWords ranks the words of the target text as translations of a term and its synonyms.
func (g *Guesser) rankWords(q Query, synonyms []relative) []models.Candidate {
	if g.target.Common == 0 {
		return nil
	}
	subjects, hidden := []subject{g.subject(q.Term)}, []word{g.source.find(q.Term)}
	subjects[0].atHand = g.useAtHand(q, subjects[0])
	for _, synonym := range synonyms {
		subjects, hidden = append(subjects, g.subject(synonym.text)), append(hidden, synonym.word)
	}
	r := g.probers.Get().(*prober)
	defer g.probers.Put(r)
	probes := r.examine(subjects, hidden)
	hearing := r.hear(probes)
	chances := g.chancesAlone(hearing)
	joint := chances[0]
	if len(probes) > 1 {
		joint = g.SetRanker.Probabilities(nil, g.describeSet(hearing, chances, 0))
	}
	var candidates []models.Candidate
	for _, c := range best(joint[:len(hearing.candidates)], max(q.limit(), defaultLimit)) {
		candidates = append(candidates, models.Candidate{
			Text:        g.target.Spellings.At(int(r.bestForm(hearing.candidates[c.Word], probes).Spelling)),
			Probability: float64(c.Weight) * g.assurance(), Origin: models.FromGuess, Synonyms: texts(synonyms),
		})
	}
	return candidates
}

// assurance discounts the ranker's probabilities. It is too sure of itself even
// on held-out words, and the less it has practised, the less they can be relied on.
func (g *Guesser) assurance() float64 { return 0.93 - 0.2*100/float64(100+g.Practiced) }

func (g *Guesser) subject(term string) subject {
	phrase := g.source.phrase(term)
	return subject{text: term, phrase: phrase, sentences: g.source.sentencesWith(phrase), edits: &g.Speller.Edits}
}

// useAtHand returns the use of a term in the query's sentence, or nil if there is none or the corpus has it.
func (g *Guesser) useAtHand(q Query, term subject) *use {
	language := g.source.language
	for _, span := range language.Sentences(q.Sentence) {
		words, tokens := g.source.split(span.In(q.Sentence))
		u := &use{sentence: words}
		if u.from, u.to = locate(language, tokens, q.Term); u.from == u.to {
			continue
		}
		if slices.ContainsFunc(term.sentences, func(s uint32) bool { return slices.Equal(g.source.Sentences.Get(s), words) }) {
			return nil
		}
		for _, sentence := range q.backwards() {
			words, _ := g.source.split(sentence)
			u.passage = append(u.passage, words...)
		}
		slices.Sort(u.passage)
		u.passage = slices.DeleteFunc(slices.Compact(u.passage), func(w word) bool { return w >= g.source.Content })
		return u
	}
	return nil
}

// locate returns the tokens [from, to) that are a term in any inflection, or an empty range.
func locate(language *text.Language, tokens []text.Token, term string) (from, to int) {
	wanted := language.Tokens(term)
	for from := 0; len(wanted) > 0 && from+len(wanted) <= len(tokens); from++ {
		if slices.EqualFunc(tokens[from:from+len(wanted)], wanted, func(a, b text.Token) bool { return language.Stem(a) == language.Stem(b) }) {
			return from, from + len(wanted)
		}
	}
	return 0, 0
}
