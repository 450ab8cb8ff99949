package models

// A Match is a translation in the memory of a source like the one in hand.
type Match struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Score  int    `json:"score"`  // from 0 to 100, which is for the very same source
	Origin string `json:"origin"` // its file
	Tier   Tier   `json:"tier"`
	Date   string `json:"date,omitempty"` // as 2006-01-02

	// InContext says that the source is the same, and so is its key or the source before it.
	InContext bool `json:"inContext,omitzero"`
	// Repaired is the target with the numbers, codes or term of the source in hand, if that changes it.
	Repaired string   `json:"repaired,omitempty"`
	Diff     []Change `json:"diff"` // from Source to the source in hand
}

// Proposal returns the text to offer as the translation.
func (m Match) Proposal() string {
	if m.Repaired != "" {
		return m.Repaired
	}
	return m.Target
}

// A Change is one piece of the difference between an old text and a new one.
type Change struct {
	Op   Op     `json:"op"`
	Text string `json:"text"`
}

// An Op says which of two texts have a piece.
type Op string

// The ops.
const (
	Same    Op = "same"
	Removed Op = "removed" // only the old one
	Added   Op = "added"   // only the new one
)

// A Usage is the uses of a word or phrase that are translated the same way.
type Usage struct {
	Translation string    `json:"translation"` // empty for the uses whose translation could not be told
	Count       int       `json:"count"`
	Examples    []Example `json:"examples"`
}
