package corpus

import (
	"encoding/binary"

	"motjuste/engine/text"
	"motjuste/models/flat"
)

// Terms is the index from each term to its translations and uses.
// A one-word term's ID is its stem's; those of phrases follow from FirstPhrase.
type Terms struct {
	FirstPhrase ID
	Phrases     flat.Vocabulary // keyed by the bytes of their stems
	Opens       []bool          // by stem: whether a phrase starts with it
	Options     flat.Lists[Option]
	Uses        flat.Lists[Use] // in order of unit; an even sample of each tier where there are very many
}

// An Option is one way in which the memory translates a term, with its inflections grouped.
// A term's established options come first, and each kind is sorted by count.
type Option struct {
	Key   ID // the target stem, or a hash of the stems of several words
	Head  ID // the stem of its main word
	Count uint32
	Words uint16

	Established bool // see [Terms.Rivals]
}

// A Mention is a term in a source line: the words [From, To).
type Mention struct {
	Term     ID
	From, To int
}

// A Use is a translated mention. It carries what is compared most often, so that a scan stays in one array.
type Use struct {
	Unit             uint32
	Key              ID        // of its option
	Form, TargetForm ID        // of the main word on each side
	Around           [4]uint16 // see [Around]
	TargetAround     [2]uint16 // the hashed forms before and after the translation
	From, TargetFrom uint16
	Words            uint8 // of the translation
	Option           uint8 // its option's index among the term's, or Unlisted
	Before           uint8 // units that precede it in its document, up to 255
}

// Unlisted is the Option of a use whose translation the memory does not have.
const Unlisted = 255

// Around returns short hashes of the stems at distances -2, -1, +1 and +2 from a mention.
func Around(words []Word, m Mention) [4]uint16 {
	var around [4]uint16
	for i, at := range [...]int{m.From - 2, m.From - 1, m.To, m.To + 1} {
		if 0 <= at && at < len(words) {
			around[i] = shortHash(words[at], words[at].Stem)
		}
	}
	return around
}

// shortHash is never 0, which stands for a line's edge. All numbers are alike, and so are all codes of a kind.
func shortHash(w Word, id ID) uint16 {
	if w.Kind == text.Number || w.Kind.IsCode() {
		return uint16(w.Kind)
	}
	return max(8, uint16(id*2654435761>>16))
}

// longestPhrase is in tokens, on either side.
const longestPhrase = 5

// AppendMentions appends every term of a source line by its first word, a word before its phrases.
func (c *Corpus) AppendMentions(mentions []Mention, words []Word) []Mention {
	var buffer [4 * longestPhrase]byte
	for i, w := range words {
		if !w.Content {
			continue
		}
		mentions = append(mentions, Mention{w.Stem, i, i + 1})
		if int(w.Stem) >= len(c.Terms.Opens) || !c.Terms.Opens[w.Stem] {
			continue
		}
		for to := range phraseEnds(words, i) {
			if phrase, ok := c.Terms.Phrases.Find(string(phraseKey(buffer[:0], words[i:to]))); ok {
				mentions = append(mentions, Mention{c.Terms.FirstPhrase + unusedStems + phrase, i, to})
			}
		}
	}
	return mentions
}

// unusedStems is room between the IDs of words and of phrases, for stems that only pretrained vectors know.
const unusedStems = 1 << 24

// IsPhrase reports whether a term has several words.
func (t *Terms) IsPhrase(term ID) bool { return Known(term) && term >= t.FirstPhrase+unusedStems }

// row returns a term's index in Options and Uses; it is past their end for a term that has none.
func (t *Terms) row(term ID) uint32 {
	switch {
	case t.IsPhrase(term):
		return term - unusedStems
	case term >= t.FirstPhrase:
		return unknownBit
	}
	return term
}

// OptionsOf returns a term's translations.
func (t *Terms) OptionsOf(term ID) []Option { return t.Options.Get(t.row(term)) }

// UsesOf returns a term's uses.
func (t *Terms) UsesOf(term ID) []Use { return t.Uses.Get(t.row(term)) }

// phraseEnds yields each end of a run of words from i that could be a phrase: it ends
// in a content word, and has only words and hyphens, with never two others in a row.
func phraseEnds(words []Word, i int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for j := i + 1; j < min(len(words), i+longestPhrase-1); j++ {
			if w := words[j]; w.Content {
				if !yield(j + 1) {
					return
				}
			} else if w.Kind != text.Word || !words[j-1].Content {
				return
			}
		}
	}
}

func phraseKey(key []byte, words []Word) []byte {
	for _, w := range words {
		key = binary.LittleEndian.AppendUint32(key, w.Stem)
	}
	return key
}

// KeyOf returns the key of the option that these target words would be.
func KeyOf(words []Word) ID {
	if len(words) == 1 {
		return words[0].Stem
	}
	var buffer [4 * longestPhrase]byte
	return unknown(string(phraseKey(buffer[:0], words)))
}
