package models

// A Unit is a finished translation as a memory holds it.
type Unit struct {
	Source, Target string
	Context        string // msgctxt, resname or key, and notes
	Document       string // the original text it is part of; empty where the file does not say
	Date           int64  // last change in Unix seconds, or 0
	Line           int    // where its source stands in its file, from 1
}

// A Tier says whose wording a source of evidence is. A lower value outranks a higher one.
type Tier uint8

// The tiers.
const (
	Project Tier = iota
	Personal
	Public
)

func (t Tier) String() string { return [...]string{"project", "personal", "public"}[t] }

// MarshalText writes the tier's name.
func (t Tier) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// A Progress is told how much of a named stage of long work is done.
// It may be called from several goroutines, and may be nil.
type Progress func(stage string, done, total int)

// Report calls p unless it is nil.
func (p Progress) Report(stage string, done, total int) {
	if p != nil {
		p(stage, done, total)
	}
}
