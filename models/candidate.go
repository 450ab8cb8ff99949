package models

// A Ranking is a term's candidate translations, best first.
type Ranking struct {
	Term       string      `json:"term"`
	Span       Span        `json:"-"` // of the term in its segment's source
	Candidates []Candidate `json:"candidates"`
	Phrase     *Ranking    `json:"phrase,omitempty"` // of a longer term that this one is part of
}

// A Candidate is one translation of a term, with the reasons for it.
type Candidate struct {
	Text        string  `json:"text"`
	Probability float64 `json:"probability"`
	Origin      Origin  `json:"origin"`
	Count       int     `json:"count,omitzero"` // uses in the memory
	Usual       bool    `json:"usual,omitzero"` // the most frequent one, whatever the context

	Triggers []Trigger `json:"triggers"`
	Synonyms []string  `json:"synonyms,omitempty"` // whose evidence was combined with the term's own
	Note     string    `json:"note,omitempty"`     // from the glossary
	Example  *Example  `json:"example,omitempty"`
}

// Origin names the kind of evidence that a candidate mainly rests on.
type Origin string

// The origins.
const (
	FromGlossary   Origin = "glossary"
	FromMemory     Origin = "memory"
	FromDocument   Origin = "document"
	FromDictionary Origin = "dictionary"
	FromSynonym    Origin = "synonym" // a known translation of a synonym
	FromGuess      Origin = "guess"
)

// A Trigger is a word of the context that speaks for a candidate.
type Trigger struct {
	Text        string  `json:"text"`
	Place       Place   `json:"-"`
	Sentences   int     `json:"sentencesBack"`         // 0 in the term's own sentence, negative after it
	InNotes     bool    `json:"inNotes,omitzero"`      // it is in the segment's context or notes
	Translation string  `json:"translation,omitempty"` // how the translator rendered it there
	Effect      float64 `json:"effect"`                // the probability that the candidate loses without it
}

// An Example is a real use of a translation. One from a monolingual corpus has no source.
type Example struct {
	Source     string `json:"source,omitempty"`
	Target     string `json:"target"`
	SourceSpan Span   `json:"-"`
	TargetSpan Span   `json:"-"`
	Path       string `json:"origin,omitempty"`
	Line       int    `json:"line,omitzero"`
}
