package check

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"motjuste/engine/text"
	"motjuste/models"
)

// mostNumbers is how many runs of digits a segment may have and still be paired off one by one.
const mostNumbers = 200

// checkNumbers looks for numbers that a translation changed, lost or added. A number may be
// written in the target's notation and digits, spelled out, or reordered as part of a date.
func checkNumbers(p *comparison) []models.Finding {
	source, target := p.source.numerals(p.target.Text), p.target.numerals(p.source.Text)
	if len(source)+len(target) == 0 {
		return nil
	}
	findings := firstFew(p.checkNotation(source, target))
	missing, added := unmatched(source, target, func(n numeral) string { return n.plain })
	if runs(missing)+runs(added) <= mostNumbers {
		missing, added = pairOff(missing, added, p.sameNumber)
		missing, added = pairOffParts(missing, added)
		missing, added = pairOff(missing, added, p.sameHour)
		missing, added = pairOff(missing, added, p.sameYear)
	}
	added = slices.DeleteFunc(added, p.excuse(models.Target, len(missing) > 0))
	if len(missing) != len(added) {
		missing = slices.DeleteFunc(missing, p.excuse(models.Source, len(added) > 0))
	}
	switch {
	case len(missing) > 0:
		return append(findings, p.lostNumbers(missing, added, target).Finding)
	case len(added) > 0:
		written := listNumerals(added, p.target.Text)
		return append(findings, p.finding(models.Number, models.Info, added[0].span, "The source does not have %s", written).about(written).Finding)
	}
	return findings
}

// longestTerse is the length in bytes past which a text may repeat a number just to be clear.
const longestTerse = 200

var example = regexp.MustCompile(`(?i)\b(?:e\.?g\b|examples?\b|such as\b|z\. ?B\.|beispiel|par ex|ejemplo)|例|например`)

// lostNumbers reports all of a segment's missing numerals at once, since they mostly have one cause.
func (p *comparison) lostNumbers(missing, added, target []numeral) finding {
	written := listNumerals(missing, p.source.Text)
	found := p.finding(models.Number, models.Warning, p.target.whole(), "The translation does not have %s", written)
	if len(added) > 0 {
		found = p.finding(models.Number, models.Warning, added[0].span, "The source has %s, not %s", written, listNumerals(added, p.target.Text))
	}
	repeated, _ := unmatched(missing[:1], target, func(n numeral) string { return n.plain })
	switch {
	case len(missing) == 1 && len(added) == 1:
		found = found.replace(p.localised(missing[0], added[0]))
	case len(missing) == 1 && len(added) == 0 && len(repeated) == 0:
		found.Message = "The source has " + written + " more often than the translation"
		if len(p.source.Text) > longestTerse {
			found.Severity = models.Info
		}
	case len(missing) > 1 && example.MatchString(p.source.Text[:missing[0].span.Start]):
		found.Severity = models.Info // examples are replaced by local ones
	}
	return found.about(written).inSource(missing[0].span)
}

func runs(numerals []numeral) (n int) {
	for _, numeral := range numerals {
		n += len(numeral.parts())
	}
	return n
}

func listNumerals(numerals []numeral, s string) string {
	var written []string
	for _, n := range numerals {
		written = append(written, n.span.In(s))
	}
	return shorten(strings.Join(slices.Compact(written), " and "), longestQuote)
}

var numeronym = regexp.MustCompile(`^(?:[iI]18n|[lL]10n|[aA]11y)$`)

// numerals returns the numerals of the passage's prose and code. Other is the text it is compared with.
func (p *passage) numerals(other string) []numeral {
	if !strings.ContainsFunc(p.Text, unicode.IsDigit) {
		return nil
	}
	skip, hasElements := slices.Clone(p.Tags), strings.Contains(p.Text, "</") || strings.Contains(other, "</") || strings.Contains(p.Text, "/>")
	for _, code := range p.codes {
		isPercentage := code.Form[0] == '%' && !strings.ContainsFunc(code.Form, unicode.IsLetter) &&
			(strings.Contains(other, code.Form[1:]+"%") || strings.Contains(other, code.Form[1:]+" %")) // Turkish %50
		isBlank := code.Kind == text.Tag && !hasElements && !strings.Contains(code.Form, "=") // <file2>
		isCode := code.Kind == text.Literal && strings.Contains(code.Form, "`")
		if !isBlank && !isCode && (!isPercentage || strings.Contains(other, code.Form)) {
			skip = append(skip, code.Span)
		}
	}
	if key := accessKey.FindStringIndex(p.Text); key != nil {
		skip = append(skip, models.Span{Start: key[0], End: key[1]})
	}
	slices.SortFunc(skip, func(a, b models.Span) int { return a.Start - b.Start })
	return slices.DeleteFunc(numerals(p.Text, skip), func(n numeral) bool {
		return numeronym.MatchString(p.Text[max(0, n.span.Start-1):min(len(p.Text), n.span.End+1)])
	})
}

// checkNotation finds thousands that were copied into a locale which reads them as a fraction, or the reverse.
func (p *comparison) checkNotation(source, target []numeral) []models.Finding {
	var findings []models.Finding
	from, to := p.notations[models.Source], p.notations[models.Target]
	for _, t := range target[:min(len(target), mostNumbers)] {
		meant, isNumber := t.value(from)
		read, isReadable := t.value(to)
		written := t.span.In(p.target.Text)
		if isNumber && isReadable && meant != read && strings.Contains(written, from.group) && slices.ContainsFunc(source, func(s numeral) bool { return s.plain == t.plain }) {
			findings = append(findings, p.finding(models.Number, models.Warning, t.span, "%s is another number in this language, whose decimal separator is %s", written, quote(to.decimal)).
				about(written).replace(from.rewrite(written, to)).Finding)
		}
	}
	return findings
}

// localised returns a source's numeral as the translation should have it in place of a wrong one.
func (p *comparison) localised(n, wrong numeral) string {
	written := n.span.In(p.source.Text)
	_, isNumber := n.value(p.notations[models.Source])
	if _, isLocal := wrong.value(p.notations[models.Target]); isNumber && isLocal {
		return p.notations[models.Source].rewrite(written, p.notations[models.Target])
	}
	return written
}
