package check

import (
	"regexp"
	"slices"
	"strings"

	"motjuste/engine/text"
	"motjuste/models"
)

// A lightMarkup is a link, a role or code in Markdown or reStructuredText.
type lightMarkup struct {
	span models.Span
	kind string // as a message names it
}

const (
	link     = "link"
	codeSpan = "code"
)

// checkLightMarkup compares the markup of Markdown and reStructuredText, which also turns up in catalogs.
// Only the kinds count: a link may lead to a translated page, and code may have translated names.
func checkLightMarkup(p *comparison) []models.Finding {
	source, target := p.lightMarkup(&p.source), p.lightMarkup(&p.target)
	missing, _ := unmatched(source, target, func(m lightMarkup) string { return m.kind })
	findings := p.checkStrong()
	seen := map[string]bool{}
	for _, m := range firstFew(missing) {
		if seen[m.kind] {
			continue
		}
		seen[m.kind] = true
		if i := slices.IndexFunc(source, func(s lightMarkup) bool {
			return s.kind == m.kind && !strings.Contains(p.target.Text, s.span.In(p.source.Text))
		}); i >= 0 {
			findings = append(findings, p.missingLightMarkup(source[i]).Finding)
		}
	}
	return findings
}

func (c *Checker) lightMarkup(p *passage) []lightMarkup {
	var found []lightMarkup
	for _, code := range p.codes {
		switch form := code.Form; {
		case strings.HasPrefix(form, "](") || c.isMarkdown() && strings.HasPrefix(form, "<a href"):
			found = append(found, lightMarkup{code.Span, link})
		case code.Kind != text.Literal || !strings.HasSuffix(form, "`"):
		case form[0] == ':':
			role, _, _ := strings.Cut(form, "`")
			found = append(found, lightMarkup{code.Span, "role " + role})
		case c.isMarkdown() || strings.HasPrefix(form, "``"):
			found = append(found, lightMarkup{code.Span, codeSpan})
		}
	}
	return found
}

// looseLink matches a link that a space or wide brackets have turned into text.
var looseLink = regexp.MustCompile(`\](?:\s+\(|\s*（)([^\s()（）]+)[)）]`)

func (p *comparison) missingLightMarkup(m lightMarkup) finding {
	written := m.span.In(p.source.Text)
	what := m.kind + " " + quote(strings.Trim(strings.TrimPrefix(written, strings.TrimPrefix(m.kind, "role ")), "]()`"))
	found := p.finding(models.Tag, models.Info, p.target.whole(), "The %s is missing", what).about(written).inSource(m.span)
	if m.kind != link {
		return found
	}
	found.Severity = models.Warning
	if loose := looseLink.FindStringSubmatchIndex(p.target.Text); loose != nil {
		found.Place.Span, found.Message = models.Span{Start: loose[0], End: loose[1]}, "The "+what+" is mistyped"
		return found.replace("](" + p.target.Text[loose[2]:loose[3]] + ")")
	}
	return found
}

// checkStrong finds a ** without its partner.
func (p *comparison) checkStrong() []models.Finding {
	const strong = "**"
	if n := strings.Count(p.source.Text, strong); n == 0 || n%2 == 1 || strings.Count(p.target.Text, strong)%2 == 0 {
		return nil
	}
	start := strings.LastIndex(p.target.Text, strong)
	return p.finding(models.Tag, models.Warning, models.Span{Start: start, End: start + len(strong)}, "This %s has no partner", strong).about(strong).alone()
}
