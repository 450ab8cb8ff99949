package describe

import (
	"cmp"
	"fmt"
	"strings"

	"motjuste/models"
)

// Grade says how good a match is, and what to mind in it.
func Grade(m models.Match) string {
	grade := fmt.Sprintf("%d%% match", m.Score)
	if m.InContext {
		grade += " in context"
	}
	if m.Repaired != "" {
		grade += ", repaired"
	}
	if m.Tier != models.Project {
		grade += ", " + m.Tier.String()
	}
	return grade
}

// Matches describes what changed in a segment's source since its target was written, if anything, and then its matches.
func (s Style) Matches(sourceChanges []models.Change, matches []models.Match) string {
	var paragraphs []string
	if len(sourceChanges) > 0 {
		paragraphs = append(paragraphs, s.Lines([]string{s.Strong("The source has changed"), s.diff(sourceChanges)}))
	}
	for _, m := range matches {
		lines := []string{s.Strong(Grade(m))}
		for _, detail := range [...]string{m.Origin, m.Date} {
			if detail != "" {
				lines[0] += " · " + s.Text(detail)
			}
		}
		if m.Score < 100 {
			lines = append(lines, s.diff(m.Diff))
		}
		paragraphs = append(paragraphs, s.Lines(append(lines, "→ "+s.Text(m.Proposal()))))
	}
	return s.Paragraphs(paragraphs...)
}

// diffMarks strike out what was removed, and set what was added in bold. Plain text has the marks of wdiff.
var diffMarks = [...]map[models.Op][2]string{
	Plain:    {models.Removed: {"[-", "-]"}, models.Added: {"{+", "+}"}},
	Markdown: {models.Removed: {"~~", "~~"}, models.Added: {"**", "**"}},
}

func (s Style) diff(changes []models.Change) string {
	var pieces []string
	for _, c := range changes {
		// Markdown sees no emphasis in marks that have a space inside, or touch a word from outside its punctuation.
		text := strings.TrimSpace(s.Text(c.Text))
		if marks := diffMarks[s][c.Op]; c.Op != models.Same {
			pieces = append(pieces, marks[0]+cmp.Or(text, "␣")+marks[1])
		} else if text != "" {
			pieces = append(pieces, text)
		}
	}
	return strings.Join(pieces, " ")
}

// Usages describes a concordance: each translation, how often it is used, and its examples.
func (s Style) Usages(usages []models.Usage) string {
	paragraphs := make([]string, len(usages))
	for i, u := range usages {
		lines := []string{s.Strong(cmp.Or(u.Translation, "(no word of its own)")) + " · " + Times(u.Count)}
		for _, e := range u.Examples {
			lines = append(lines, s.Example(&e))
		}
		paragraphs[i] = s.Lines(lines)
	}
	return s.Paragraphs(paragraphs...)
}
