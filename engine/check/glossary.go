package check

import (
	"slices"
	"strings"

	"motjuste/engine/glossary"
	"motjuste/engine/text"
	"motjuste/models"
)

// A Demand is a glossary term whose translation the target lacks. Its finding, which
// is on the source term, holds unless the context shows another sense of the word.
type Demand struct {
	models.Finding
	Translations []string // those that the glossary allows, best first
}

// Terminology holds a segment against a glossary. It returns the forbidden terms
// that the translation uses, and the required ones that it does not.
func (c *Checker) Terminology(index int, s *models.Segment, g *glossary.Glossary) ([]models.Finding, []Demand) {
	if g.Empty() || !c.isCheckable(s) || isTooLong(s) {
		return nil, nil
	}
	p := &comparison{Checker: c, index: index, segment: s, source: passage{Passage: s.Source}, target: passage{Passage: s.Target}}
	hits, target := g.Find(g.Tokens(models.Source, s.Source.Text)), g.Tokens(models.Target, s.Target.Text)
	misuses := g.Misuses(hits, target)
	var forbidden []models.Finding
	for _, misuse := range misuses {
		forbidden = append(forbidden, p.forbiddenTerm(misuse).Finding)
		if misuse.Hit != nil { // one finding says it all
			term := misuse.Hit.Term
			hits = slices.DeleteFunc(slices.Clone(hits), func(h glossary.Hit) bool { return h.Term == term })
		}
	}
	return forbidden, p.checkGlossary(g, hits, target)
}

// checkGlossary demands each term once, since a translation may use a pronoun for a repeat.
func (p *comparison) checkGlossary(g *glossary.Glossary, hits []glossary.Hit, target []text.Token) []Demand {
	var demands []Demand
	seen := map[string]bool{}
	for _, hit := range hits {
		allowed := hit.Allowed()
		if hit.Fit == glossary.InCompound || len(allowed) == 0 || seen[hit.Term] {
			continue
		}
		seen[hit.Term] = true
		if _, _, used := g.Rendering(hit, target); used {
			continue
		}
		var translations, quoted []string
		for _, t := range allowed {
			translations, quoted = append(translations, t.Text), append(quoted, quote(t.Text))
		}
		found := p.finding(models.GlossaryTerm, models.Warning, hit.Span, "The glossary translates %s as %s", quote(hit.Term), strings.Join(quoted, " or "))
		if allowed[0].Entry.Keep && len(allowed) == 1 {
			found.Message = "The glossary says not to translate " + quote(hit.Term)
		}
		found.Place.Side = models.Source
		if language := p.languages[models.Source]; language.Fold(hit.Term) == language.Fold(p.source.Text) {
			found = found.fix("Change to "+quoted[0], p.target.whole(), p.languages[models.Target].MatchCase(translations[0], p.source.Text))
		}
		demands = append(demands, Demand{found.about(hit.Term).noting(allowed[0].Entry).Finding, translations})
	}
	return demands
}

// noting adds a glossary entry's note to the message.
func (f finding) noting(entry *glossary.Entry) finding {
	if note := strings.Join(strings.Fields(entry.Note), " "); note != "" {
		f.Message += " (" + shorten(note, longestNote) + ")"
	}
	return f
}

// longestNote is how many characters of a note a message repeats. The hover shows it whole.
const longestNote = 120
