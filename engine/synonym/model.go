// Package synonym translates terms that the memory does not know.
//
// A term that a dictionary lists gets its senses, ranked by the text around it. Any other
// term gets the translations that its synonyms lend it, and guesses: words of the target
// corpus that are used as the term and its synonyms are used in the source corpus.
//
// The context vectors and their combination follow Andrade, Tsuchida, Onishi and Ishikawa,
// "Translation Acquisition Using Synonym Sets" (2013), whose five methods are available by
// name. By default a ranker weighs that signal with spelling, word parts and frequency. It
// is trained by guessing words of the user's own dictionary with their entries left out.
package synonym

import (
	"motjuste/engine/softmax"
	"motjuste/models/flat"
)

// A Model is everything that [Learn] finds out. It is flat, so it can be stored in a model file.
type Model struct {
	Languages flat.Strings // codes, by side
	Corpora   [2]corpus
	Lexicon   lexicon
	Thesaurus thesaurus
	Table     flat.Lists[link] // by source content word

	// What the rankers' features are made from. A candidate is a common word of the target text.
	Spaces  [views]space
	Speller speller
	Parts   parts
	Endings endings
	Trust   trust
	Roles   roles
	Traits  []traits // by candidate

	TermRanker, SetRanker softmax.Model
	FormRankers           [2]softmax.Model // by [probe.kind]
	Practiced             uint32           // words that they were trained on
}

// A word is the number of a stem in one side's vocabulary, or of a term of several stems.
type word = uint32

// noWord stands for a term that is not in the vocabulary.
const noWord = ^word(0)
