package models

// The origins that only completions have.
const (
	FromSource Origin = "source" // copied from the segment's source
	FromMatch  Origin = "match"  // the whole translation of a similar source
)

// A Completion is a way to go on with a translation.
type Completion struct {
	// Edit is of the segment's decoded target. Its span ends at the cursor, and holds the word being typed.
	Edit
	Origin   Origin
	Term     string   // the source words that its first term translates, where that is known
	Synonyms []string // of Term, where they led to the translation
	Note     string   // from the glossary
	Match    *Match   // that it is the rest of, or nil
}
