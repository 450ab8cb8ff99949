package models

// A Finding is something about a segment that the translator should look at.
type Finding struct {
	Code     Code
	Severity Severity
	Place    Place
	Message  string
	Subject  string // the term or placeholder concerned, by which it can be ignored everywhere
	Related  []Related
	Fixes    []Fix
}

// Related points at a place that explains a finding.
type Related struct {
	Place   Place
	Message string
}

// A Fix is an edit of the decoded target of a finding's segment.
type Fix struct {
	Title string
	Edit  Edit
}

// Code names the check that made a finding.
type Code string

// The codes.
const (
	AmbiguousTerm    Code = "ambiguous-term"
	WordChoice       Code = "word-choice"
	InconsistentTerm Code = "inconsistent-term"
	GlossaryTerm     Code = "glossary"
	ForbiddenTerm    Code = "forbidden-term"
	Placeholder      Code = "placeholder"
	Tag              Code = "tag"
	Number           Code = "number"
	Punctuation      Code = "punctuation"
	NotTranslated    Code = "untranslated"
	Syntax           Code = "syntax"
)

// Severity says how much a finding matters.
type Severity string

// The severities. Off, in the settings, silences a check.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
	Hint    Severity = "hint"
	Off     Severity = "off"
)
