package synonym

import (
	"context"
	"iter"
	"slices"

	"motjuste/models/flat"
)

// mostSynonyms bounds the time that a guess takes. A thesaurus's later ones are far-fetched.
const mostSynonyms = 8

// A thesaurus holds what is known of the source language's synonyms.
type thesaurus struct {
	Terms  flat.Strings
	Words  []word             // by term
	Sets   flat.Lists[uint32] // of terms
	SetsOf flat.Lists[uint32] // by word, smallest first

	Sharers  flat.Lists[word] // by target word, the source words that the memory usually translates by it
	Variants []uint64         // a hash of a loose spelling in the high half, its word in the low; sorted
}

func (g *Guesser) readThesaurus(ctx context.Context, sets iter.Seq[[]string]) (err error) {
	t := &g.Thesaurus
	var terms flat.Vocabulary
	if sets != nil {
		for set := range sets {
			for _, term := range set {
				if len(term) <= longestTerm {
					id, _ := terms.Add(term)
					t.Sets.Items = append(t.Sets.Items, id)
				}
			}
			t.Sets.Close()
		}
	}
	t.Terms = terms.Strings
	if t.Words, err = g.source.add(ctx, &t.Terms); err != nil {
		return err
	}
	t.SetsOf = flat.Group(g.source.Words.Len(), func(emit func(word, uint32)) {
		for set := range uint32(t.Sets.Len()) {
			for _, term := range t.Sets.Get(set) {
				if t.Words[term] != noWord {
					emit(t.Words[term], set)
				}
			}
		}
	})
	for w := range t.SetsOf.Len() {
		slices.SortStableFunc(t.SetsOf.At(w), func(a, b uint32) int { return len(t.Sets.Get(a)) - len(t.Sets.Get(b)) })
	}
	t.Sharers = flat.Group(int(g.target.Content), func(emit func(word, word)) {
		for s := range word(g.Lexicon.Senses.Len()) {
			if usual := g.usualTranslation(s); usual != noWord {
				emit(usual, s)
			}
		}
	})
	return g.indexVariants(ctx)
}

// usualTranslation returns the word that the memory most often has for a source word, or noWord.
func (g *Guesser) usualTranslation(s word) word {
	if remembered := g.Lexicon.remembered(s); len(remembered) > 0 {
		return remembered[0].Word
	}
	return noWord
}

// A kinship is the reason for taking two terms to be synonyms.
type kinship uint8

const (
	stated  kinship = iota // by the user
	variant                // they are spellings of one word
	related                // by a thesaurus, or by the memory's translations
	kinships
)

// A relative is a synonym of some term.
type relative struct {
	text    string
	word    word
	kinship kinship
}

// Synonyms returns a term's spelling variants, the words that the memory translates as it does
// the term, and its synonyms in the thesauri, as far as anything is known about them.
func (g *Guesser) Synonyms(term string) []string {
	if g == nil {
		return nil
	}
	return texts(g.relatives(Query{Term: term}))
}

func texts(relatives []relative) []string {
	var terms []string
	for _, r := range relatives {
		terms = append(terms, r.text)
	}
	return terms
}

// relatives returns the synonyms to use for a query, the surest first.
func (g *Guesser) relatives(q Query) []relative {
	if q.Synonyms != nil && len(q.Synonyms) == 0 {
		return nil
	}
	w, key := g.source.find(q.Term), g.source.key(q.Term)
	var found []relative
	add := func(r relative) (more bool) {
		same := func(other relative) bool { return other.text == r.text || other.word == r.word && r.word != noWord }
		if (r.word != w || w == noWord) && !slices.ContainsFunc(found, same) && len(found) < mostSynonyms {
			found = append(found, r)
		}
		return len(found) < mostSynonyms
	}
	for _, term := range slices.Concat(q.Synonyms, q.Extra) {
		if other := g.source.key(term); other != key && other != "" && len(term) <= longestTerm {
			add(relative{term, g.source.find(term), stated})
		}
	}
	for _, other := range g.variants(q.Term) {
		add(relative{g.headword(other), other, variant})
	}
	if q.Synonyms == nil {
		for r := range g.related(w) {
			if !add(r) {
				break
			}
		}
	}
	return found
}

// related lists a word's synonyms according to the memory and the thesauri, perhaps more than once.
func (g *Guesser) related(w word) iter.Seq[relative] {
	t := &g.Thesaurus
	return func(yield func(relative) bool) {
		for _, other := range t.Sharers.Get(g.usualTranslation(w)) {
			if !yield(relative{g.headword(other), other, related}) {
				return
			}
		}
		for _, set := range t.SetsOf.Get(w) {
			for _, term := range t.Sets.Get(set) {
				if other := t.Words[term]; g.isAttested(other) && !yield(relative{t.Terms.At(int(term)), other, related}) {
					return
				}
			}
		}
	}
}

// isAttested reports whether a source word has contexts or translations.
func (g *Guesser) isAttested(w word) bool {
	return w < g.source.Content || len(g.Lexicon.Senses.Get(w)) > 0
}

// headword returns the spelling of an attested source word.
func (g *Guesser) headword(w word) string {
	if w < g.source.Content {
		return g.source.spelling(w)
	}
	return g.Lexicon.head(g.Lexicon.Senses.Get(w)[0])
}
