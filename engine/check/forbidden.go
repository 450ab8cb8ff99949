package check

import (
	"motjuste/engine/glossary"
	"motjuste/models"
)

// forbiddenTerm reports a word that the glossary rules out, and offers the ones it allows.
func (p *comparison) forbiddenTerm(misuse glossary.Misuse) finding {
	found := p.finding(models.ForbiddenTerm, models.Warning, misuse.Span, "%s is forbidden", quote(misuse.Text)).about(misuse.Text)
	allowed := glossary.Hit{Entries: []*glossary.Entry{misuse.Entry}}.Allowed()
	if hit := misuse.Hit; hit != nil {
		found.Message += " for " + quote(hit.Term)
		found, allowed = found.inSource(hit.Span), hit.Allowed()
	}
	if len(allowed) > 0 {
		found.Message += ": use " + quote(allowed[0].Text)
	}
	for _, t := range allowed {
		found = found.replace(p.languages[models.Target].MatchCase(t.Text, misuse.Span.In(p.target.Text)))
	}
	return found.noting(misuse.Entry)
}
