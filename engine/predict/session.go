package predict

import (
	"slices"
	"strings"

	"motjuste/engine/choice"
	"motjuste/engine/memory"
	"motjuste/models"
)

// mostWords is the length in tokens of the longest source or target that is completed.
const mostWords = 1000

// After so many keystrokes a scene is set afresh, which bounds what it keeps.
const mostCursors = 2000

// A Predictor is what completions are made from.
type Predictor struct {
	Model  *Model
	Memory *memory.Model
	Ranker *choice.Ranker // with the evidence and its draft
}

// A Session completes one segment, and keeps its work from one keystroke to the next. It does not
// look at the row's own target, so it outlives edits of that. It is not safe for concurrent use.
type Session struct {
	set     func() *scene // nil if there is nothing to complete
	scene   *scene
	cursors int // located in the scene
	root    *state
	after   string // what followed the cursor when root was made
	offers  offers
}

// Open starts a session on a row of the draft. It takes over what the translator's previous one, if any, saw of their habits.
func (p Predictor) Open(row int, previous *Session) *Session {
	s := new(Session)
	if previous != nil {
		s.offers.unheeded = previous.offers.unheeded
	}
	if n := len(p.Ranker.Evidence.Draft.Rows[row].Source().Words); n == 0 || n > mostWords {
		return s
	}
	if p.Model == nil || len(p.Model.Order.Weights) == 0 {
		p.Model = unlearned()
	}
	s.set = func() *scene { return newScene(&p, row) }
	return s
}

// locate returns the cursor between two parts of the target.
func (s *Session) locate(before, after string) (cursor, bool) {
	if s.set == nil {
		return cursor{}, false
	}
	if s.cursors++; s.scene == nil || s.cursors > mostCursors {
		s.scene, s.root, s.cursors = s.set(), nil, 0
	}
	typed, rest := s.scene.corpus.Read(models.Target, before), s.scene.corpus.Read(models.Target, after)
	if len(typed.Words)+len(rest.Words) > mostWords {
		return cursor{}, false
	}
	if s.root == nil || after != s.after {
		s.root, s.after = s.scene.start(rest), strings.Clone(after)
	}
	return s.scene.locate(s.root, typed, rest), true
}

// Complete returns the list for a cursor between two parts of the target.
func (s *Session) Complete(before, after string) []models.Completion {
	c, ok := s.locate(before, after)
	if !ok {
		return nil
	}
	t := s.scene.grow(c, s.offers.doubts(before, c.start))
	t.addSpaces()
	var list []models.Completion
	add := func(items ...models.Completion) {
		for _, item := range items {
			same := func(c models.Completion) bool { return strings.TrimSpace(c.Text) == strings.TrimSpace(item.Text) }
			if len(list) < listLength && !slices.ContainsFunc(list, same) {
				list = append(list, item)
			}
		}
	}
	for _, i := range t.shortlist() {
		list = append(list, t.completion(i))
	}
	terms := t.termCompletions()
	add(terms[:min(len(terms), 2)]...)
	for _, i := range t.singles() {
		add(t.completion(i))
	}
	add(terms...)
	s.offers.note(before, list)
	return list
}

// Allows reports whether a text is free of forbidden terms.
func (s *Session) Allows(text string) bool { return s.scene == nil || !s.scene.isForbidden(text) }

const (
	confident    = 0.6 // the least probability of ghost text
	longestGhost = 400 // bytes, which bounds the steps
)

// Continue returns the longest way to go on that is probably right, for ghost text.
func (s *Session) Continue(before, after string) (models.Completion, bool) {
	c, ok := s.locate(before, after)
	if !ok {
		return models.Completion{}, false
	}
	t := s.scene.grow(c, func(string) float32 { return 1 })
	best := 0
	for i := 1; i < len(t.phrases); i++ {
		if p := t.phrases[i]; p.mass >= confident && strings.HasPrefix(p.text, c.text) && p.from != nil {
			if best = i; !p.grown && len(p.text) < longestGhost {
				t.extend(i)
			}
		}
	}
	return t.completion(best), best > 0 && t.gained(&t.phrases[best]) > 1
}
