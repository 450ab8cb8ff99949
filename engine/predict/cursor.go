package predict

import (
	"strings"
	"unicode"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models"
)

// A cursor is a place in a target: some whole words, and the fragment of the next.
type cursor struct {
	fragment
	state      *state
	start      int   // of the fragment in the target
	typed      int32 // the word that the fragment would be if it were whole, or otherWord
	following  int32 // the word after the cursor, or otherWord
	takesSpace bool  // no space or mark follows the cursor
}

// locate reads the target on both sides of a cursor. Root is the state before its first word.
func (s *scene) locate(root *state, before, after corpus.Line) cursor {
	c := cursor{state: root, start: len(before.Text), typed: otherWord, following: otherWord, takesSpace: after.Text == ""}
	if len(after.Words) > 0 {
		c.following = s.wordOf(after.Words[0], after.Text, false)
		c.takesSpace = after.Words[0].Start == 0 && after.Words[0].Kind != text.Punctuation
	}
	whole := s.fragmentStart(before)
	for i, token := range before.Words[:whole] {
		c.state = s.advance(c.state, move{s.wordOf(token, before.Text, c.state.opening), gapBefore(before, i)})
	}
	if whole < len(before.Words) {
		c.start = int(before.Words[whole].Start)
	}
	if whole == len(before.Words)-1 {
		c.typed = s.wordOf(before.Words[whole], before.Text, c.state.opening)
		s.described(c.typed)
	}
	if c.text, c.gap = before.Text[c.start:], gaps; whole > 0 {
		c.gap = gapOf(before.Text[before.Words[whole-1].End:c.start])
	}
	return c
}

// fragmentStart returns the index of the first token of the word being typed, or
// len(l.Words) if none is. Half a code, or a word up to its apostrophe, is several tokens.
func (s *scene) fragmentStart(l corpus.Line) int {
	const mostTokens = 40
	n := len(l.Words)
	for i := max(0, n-mostTokens); i < n; i++ {
		rest := l.Text[l.Words[i].Start:]
		if i == n-1 && int(l.Words[i].End) == len(l.Text) {
			return i
		}
		for _, w := range s.source.Words {
			if w.Kind != text.Punctuation && int(w.End-w.Start) > len(rest) && strings.HasPrefix(s.source.Text[w.Start:], rest) {
				return i
			}
		}
		if folded := fold(rest); i == n-2 && strings.HasSuffix(folded, "'") && !strings.ContainsFunc(rest, unicode.IsSpace) {
			if from, to := s.Alphabet.starting(s.target(), folded); from < to {
				return i
			}
		}
	}
	return n
}

func (c cursor) span() models.Span { return models.Span{Start: c.start, End: c.start + len(c.text)} }
