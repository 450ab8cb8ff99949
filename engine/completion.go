package engine

import (
	"slices"
	"strings"
	"sync"

	"motjuste/engine/formats"
	"motjuste/engine/memory"
	"motjuste/engine/predict"
	"motjuste/models"
)

// A typist holds the completion session of the segment that is being typed.
type typist struct {
	mu       sync.Mutex // guards the rest, and the use of the session
	session  *predict.Session
	snapshot *Snapshot // that the session was opened on
	segment  int
	matches  func() []models.Match // the segment's, found on first use
}

// typing calls use with the session of a segment and its target on both sides of a cursor, if that is a place to type.
func (s *Snapshot) typing(at models.Place, use func(t *typist, before, after string)) {
	segment := s.Document.Segments[at.Segment]
	if at.Side != models.Target || segment.State == models.Locked {
		return
	}
	inTag := func(tag models.Span) bool { return tag.Start < at.Span.Start && at.Span.Start < tag.End }
	if slices.ContainsFunc(segment.Target.Tags, inTag) {
		return
	}
	t := kept[typist](s)
	if s.Path == "" { // a CAT tool sends a new document with each keystroke
		t = learned(s, func() *typist { return new(typist) })
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.serves(s, at.Segment) {
		t.session = predict.Predictor{Model: &s.Model.Predict, Memory: &s.Model.Memory, Ranker: s.Ranker()}.Open(at.Segment, t.session)
		t.matches = sync.OnceValue(func() []models.Match { return s.Matches(at.Segment, listedMatches) })
		t.snapshot, t.segment = s, at.Segment
	}
	use(t, segment.Target.Text[:at.Span.Start], segment.Target.Text[at.Span.Start:])
}

// serves reports whether nothing but a segment's own target has changed since the session was opened.
func (t *typist) serves(s *Snapshot, segment int) bool {
	if t.snapshot == nil || t.segment != segment || !s.sameKnowledge(t.snapshot) || len(s.Document.Segments) != len(t.snapshot.Document.Segments) {
		return false
	}
	for i, now := range s.Document.Segments {
		if was := t.snapshot.Document.Segments[i]; now != was &&
			(now.Source.Text != was.Source.Text || i != segment && (now.Target.Text != was.Target.Text || now.State != was.State)) {
			return false
		}
	}
	return true
}

// Completions returns the ways to go on at a cursor, best first. There are none outside a target.
func (s *Snapshot) Completions(at models.Place) (list []models.Completion) {
	s.typing(at, func(t *typist, before, after string) {
		list = t.session.Complete(before, after)
		if after != "" || before != "" && len(list) == 0 {
			return
		}
		// A match has the span of the other items, or an editor would sort it by its own lights.
		span := models.Span{}
		if len(list) > 0 {
			span = list[0].Span
		}
		for _, m := range slices.Backward(t.matches()) {
			c, ok := matchCompletion(m, before, span)
			if !ok || !t.session.Allows(c.Text) {
				continue
			}
			place := min(len(list), predict.Leading)
			if same := slices.IndexFunc(list, func(other models.Completion) bool { return other.Text == c.Text }); same >= 0 {
				list, place = slices.Delete(list, same, same+1), min(place, same)
			}
			if isReady(m) {
				place = 0
			}
			list = slices.Insert(list, min(place, len(list)), c)
		}
	})
	return list
}

// listedMatches is how many whole translations a list may hold.
const listedMatches = 2

// isReady reports whether a match is probably the translation as it stands.
func isReady(m models.Match) bool { return m.Score == 100 && m.Tier != models.Public }

// matchCompletion returns the rest of a fuzzy match from a span on, if it starts with what is typed.
func matchCompletion(m models.Match, typed string, span models.Span) (models.Completion, bool) {
	proposal := m.Proposal()
	if m.Score < memory.Fuzzy || len(proposal) <= len(typed) || !strings.HasPrefix(proposal, typed) {
		return models.Completion{}, false
	}
	return models.Completion{Edit: models.Edit{Span: span, Text: proposal[span.Start:]}, Origin: models.FromMatch, Match: &m}, true
}

// Continuation returns how the translation very probably goes on at a cursor, for ghost text.
func (s *Snapshot) Continuation(at models.Place) (c models.Completion, ok bool) {
	s.typing(at, func(t *typist, before, after string) {
		if matches := t.matches(); after == "" && len(matches) > 0 && isReady(matches[0]) {
			c, ok = matchCompletion(matches[0], before, at.Span)
		}
		if !ok {
			c, ok = t.session.Continue(before, after)
		}
	})
	return c, ok
}

// CompletionEdit returns a completion as an edit of the target's file, escaped for its format. The edit ends at the
// cursor's offset and stays on its line, as editors demand. It is false if that would take more than the line holds.
func (s *Snapshot) CompletionEdit(segment, cursor int, c models.Completion) (models.Edit, bool) {
	file, target := s.Document.Files[models.Target].Text, s.Document.Segments[segment].Target.Text
	typed := c.Span.In(target)
	span := models.Span{Start: cursor, End: cursor}
	if typed != "" {
		span.Start = min(cursor, s.Document.Locate(models.Place{Segment: segment, Side: models.Target, Span: c.Span}).Start)
	}
	text, ok := c.Text, true
	if strings.ContainsAny(span.In(file), "\r\n") { // the word is wrapped
		span.Start = cursor
		text, ok = strings.CutPrefix(text, typed)
	}
	return models.Edit{Span: span, Text: formats.Escape(s.Document, segment, text)}, ok
}
