package predict

import (
	"slices"

	"motjuste/models"
)

// rankTerms asks the one ranking about each term of the source.
func (s *scene) rankTerms(row int) {
	for _, t := range s.ranker.Terms(row) {
		ranking := s.ranker.RankInflections(row, t)
		s.terms = append(s.terms, term{t, ranking, len(ranking.Candidates) > 0 && ranking.Candidates[0].Origin == models.FromGlossary})
	}
	for i := range s.terms {
		t := &s.terms[i]
		if t.Hit != nil {
			s.hits = append(s.hits, *t.Hit)
		}
		for j := t.Mention.From; j < t.Mention.To; j++ {
			s.termAt[j] = t
		}
	}
}

// termFit is the fit of a sure candidate: that of an example with the same word on each side.
const termFit = 4

// quoteTerms adds the terms' candidates. One that comes from outside
// the memory has no example to speak for it, so it is made an example itself.
func (s *scene) quoteTerms() {
	for i := range s.terms {
		t := &s.terms[i]
		for n := range t.Candidates {
			c := &t.Candidates[n]
			chance := float32(c.Probability)
			isExample := c.Origin == models.FromGlossary || c.Count == 0
			line := s.corpus.Read(models.Target, c.Text)
			for k, token := range line.Words {
				w := s.wordOf(token, line.Text, false)
				f := s.words[w].family
				if family := &s.families[f]; (token.Content || len(line.Words) == 1) && (family.candidate == nil || family.candidate.Probability < c.Probability) {
					family.term, family.candidate, family.opensTerm = t, c, k == 0
				}
				for j := t.Mention.From; j < t.Mention.To; j++ {
					if s.pull(f, j, byRanking, chance); isExample {
						s.pull(f, j, byExamples, chance)
						s.pull(f, j, byLexicon, chance)
						s.pull(w, j, byForm, chance)
					}
					s.foreign[j] = s.foreign[j] && c.Origin == models.FromGuess
					if isExample && k == 0 {
						s.pull(w, j, byOpening, chance)
					}
				}
				if isExample {
					s.quote(quote{word: w, anchor: int16(t.Mention.From), place: uint8(min(k, 255)), linked: true, fit: termFit * chance, likeness: chance / 2})
				}
			}
			if isExample {
				s.quotes = append(s.quotes, quote{word: -1})
			}
		}
	}
}

// isBound reports whether the glossary decides how source word j is translated, whatever the examples say.
func (s *scene) isBound(j int) bool { return s.termAt[j] != nil && s.termAt[j].bound }

// favourTerms raises the odds of the glossary's translations, and of the rest of a term once it is begun.
// The weights cannot learn that, since they are fitted on the memory alone.
func (s *scene) favourTerms(st *state, guesses []guess) {
	const glossaryOdds, inTermOdds = 3, 20
	s.followRanking(st, guesses)
	var sum float32
	for i := range guesses {
		g := &guesses[i]
		if g.word != otherWord {
			if f := &s.families[s.words[g.word].family]; s.votes[g.word].inTerm > 0 {
				g.chance += inTermOdds * s.votes[g.word].inTerm
			} else if f.candidate != nil && f.candidate.Origin == models.FromGlossary && f.opensTerm && st.covered[f.term.Mention.From] == 0 {
				g.chance *= glossaryOdds
			}
		}
		sum += g.chance
	}
	for i := range guesses {
		guesses[i].chance /= sum
	}
}

// A translation is held back if the ranking gives it less than this share of the best one's probability.
const rivalShare = 0.2

// followRanking keeps the list in step with the hover. It moves probability from
// the translations that the ranking all but rules out to the term's other ones.
func (s *scene) followRanking(st *state, guesses []guess) {
	var (
		terms         [mostPlaces]*term
		before, after [mostPlaces]float32 // by the first guess of each term
	)
	for i := range guesses[:len(guesses)-1] {
		g := &guesses[i]
		w := &s.words[g.word]
		if f := &s.families[w.family]; f.candidate != nil && w.Content && st.covered[f.term.Mention.From] == 0 {
			terms[i] = f.term
			first := slices.Index(terms[:], f.term)
			before[first] += g.chance
			g.chance *= min(1, float32((f.candidate.Probability+0.001)/(f.term.Candidates[0].Probability+0.001))/rivalShare)
			after[first] += g.chance
		}
	}
	for i, t := range terms {
		if first := slices.Index(terms[:], t); t != nil && after[first] > 0 {
			guesses[i].chance *= before[first] / after[first]
		}
	}
}

// isBanned reports whether a phrase holds a forbidden term, or its last word is a translation that the user has turned down.
func (s *scene) isBanned(phrase string, last *word) bool {
	return s.families[last.family].rejected || s.isForbidden(phrase)
}

func (s *scene) isForbidden(phrase string) bool {
	if s.ranker.Glossary.Empty() {
		return false
	}
	banned, ok := s.banned[phrase]
	if !ok {
		banned = len(s.ranker.Glossary.Misuses(s.hits, s.ranker.Glossary.Tokens(models.Target, phrase))) > 0
		s.banned[phrase] = banned
	}
	return banned
}

// markRejected marks the words that the examples give for a term, and that the user has turned down for it.
func (s *scene) markRejected() {
	for _, p := range s.pulls {
		if t := s.termAt[p.source]; p.reason == byForm && t != nil && s.ranker.Rejected != nil {
			if f := &s.families[s.words[p.target].family]; f.candidate == nil && !f.rejected {
				f.rejected = s.ranker.Rejected(t.Ranking.Term, s.words[p.target].text)
			}
		}
	}
}
