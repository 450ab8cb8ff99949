package engine

import (
	"context"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// Wordings counts how the document's finished segments translate the ambiguous words.
// Inflections are counted together, under a spelling that is the same for every document of the pair.
func (s *Snapshot) Wordings(ctx context.Context) ([]models.Wording, error) {
	type choice struct{ term, translation corpus.ID }
	rows, terms := s.Evidence.Draft.Rows, &s.Corpus.Terms
	choices, err := parallel.Map(ctx, len(rows), 128, func(_, from, to int) (choices []choice) {
		for _, row := range rows[from:to] {
			if !row.Segment.Learnable() {
				continue
			}
			for n, m := range row.Source().Mentions {
				use := row.Translation().Uses[n]
				if use.Words > 0 && !terms.IsPhrase(m.Term) && corpus.IndexOf(terms.Rivals(m.Term), use.Key) >= 0 {
					choices = append(choices, choice{m.Term, use.Key})
				}
			}
		}
		return choices
	})
	var wordings []models.Wording
	indexes := map[choice]int{}
	for _, c := range slices.Concat(choices...) {
		if _, ok := indexes[c]; !ok {
			indexes[c] = len(wordings)
			wordings = append(wordings, models.Wording{Term: s.commonestForm(models.Source, c.term), Translation: s.spellOption(c.term, c.translation)})
		}
		wordings[indexes[c]].Count++
	}
	return wordings, err
}

func (s *Snapshot) commonestForm(side models.Side, stem corpus.ID) string {
	words := &s.Corpus.Sides[side]
	return words.FormNames.At(int(words.Stems[stem].Form))
}

// spellOption returns one of a term's translations: a word in its commonest form, several as the memory first has them.
func (s *Snapshot) spellOption(term, key corpus.ID) string {
	options, uses := s.Corpus.Terms.OptionsOf(term), s.Corpus.Terms.UsesOf(term)
	option, first := options[corpus.IndexOf(options, key)], slices.IndexFunc(uses, func(u corpus.Use) bool { return u.Key == key })
	if option.Words == 1 || first < 0 {
		return s.commonestForm(models.Target, option.Head)
	}
	use := uses[first]
	return s.Corpus.Plain(models.Target, s.Corpus.Line(models.Target, use.Unit), int(use.TargetFrom), int(use.TargetFrom)+int(use.Words))
}
