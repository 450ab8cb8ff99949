package describe

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"motjuste/models"
)

const (
	mostShown = 5
	// A candidate this unlikely is shown only if it is the usual one, or the glossary's.
	leastShown = 0.02
	barWidth   = 10
)

// Ranking describes a term: its best translation, its candidates with bars, the reason and an example.
func (s Style) Ranking(r models.Ranking) string {
	if len(r.Candidates) == 0 {
		return ""
	}
	var rows []string
	for i, c := range r.Candidates {
		if i == 0 || c.Usual || c.Origin == models.FromGlossary || i < mostShown && c.Probability >= leastShown {
			rows = append(rows, s.Candidate(c))
		}
	}
	best := r.Candidates[0]
	return s.Paragraphs(
		s.Text(r.Term)+" → "+s.Text(best.Text), s.Lines(rows), s.Reason(r.Term, best), s.Text(best.Note), s.phrase(r.Phrase), s.Example(best.Example),
	)
}

// Candidate describes a candidate on one line.
func (s Style) Candidate(c models.Candidate) string {
	return s.fixed(bar(c.Probability)+percent(c.Probability)) + "  " + s.Strong(c.Text) + " · " + support(c)
}

// bar draws a probability in eighths of a character. No-break spaces pad it, since Markdown keeps those.
func bar(probability float64) string {
	eighths := int(min(1, probability)*barWidth*8 + 0.5)
	drawn := strings.Repeat("█", eighths/8)
	if eighths%8 > 0 {
		drawn += string([]rune("▏▎▍▌▋▊▉")[eighths%8-1])
	}
	return drawn + strings.Repeat("\u00A0", barWidth-(eighths+7)/8)
}

// percent never claims certainty.
func percent(probability float64) string {
	if probability < 0.005 {
		return "\u00A0<1%"
	}
	return strings.ReplaceAll(fmt.Sprintf("%3.0f%%", min(99, 100*probability)), " ", "\u00A0")
}

// support says what a candidate rests on.
func support(c models.Candidate) string {
	switch {
	case c.Origin == models.FromMemory:
		return Times(c.Count)
	case c.Origin == models.FromDocument:
		return Times(c.Count) + " in this file"
	case c.Origin == models.FromSynonym:
		return "by a synonym"
	case c.Count > 0:
		return string(c.Origin) + ", " + Times(c.Count)
	}
	return string(c.Origin)
}

// Times returns "once", "twice" or "12 times".
func Times(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return humanize.Comma(int64(n)) + " times"
}

// Reason says why a candidate is offered, if there is more to say than how often it was used.
func (s Style) Reason(term string, c models.Candidate) string {
	synonyms := make([]string, len(c.Synonyms))
	for i, synonym := range c.Synonyms {
		synonyms[i] = s.Strong(synonym)
	}
	named := "its " + english.PluralWord(len(synonyms), "synonym", "") + " " + english.WordSeries(synonyms, "and")
	switch {
	case c.Origin == models.FromGuess && len(synonyms) > 0:
		return "Guessed from the contexts of " + s.Text(term) + " and " + named + "."
	case c.Origin == models.FromGuess:
		return "Guessed from the contexts and the spelling of " + s.Text(term) + "."
	case c.Origin == models.FromSynonym:
		return "A guess: it translates " + named + "."
	case len(c.Triggers) == 0:
		return ""
	}
	return "Because of " + strings.Join(s.triggers(c), "; and ") + "."
}

// triggers names a candidate's triggers, those from one place together. The translation of one
// is told where it holds the candidate, since that is then the reason.
func (s Style) triggers(c models.Candidate) []string {
	var places []string
	words := map[string][]string{}
	for _, t := range c.Triggers {
		place := whereabouts(t)
		if stem := []rune(strings.ToLower(c.Text)); strings.Contains(strings.ToLower(t.Translation), string(stem[:(3*len(stem)+3)/4])) {
			place += ", which you translated as “" + s.Text(t.Translation) + "”"
		}
		if words[place] = append(words[place], s.Strong(t.Text)); len(words[place]) == 1 {
			places = append(places, place)
		}
	}
	for i, place := range places {
		places[i] = english.WordSeries(words[place], "and") + ", " + place
	}
	return places
}

func whereabouts(t models.Trigger) string {
	switch {
	case t.InNotes:
		return "in the context or notes"
	case t.Sentences < 0:
		return "further on"
	case t.Sentences == 0:
		return "in this sentence"
	case t.Sentences == 1:
		return "one sentence back"
	case t.Sentences > 10:
		return "earlier"
	}
	return fmt.Sprintf("%d sentences back", t.Sentences)
}

func (s Style) phrase(r *models.Ranking) string {
	if r == nil {
		return ""
	}
	best := r.Candidates[0]
	return "As a phrase: " + s.Text(r.Term) + " → " + s.Strong(best.Text) + " · " + support(best)
}

// Example quotes a use, and names its file.
func (s Style) Example(e *models.Example) string {
	if e == nil {
		return ""
	}
	quoted := s.Excerpt(e.Target, e.TargetSpan)
	if e.Source != "" {
		quoted = s.Excerpt(e.Source, e.SourceSpan) + " → " + quoted
	}
	if e.Path != "" {
		quoted += " · " + s.Text(e.Path)
	}
	return quoted
}
