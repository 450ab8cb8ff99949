package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"motjuste/engine/text"
	"motjuste/models"
)

// mostNumbers is how many numerals a segment may have and still be paired off one by one.
const mostNumbers = 200

// checkNumbers looks for numbers that a translation changed, lost or added. A number may be
// written in the target's notation and digits, spelled out, or reordered as part of a date.
func checkNumbers(p *comparison) []models.Finding {
	source, target := p.source.numerals(p.target.Text), p.target.numerals(p.source.Text)
	if len(source)+len(target) == 0 {
		return nil
	}
	findings := p.checkNotation(source, target)
	missing, added := unmatched(source, target, func(n numeral) string { return n.plain })
	if len(missing)+len(added) <= mostNumbers {
		missing, added = pairOff(missing, added, p.sameNumber)
		missing, added = pairOffParts(missing, added)
		missing, added = pairOff(missing, added, p.sameHour)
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
		found.Severity, found.Message = models.Info, "The source has "+written+" more often than the translation"
	case len(missing) > 1 && example.MatchString(p.source.Text[:missing[0].span.Start]):
		found.Severity = models.Info // examples are replaced by local ones
	}
	return found.about(written).inSource(missing[0].span)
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
	skip := slices.Clone(p.Tags)
	for _, code := range p.codes {
		isPercentage := code.Form[0] == '%' && (strings.Contains(other, code.Form[1:]+"%") || strings.Contains(other, code.Form[1:]+" %")) // Turkish %50
		isMarkup := code.Kind != text.Literal || !strings.Contains(code.Form, "`")
		if isMarkup && (!isPercentage || strings.Contains(other, code.Form)) {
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

// pairOff removes the pairs for which same holds.
func pairOff(source, target []numeral, same func(s, t numeral) bool) (missing, added []numeral) {
	for _, s := range source {
		if i := slices.IndexFunc(target, func(t numeral) bool { return same(s, t) }); i >= 0 {
			target = slices.Delete(target, i, i+1)
		} else {
			missing = append(missing, s)
		}
	}
	return missing, target
}

// scale matches a word after a number that multiplies it, so that 5 million may be 500万.
var scale = regexp.MustCompile(`^[\s\x{A0}]*(?:[十百千万萬億亿兆천만억]|(?i:thousand|tausend|mil|bil|trill|mio|mrd|md\b|mln|mld|bn\b|тыс|млн|млрд|мил|lakh|crore|लाख|करोड़)|[kKM]\b)`)

func (p *comparison) sameNumber(s, t numeral) bool {
	a, ok := s.value(p.notations[models.Source])
	if !ok {
		return slices.Equal(s.parts(), t.parts())
	}
	b, ok := t.value(p.notations[models.Target])
	if !ok { // many locales are written in two notations
		b, _ = t.value(notation{decimal: t.plain[strings.LastIndexAny(t.plain, "., "):][:1]})
		return a == b
	}
	if scale.MatchString(p.source.Text[s.span.End:]) != scale.MatchString(p.target.Text[t.span.End:]) || p.languages[models.Source].Unspaced != p.languages[models.Target].Unspaced && scale.MatchString(p.source.Text[s.span.End:]) {
		significant := func(value string) string { return strings.Trim(strings.Replace(value, ".", "", 1), "0") }
		return significant(a) == significant(b)
	}
	return withoutTrailingZeros(a) == withoutTrailingZeros(b)
}

func withoutTrailingZeros(value string) string {
	if !strings.Contains(value, ".") {
		return value
	}
	return strings.TrimSuffix(strings.TrimRight(value, "0"), ".")
}

// pairOffParts removes the numerals whose runs of digits are all on the other side,
// but joined differently, as in 12/31/2030 and 31.12.2030.
func pairOffParts(source, target []numeral) (missing, added []numeral) {
	without := func(numerals, others []numeral) []numeral {
		return slices.DeleteFunc(slices.Clone(numerals), func(n numeral) bool {
			return !slices.ContainsFunc(n.parts(), func(part string) bool {
				return !slices.ContainsFunc(others, func(other numeral) bool {
					parts := other.parts()
					return len(parts) != len(n.parts()) && slices.ContainsFunc(parts, func(o string) bool { return withoutLeadingZeros(o) == withoutLeadingZeros(part) })
				})
			})
		})
	}
	return without(source, target), without(target, source)
}

var afternoon = regexp.MustCompile(`(?i)\d\s?p\.?m\b|午後|下午|晚上|오후`)

// sameHour reports whether two numerals are one hour on the clocks of 12 and of 24 hours.
func (p *comparison) sameHour(s, t numeral) bool {
	a, _ := strconv.Atoi(s.parts()[0])
	b, _ := strconv.Atoi(t.parts()[0])
	return a+12 == b && afternoon.MatchString(p.source.Text) || b+12 == a && afternoon.MatchString(p.target.Text)
}

// excuse returns a test for the numerals of one side that need no numeral on the other.
// Rivalled says that the other side has a numeral left over, which is then the likelier counterpart.
func (p *comparison) excuse(side models.Side, rivalled bool) func(numeral) bool {
	own, other := p.source.Text, p.target.Text
	if side == models.Target {
		own, other = other, own
	}
	var spelled *spelledNumbers
	return func(n numeral) bool {
		if n.plain == "00" && strings.HasSuffix(own[:n.span.Start], ":") { // 9:00 is 9 o'clock
			return true
		}
		value, _ := n.value(p.notations[side])
		number, err := strconv.Atoi(value)
		if err != nil {
			return false
		}
		if spelled == nil {
			spelled = readSpelled(other, p.languages[side.Other()])
		}
		if rivalled {
			return spelled.has(number) && (number > 1 || side == models.Source)
		}
		// Many words hold a small number, as "quarterly" may become "every 3 months".
		return spelled.mayHave(number) || side == models.Target && number <= largestSpelled
	}
}
