package models

// A Span is the half-open range of bytes [Start, End).
type Span struct{ Start, End int }

// In returns the part of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Len returns the span's length in bytes.
func (s Span) Len() int { return s.End - s.Start }

// Touches reports whether a cursor at offset is inside the span or at either end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Overlaps reports whether the spans share a byte.
func (s Span) Overlaps(t Span) bool { return s.Start < t.End && t.Start < s.End }

// Covers reports whether t lies within s.
func (s Span) Covers(t Span) bool { return s.Start <= t.Start && t.End <= s.End }

// Shift returns the span moved by a number of bytes.
func (s Span) Shift(by int) Span { return Span{s.Start + by, s.End + by} }

// An Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Apply returns text with the edit made.
func (e Edit) Apply(text string) string { return text[:e.Span.Start] + e.Text + text[e.Span.End:] }

// A Side is the source or the target half of something bilingual.
// It indexes the two-element arrays that hold one value for each.
type Side uint8

// The two sides.
const (
	Source Side = iota
	Target
)

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }

// A Place is a span of the decoded text of one side of one segment of a document.
type Place struct {
	Segment int
	Side    Side
	Span    Span
}
