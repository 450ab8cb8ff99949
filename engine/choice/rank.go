package choice

import (
	"cmp"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/synonym"
	"motjuste/models"
)

const (
	shortList = 8
	// A term with fewer uses than this borrows from its synonyms.
	rareUses       = 3
	mostSynonyms   = 4
	synonymTrust   = 0.6 // that a synonym's translation also serves the term
	lowerTierTrust = 0.5 // that a lower tier has the translation which the higher ones lack
	glossaryTrust  = 0.9 // that the glossary's translation is the one to use
)

// rank is the one ranking.
func (r *Ranker) rank(segment int, term Term, q Query, explain bool) models.Ranking {
	h := r.open(segment)
	defer h.close()
	source := h.Draft.Rows[segment].Source()
	ranking := models.Ranking{Span: term.Span, Term: h.Corpus.Plain(models.Source, source.Line, term.Mention.From, term.Mention.To)}
	if q.Method != synonym.Ranker {
		ranking.Candidates = r.Guesser.Lookup(r.question(h.scene, term, q))
		return finished(ranking)
	}
	b := ballot{target: h.Corpus.Languages[models.Target], open: 1, ceiling: 1}
	uses, doubt := 0, 0.0
	if term.indexed {
		b.candidates = r.remembered(h, term.Mention, explain)
		if term.Hit == nil && !q.keepInflections { // a glossary may tell them apart
			h.joinInflections(b.candidates)
		}
		b.open, b.ceiling = float64(h.probabilities[len(h.tallies)]), h.holdTiers(b.candidates)
		b.candidates = slices.DeleteFunc(b.candidates, func(c models.Candidate) bool { return c.Text == "" })
		for _, c := range b.candidates {
			uses += c.Count
		}
		b.add(h.lowerTiers(), lowerTierTrust)
		doubt = h.publicDoubt()
	}
	if uses < enoughUses || doubt > 0 || explain {
		r.consult(h, &b, term, q, uses, doubt)
	}
	if term.Hit != nil {
		b.bind(*term.Hit)
	}
	ranking.Candidates = slices.DeleteFunc(b.candidates, func(c models.Candidate) bool {
		isPoor := (c.Origin == models.FromGuess || c.Origin == models.FromSynonym) && c.Probability < synonym.WorthShowing
		return isPoor && !q.keepPoor || r.Rejected != nil && c.Origin != models.FromGlossary && r.Rejected(ranking.Term, c.Text)
	})
	slices.SortStableFunc(ranking.Candidates, func(a, b models.Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	ranking.Candidates = ranking.Candidates[:min(len(ranking.Candidates), cmp.Or(q.Limit, shortList))]
	return finished(ranking)
}

// finished gives the lists that JSON would write as null a length of 0.
func finished(ranking models.Ranking) models.Ranking {
	for i := range ranking.Candidates {
		if c := &ranking.Candidates[i]; c.Triggers == nil {
			c.Triggers = []models.Trigger{}
		}
	}
	return ranking
}

// remembered returns the memory's candidates for a mention, one for each tally.
func (r *Ranker) remembered(h *hearing, m corpus.Mention, explain bool) []models.Candidate {
	h.hear(m, nil)
	h.judge(r.Model.weights(h))
	candidates := make([]models.Candidate, len(h.tallies))
	for o, w := range h.witnesses() {
		t := &h.tallies[o]
		candidates[o] = models.Candidate{
			Text: h.spell(w), Probability: float64(h.probabilities[o]), Origin: models.FromMemory,
			Count: h.timesUsed(t), Usual: o == h.usual(),
		}
		if t.ownUses == t.uses {
			candidates[o].Origin = models.FromDocument
		}
		if explain && (h.probabilities[o] >= 0.05 || o == h.best()) {
			candidates[o].Example = h.example(w)
		}
	}
	if explain {
		for o, triggers := range r.reasons(h, suspectsInHover) {
			candidates[o].Triggers = triggers
		}
	}
	return candidates
}

// holdTiers keeps a lower tier from outvoting a higher one, and returns the highest tier's best probability.
func (h *hearing) holdTiers(candidates []models.Candidate) float64 {
	if len(candidates) == 0 {
		return 1
	}
	highest := slices.MinFunc(h.tallies, func(a, b tally) int { return cmp.Compare(a.tier, b.tier) }).tier
	var ceiling float64
	for o, t := range h.tallies {
		if t.tier == highest {
			ceiling = max(ceiling, candidates[o].Probability)
		}
	}
	for o, t := range h.tallies {
		if t.tier > highest {
			candidates[o].Probability = min(candidates[o].Probability, 0.99*ceiling)
		}
	}
	return ceiling
}

// publicDoubt returns the chance that the uses mislead, if all are public. Such a memory is on other
// subjects, and where it lacks the mention's form it may have only a look-alike: schon for schön.
func (h *hearing) publicDoubt() float64 {
	const most, halvingUses = 0.9, 10
	var ofForm float32
	for i := range h.tallies {
		if h.tallies[i].tier != models.Public {
			return 0
		}
		ofForm += h.tallies[i].votes[sameForm]
	}
	return most * halvingUses / float64(halvingUses+ofForm)
}

// lowerTiers returns the translations that only the unheard tiers have, by their share there.
func (h *hearing) lowerTiers() []models.Candidate {
	var candidates []models.Candidate
	var keys []corpus.ID
	total := 0
	for _, run := range h.unheard {
		total += len(run.Uses)
	}
	for _, run := range h.unheard {
		for _, u := range run.Uses {
			if h.find(u.Key) >= 0 {
				continue
			}
			i := slices.Index(keys, u.Key)
			if i < 0 {
				i, keys = len(keys), append(keys, u.Key)
				candidates = append(candidates, models.Candidate{Text: h.spell(witness{run, u}), Origin: models.FromMemory})
			}
			candidates[i].Count++
			candidates[i].Probability += 1 / float64(total)
		}
	}
	return candidates
}

// question puts a term to the dictionaries and the guesser.
func (r *Ranker) question(s *scene, term Term, q Query) synonym.Query {
	source := s.Draft.Rows[s.row].Source()
	question := synonym.Query{Term: term.Span.In(source.Text), Synonyms: q.Synonyms, Method: q.Method, Limit: q.Limit}
	if len(source.Words) > term.Mention.To-term.Mention.From {
		question.Sentence = source.Text
	}
	for row := s.row - min(unitsBefore, s.Draft.Before(s.row)); row < s.row; row++ {
		question.Before = append(question.Before, s.Draft.Rows[row].Segment.Source.Text)
	}
	if r.Synonyms != nil && q.Synonyms == nil {
		question.Extra = r.Synonyms(question.Term)
	}
	if term.Hit != nil && q.Synonyms == nil {
		for _, entry := range term.Hit.Entries {
			for _, t := range entry.Terms[models.Source] {
				question.Extra = append(question.Extra, t.Text)
			}
		}
	}
	return question
}

// consult adds what dictionaries list and, for a rare term, what its synonyms and its contexts suggest.
// Doubt is the share of the memory's probabilities that a dictionary's entry takes over.
func (r *Ranker) consult(h *hearing, b *ballot, term Term, q Query, uses int, doubt float64) {
	question := r.question(h.scene, term, q)
	senses := r.Guesser.Senses(question)
	for i := range senses {
		senses[i].Triggers = h.locate(senses[i].Triggers)
	}
	if len(senses) > 0 && doubt > 0 {
		b.reopen(doubt)
	}
	b.add(senses, 1)
	if uses >= rareUses || len(senses) > 0 {
		return
	}
	synonyms := q.Synonyms
	if synonyms == nil {
		synonyms = slices.Concat(question.Extra, r.Guesser.Synonyms(question.Term))
	}
	b.add(r.borrowed(h, term, synonyms), synonymTrust)
	if uses == 0 && term.Hit == nil {
		b.add(r.Guesser.Lookup(question), 1)
	}
}

// borrowed ranks a term's synonyms as if they stood in its place.
func (r *Ranker) borrowed(h *hearing, term Term, synonyms []string) []models.Candidate {
	var candidates []models.Candidate
	lenders := 0
	for _, word := range synonyms {
		lender, ok := h.Corpus.TermOf(word)
		if !ok || lenders == mostSynonyms || term.indexed && lender == term.Mention.Term {
			continue
		}
		m := term.Mention
		m.Term = lender
		lent := r.remembered(h, m, false)
		for i := range lent {
			lent[i].Origin, lent[i].Synonyms, lent[i].Usual, lent[i].Count = models.FromSynonym, []string{word}, false, 0
		}
		if candidates = append(candidates, lent...); len(lent) > 0 {
			lenders++
		}
	}
	for i := range candidates {
		candidates[i].Probability /= float64(lenders)
	}
	return candidates
}
