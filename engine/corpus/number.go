package corpus

import (
	"context"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"motjuste/engine/parallel"
	"motjuste/engine/text"
	"motjuste/models"
	"motjuste/models/flat"
)

const (
	chunkUnits = 2048            // that one worker takes at a time
	roundUnits = 16 * chunkUnits // whose results are held before they are merged
)

// inRounds runs work on chunks of n units on all cores, and merges the results in order.
func inRounds[T any](ctx context.Context, n int, work func(from, to int) T, merge func(T), report func(done int)) error {
	for first := 0; first < n; first += roundUnits {
		size := min(roundUnits, n-first)
		results, err := parallel.Map(ctx, size, chunkUnits, func(_, from, to int) T { return work(first+from, first+to) })
		if err != nil {
			return err
		}
		for _, result := range results {
			merge(result)
		}
		report(first + size)
	}
	return nil
}

// number splits both sides into words, and numbers their forms and stems.
func (m *Model) number(ctx context.Context, progress models.Progress) error {
	for i := range m.Sides {
		side, language := &m.Sides[i], text.For(m.Codes.At(i))
		if language.ByCharacter() {
			side.Groups.Append(language.LearnGroups(side.Text.Len(), side.Text.At)...)
			language = language.WithGroups(side.Groups.All())
		}
		var tokens []text.Token // the first of each form
		err := inRounds(ctx, len(m.Units),
			func(from, to int) *chunk { return split(language, &side.Text, from, to) },
			func(c *chunk) { tokens = side.merge(c, tokens) },
			func(done int) { progress.Report("Splitting words", i*len(m.Units)+done, 2*len(m.Units)) })
		if err != nil {
			return err
		}
		if err := side.stem(ctx, language, tokens); err != nil {
			return err
		}
		side.count(language)
	}
	return nil
}

// A chunk is a run of units, with its forms numbered on their own.
type chunk struct {
	words  flat.Lists[ID]
	tokens []text.Token
}

func split(language *text.Language, texts *flat.Strings, from, to int) *chunk {
	var (
		c      chunk
		forms  flat.Vocabulary
		tokens []text.Token
	)
	for unit := from; unit < to; unit++ {
		tokens = language.AppendTokens(tokens[:0], texts.At(unit))
		for _, t := range tokens[:min(len(tokens), MostWords)] {
			form, isNew := forms.Add(t.Form)
			if isNew {
				c.tokens = append(c.tokens, t)
			}
			c.words.Items = append(c.words.Items, form)
		}
		c.words.Close()
	}
	return &c
}

func (s *Side) merge(c *chunk, tokens []text.Token) []text.Token {
	ids := make([]ID, len(c.tokens))
	for i, t := range c.tokens {
		var isNew bool
		if ids[i], isNew = s.FormNames.Add(t.Form); isNew {
			tokens = append(tokens, t)
		}
	}
	for i, form := range c.words.Items {
		c.words.Items[i] = ids[form]
	}
	s.Words.Extend(&c.words)
	return tokens
}

func (s *Side) stem(ctx context.Context, language *text.Language, tokens []text.Token) error {
	var words []string
	for _, t := range tokens {
		if t.Kind == text.Word {
			words = append(words, t.Form)
		}
	}
	endings := language.LearnEndings(words)
	s.Endings.Append(endings...)
	language = language.WithEndings(endings)

	s.Forms = make([]Form, len(tokens))
	stems := make([]string, len(tokens))
	err := parallel.Chunks(ctx, len(tokens), chunkUnits, func(_, from, to int) {
		for i := from; i < to; i++ {
			stems[i] = language.Stem(tokens[i])
			s.Forms[i] = Form{Plain: ID(i), Kind: tokens[i].Kind, Content: language.IsContent(tokens[i])}
		}
	})
	for i, stem := range stems {
		s.Forms[i].Stem, _ = s.StemNames.Add(stem)
	}
	return err
}

// count fills in what follows from how often, and where, each form occurs.
func (s *Side) count(language *text.Language) {
	s.Stems = make([]Stem, s.StemNames.Len())
	inside := make([]uint32, len(s.Forms)) // occurrences after a word, where a capital is the form's own
	lastUnit := make([]int32, len(s.Stems))
	for unit := range s.Words.Len() {
		afterWord := false
		for _, id := range s.Words.At(unit) {
			form := &s.Forms[id]
			form.Count++
			if afterWord {
				inside[id]++
			}
			afterWord = form.Kind == text.Word
			if form.Content && lastUnit[form.Stem] != int32(unit+1) {
				lastUnit[form.Stem] = int32(unit + 1)
				s.Stems[form.Stem].Units++
			}
		}
	}
	plainCounts := make([]uint32, len(s.Forms))
	for id := range s.Forms {
		form := &s.Forms[id]
		form.Plain = s.plain(language, ID(id), inside)
		plainCounts[form.Plain] += form.Count
		form.Content = form.Content && (language.KnowsFunctionWords() || !s.seemsFunctionWord(form.Stem))
	}
	best := make([]uint32, len(s.Stems))
	for id, count := range plainCounts {
		if stem := s.Forms[id].Stem; count > best[stem] {
			best[stem], s.Stems[stem].Form = count, ID(id)
		}
	}
}

// plain returns the lower-case form of a capitalised one, if that is how it is written inside a sentence.
func (s *Side) plain(language *text.Language, id ID, inside []uint32) ID {
	name := s.FormNames.At(int(id))
	if s.Forms[id].Kind != text.Word || !text.IsCapitalized(name) {
		return id
	}
	lower, ok := s.FormNames.Find(language.Lower(name))
	switch {
	case !ok:
		return id
	case language.CapitalNouns && inside[id] > 0 && strings.ToUpper(name) != name:
		if 10*inside[id] > inside[lower] { // a noun, beside the verb or adjective of the same spelling
			return id
		}
	case inside[id] > inside[lower]:
		return id
	}
	return lower
}

// seemsFunctionWord is for languages with no list: such a word is short, and the longer it is, the more units it must be in.
func (s *Side) seemsFunctionWord(stem ID) bool {
	const longest, sharePerLetter, fewestUnits = 3, 0.02, 20
	units := s.Stems[stem].Units
	if units < fewestUnits {
		return false
	}
	letters := utf8.RuneCountInString(norm.NFD.String(text.Unaccent(s.StemNames.At(int(stem))))) // a Hangul syllable is two or three
	return letters <= longest && float64(units) > sharePerLetter*float64(letters*s.Words.Len())
}
