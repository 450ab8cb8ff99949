package check

import "motjuste/models"

// leastLength is the share of its source's bytes under which a sentence without its final mark is still being typed.
const leastLength = 0.8

// IsPremature reports whether a finding asks for something that a translator who is
// in the middle of a sentence has yet to type. What is typed and wrong is never premature.
func (v *Verdicts) IsPremature(f models.Finding) bool {
	s := v.document.Segments[f.Place.Segment]
	if isBlank(s) {
		return false
	}
	p := v.checker.compare(f.Place.Segment, s, s.Source)
	want, got := p.custom(models.Source).ending(&p.source), p.custom(models.Target).ending(&p.target)
	if want.mark == noMark || got.mark != noMark && got.mark != otherMark || float64(len(s.Target.Text)) >= leastLength*float64(len(s.Source.Text)) {
		return false
	}
	switch f.Code {
	case models.GlossaryTerm, models.Punctuation:
		return true
	case models.Placeholder, models.Tag, models.Number:
		return f.Place.Span == p.target.whole() // which is where a finding about something missing stands
	}
	return false
}
