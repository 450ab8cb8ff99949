package memory

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models"
)

// A Translator returns the translation of one word of the source in hand, or "" unless it is sure.
type Translator func(word int) string

// A swap is a token of a match's source in whose place the source in hand has another.
type swap struct{ before, after int }

// mostSwaps keeps the repair of a long table of figures from taking quadratic time.
const mostSwaps = 100

// A mending is the repair of one match.
type mending struct {
	*corpus.Corpus
	entry                 *Entry
	before, after, target corpus.Line
	edits                 []models.Edit // of the target
}

// Repair returns an entry's target with the numbers, tags and placeholders of another source, or
// "" if it changes nothing. If the sources' words differ in just one term, it replaces that too.
func Repair(c *corpus.Corpus, e *Entry, source corpus.Line, translate Translator) string {
	lines := e.lines(c)
	m := mending{Corpus: c, entry: e, before: lines[models.Source], after: source, target: lines[models.Target]}
	// Numbers and codes are compared by kind alone, so that they pair up by their place among the words.
	var copied []swap
	changed := hunks(m.before, m.after, func(w corpus.Word) corpus.ID { return keyOf(w.Stem, w.Kind) }, func(i, j int) {
		if old := m.before.Words[i]; isCopied(old.Kind) && old.Form != m.after.Words[j].Form {
			copied = append(copied, swap{i, j})
		}
	})
	changed = slices.DeleteFunc(changed, func(h lcs.Diff) bool {
		return !slices.ContainsFunc(m.before.Words[h.Start:h.End], isWord) && !slices.ContainsFunc(m.after.Words[h.ReplStart:h.ReplEnd], isWord)
	})
	if len(copied) > mostSwaps {
		return ""
	}
	for _, s := range copied {
		// In a reworded source, a token that was there already may only have moved.
		if len(changed) == 0 || len(spelled(m.before, spelling(m.after, s.after))) == 0 {
			m.copy(s, copied)
		}
	}
	if len(changed) == 1 && changed[0].End-changed[0].Start == 1 && changed[0].ReplEnd-changed[0].ReplStart == 1 {
		m.replaceTerm(swap{changed[0].Start, changed[0].ReplStart}, translate)
	}
	return m.result()
}

func isWord(w corpus.Word) bool { return w.Kind == text.Word }

func positions(words []corpus.Word, wanted func(corpus.Word) bool) (at []int) {
	for i, w := range words {
		if wanted(w) {
			at = append(at, i)
		}
	}
	return at
}

func spelling(line corpus.Line, i int) string { return line.Words[i].Span().In(line.Text) }

// spelled returns where a line has a token.
func spelled(line corpus.Line, token string) []int {
	return positions(line.Words, func(w corpus.Word) bool { return w.Span().In(line.Text) == token })
}

// copy carries a swap over to the target, if that has the old token as often as the source does.
// Of several, it must be clear which is meant: all are swapped alike.
func (m *mending) copy(s swap, all []swap) {
	old, token := spelling(m.before, s.before), spelling(m.after, s.after)
	inSource, inTarget := spelled(m.before, old), spelled(m.target, old)
	alike := 0
	for _, other := range all {
		if slices.Contains(inSource, other.before) && spelling(m.after, other.after) == token {
			alike++
		}
	}
	// Languages group digits differently, so a separator is copied only where the old number's was.
	if marks := separators(token); m.before.Words[s.before].Kind == text.Number && marks != "" && marks != separators(old) {
		return
	}
	if len(inTarget) == len(inSource) && alike == len(inSource) {
		at := inTarget[slices.Index(inSource, s.before)]
		m.edits = append(m.edits, models.Edit{Span: m.target.Words[at].Span(), Text: token})
	}
}

func separators(number string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, number)
}

// replaceTerm puts the new word's translation in place of the old word's. A name is copied.
func (m *mending) replaceTerm(s swap, translate Translator) {
	old, word := m.before.Words[s.before], m.after.Words[s.after]
	if !old.Content || !word.Content {
		return
	}
	translation := translate(s.after)
	if translation == "" {
		if !corpus.Known(word.Stem) && s.after > 0 && text.IsCapitalized(spelling(m.after, s.after)) && text.IsCapitalized(spelling(m.before, s.before)) {
			m.copy(s, []swap{s})
		}
		return
	}
	aligned := m.entry.Aligned(m.Corpus)
	from, to := counterpart(aligned, models.Source, s.before, s.before+1)
	// The words to replace must translate the old term and nothing else, as a compound would.
	if back, end := counterpart(aligned, models.Target, from, to); from == to || back != s.before || end != back+1 {
		return
	}
	span := m.target.Span(from, to)
	if language := m.Languages[models.Target]; m.Plain(models.Target, m.target, from, to) != span.In(m.target.Text) || from == 0 {
		translation = language.MatchCase(translation, span.In(m.target.Text))
	}
	m.edits = append(m.edits, models.Edit{Span: span, Text: translation})
}

func (m *mending) result() string {
	slices.SortFunc(m.edits, func(a, b models.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var repaired strings.Builder
	at := 0
	for _, e := range m.edits {
		if e.Span.Start >= at {
			repaired.WriteString(m.target.Text[at:e.Span.Start] + e.Text)
			at = e.Span.End
		}
	}
	repaired.WriteString(m.target.Text[at:])
	if repaired.String() == m.target.Text {
		return ""
	}
	return repaired.String()
}
