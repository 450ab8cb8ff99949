package evidence

import "motjuste/models"

// A target is taken as incomplete below these shares of its source's length: that of a sentence
// if it lacks the final mark, and that of a label, which has no such mark to go by.
const leastOfSentence, leastOfLabel = 0.8, 0.5

// Finished guesses whether a row's target is complete. Most formats call it translated from its first letter on.
func (r *Row) Finished() bool {
	if r.Segment.State != models.Translated {
		return r.Segment.State == models.Locked
	}
	return !r.BreaksOff() && (r.Source().Closes() || r.length() >= leastOfLabel)
}

// BreaksOff reports whether a row's target stops in the middle of a sentence, as it does while it is typed.
func (r *Row) BreaksOff() bool {
	return r.Source().Closes() && !r.Translation().Closes() && r.length() < leastOfSentence
}

// length returns the target's length as a share of the source's, in words or in bytes, whichever is more.
func (r *Row) length() float32 {
	source, target := r.Source().Line, r.Translation().Line
	return max(float32(len(target.Words))/float32(len(source.Words)), float32(len(target.Text))/float32(len(source.Text)))
}
