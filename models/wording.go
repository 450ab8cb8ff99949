package models

// A Wording is how often a document translates an ambiguous term in one way.
type Wording struct {
	Term, Translation string
	Count             int
}
