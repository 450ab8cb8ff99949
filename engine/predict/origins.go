package predict

import (
	"cmp"
	"slices"

	"motjuste/engine/text"
	"motjuste/models"
)

// byCaution orders the origins by how much it matters to say them: a phrase with one guessed word is a guess.
var byCaution = []models.Origin{
	models.FromMemory, models.FromSource, models.FromDocument, models.FromGlossary, models.FromDictionary, models.FromSynonym, models.FromGuess,
}

// completion describes a phrase.
func (t *tree) completion(i int) models.Completion {
	c := models.Completion{Edit: models.Edit{Span: t.cursor.span(), Text: t.phrases[i].text}}
	for ; i > 0; i = t.phrases[i].parent {
		p := &t.phrases[i]
		if p.from == nil || t.gained(p) <= 0 {
			continue
		}
		w := &t.words[p.step.word]
		if w.Kind == text.Punctuation && (c.Origin != "" || p.parent > 0) {
			continue
		}
		f, origin := &t.families[w.family], t.origin(w)
		if slices.Index(byCaution, origin) < slices.Index(byCaution, c.Origin) {
			continue
		}
		if c.Origin = origin; f.candidate != nil && origin != models.FromSource {
			c.Term, c.Synonyms, c.Note = f.term.Ranking.Term, f.candidate.Synonyms, f.candidate.Note
		}
	}
	c.Origin = cmp.Or(c.Origin, models.FromMemory)
	return c
}

func (s *scene) origin(w *word) models.Origin {
	switch c := s.families[w.family].candidate; {
	case w.copyable && (w.Kind != text.Word || c == nil && (w.Content || w.count == 0)):
		return models.FromSource
	case c != nil:
		return c.Origin
	case w.count == 0:
		return models.FromDocument
	}
	return models.FromMemory
}

// termCompletions returns the best translation that fits the fragment for each term that is not yet covered. They
// keep a term within reach when it does not come next. The glossary's go first, then those that are soonest due.
func (t *tree) termCompletions() []models.Completion {
	const leastChance = 0.1 // of any but a term's best translation
	type due struct {
		models.Completion
		urgency float32
	}
	var found []due
	c, prefix := t.cursor, fold(t.cursor.text)
	for _, term := range t.terms {
		if !slices.Contains(c.state.covered[term.Mention.From:term.Mention.To], 0) {
			continue
		}
		for i, candidate := range term.Candidates {
			if i > 0 && candidate.Probability < leastChance || len(candidate.Text) <= len(c.text) || compareStart(candidate.Text, prefix) != 0 {
				continue
			}
			item := models.Completion{
				Edit: models.Edit{Span: c.span(), Text: candidate.Text}, Origin: candidate.Origin,
				Term: term.Ranking.Term, Synonyms: candidate.Synonyms, Note: candidate.Note,
			}
			if c.wantsCapital(c.state) {
				item.Text = t.language().Capitalize(item.Text)
			}
			urgency := float32(candidate.Probability) * (0.05 + t.attention(c.state)[term.Mention.From])
			found = append(found, due{item, urgency + float32(bit(candidate.Origin == models.FromGlossary))})
		}
	}
	slices.SortStableFunc(found, func(a, b due) int { return cmp.Compare(b.urgency, a.urgency) })
	list := make([]models.Completion, len(found))
	for i := range found {
		list[i] = found[i].Completion
	}
	return list
}
