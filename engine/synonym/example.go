package synonym

import "motjuste/models"

const (
	exampleChoices = 40 // sentences of a word that are considered
	idealExample   = 70 // bytes: enough to show the use, and one line of a hover
)

// example returns a sentence of the target text that has a term, if possible in that very form, or nil.
func (s side) example(term string) *models.Example {
	phrase := s.phrase(term)
	var chosen uint32
	at, least := -1, 0
	for _, sentence := range spread(s.sentencesWith(phrase), exampleChoices) {
		i, length := index(s.Sentences.Get(sentence), phrase), len(s.Texts.At(int(sentence)))
		cost := max(length-idealExample, idealExample-length)
		if s.written(sentence, i, i+len(phrase)) != term {
			cost += longestExample
		}
		if length > 0 && (at < 0 || cost < least) {
			chosen, at, least = sentence, i, cost
		}
	}
	if at < 0 {
		return nil
	}
	return s.quote(chosen, at, at+len(phrase))
}

// quote returns a sentence with its tokens [from, to) marked, or nil if it was too long to keep.
func (s side) quote(sentence uint32, from, to int) *models.Example {
	written := s.Texts.At(int(sentence))
	tokens := s.language.Tokens(written)
	if to > len(tokens) {
		return nil
	}
	return &models.Example{Target: written, TargetSpan: models.Span{Start: tokens[from].Span.Start, End: tokens[to-1].Span.End}}
}
