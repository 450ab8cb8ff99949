package synonym

import (
	"context"
	"iter"
	"slices"
	"strings"

	"motjuste/engine/parallel"
	"motjuste/engine/text"
	"motjuste/models/flat"
)

// longestTerm is the length in bytes past which an entry is an example sentence.
const longestTerm = 120

// A lexicon holds the known translations: the dictionaries', then the memory's.
type lexicon struct {
	Senses       flat.Lists[sense] // by source word
	Heads        flat.Strings      // source terms as listed
	Translations flat.Strings
	Alphabetical []uint32 // the places in Senses of the dictionaries' senses, sorted by their heads
}

// A sense is one translation of a source term.
type sense struct {
	Head, Translation uint32
	Word              word   // the translation among the target's content words, or noWord
	Form              uint32 // of that word
	Remembered        bool   // it comes from the memory, not from a dictionary
}

// listed returns the senses that a dictionary gives a word.
func (l *lexicon) listed(w word) []sense {
	senses := l.Senses.Get(w)
	if i := slices.IndexFunc(senses, func(s sense) bool { return s.Remembered }); i >= 0 {
		return senses[:i]
	}
	return senses
}

// remembered returns the senses that the memory gives a word, the usual one first.
func (l *lexicon) remembered(w word) []sense { return l.Senses.Get(w)[len(l.listed(w)):] }

func (l *lexicon) head(s sense) string        { return l.Heads.At(int(s.Head)) }
func (l *lexicon) translation(s sense) string { return l.Translations.At(int(s.Translation)) }

func (g *Guesser) readLexicon(ctx context.Context, dictionary, memory iter.Seq2[string, string]) error {
	var heads, translations flat.Vocabulary
	var senses []sense
	for i, entries := range []iter.Seq2[string, string]{dictionary, memory} {
		if entries == nil {
			continue
		}
		for source, target := range entries {
			if source == "" || target == "" || max(len(source), len(target)) > longestTerm {
				continue
			}
			head, _ := heads.Add(source)
			translation, _ := translations.Add(target)
			senses = append(senses, sense{Head: head, Translation: translation, Remembered: i > 0})
		}
	}
	sources, err := g.source.add(ctx, &heads.Strings)
	if err != nil {
		return err
	}
	targets := make([]sense, translations.Len())
	err = parallel.Chunks(ctx, len(targets), 1024, func(_, from, to int) {
		for i := from; i < to; i++ {
			targets[i].Word, targets[i].Form = g.target.onlyContentWord(translations.At(i))
		}
	})
	g.Lexicon = lexicon{Heads: heads.Strings, Translations: translations.Strings}
	g.Lexicon.Senses = flat.Group(g.source.Words.Len(), func(emit func(word, sense)) {
		for _, s := range senses {
			if s.Word, s.Form = targets[s.Translation].Word, targets[s.Translation].Form; sources[s.Head] != noWord {
				emit(sources[s.Head], s)
			}
		}
	})
	g.Lexicon.sort()
	return err
}

// add puts terms into the vocabulary and returns their words: noWord for a term without letters or digits.
func (s side) add(ctx context.Context, terms *flat.Strings) ([]word, error) {
	keys, err := parallel.Map(ctx, terms.Len(), 1024, func(_, from, to int) (keys flat.Strings) {
		for i := from; i < to; i++ {
			keys.Append(s.key(terms.At(i)))
		}
		return keys
	})
	words := make([]word, 0, terms.Len())
	for _, run := range keys {
		for i := range run.Len() {
			w := noWord
			if run.At(i) != "" {
				w, _ = s.Words.Add(run.At(i))
			}
			words = append(words, w)
		}
	}
	return words, err
}

// onlyContentWord returns the content word of a term such as "car" or "to drive", with its form, or else noWord.
func (s side) onlyContentWord(term string) (word, uint32) {
	if first, rest, ok := strings.Cut(term, " "); ok {
		if strings.Contains(rest, " ") || s.language.IsContent(text.Token{Form: first}) {
			return noWord, noWord
		}
		term = rest
	}
	if w := s.find(term); w < s.Content {
		return w, s.Forms.Get(w)[s.findForm(w, term)].Spelling
	}
	return noWord, noWord
}

// An entry is a sense with its source word.
type entry struct {
	word word
	sense
}

// usefulEntries returns the entries whose translation is a word of the target text.
func (g *Guesser) usefulEntries() []entry {
	var entries []entry
	for w := range word(g.Lexicon.Senses.Len()) {
		for _, s := range g.Lexicon.Senses.Get(w) {
			if s.Word != noWord {
				entries = append(entries, entry{w, s})
			}
		}
	}
	return entries
}
