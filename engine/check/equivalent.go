package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"motjuste/models"
)

// This file holds the ways in which numbers that are written differently can be the same.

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

var myriads = regexp.MustCompile(`^\s?[十百千]?[万萬億亿兆만억]`)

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
	// East Asia counts in myriads, so its scales are not the others'.
	scaled, scaledToo := scale.MatchString(p.source.Text[s.span.End:]), scale.MatchString(p.target.Text[t.span.End:])
	if scaled != scaledToo || scaled && (myriads.MatchString(p.source.Text[s.span.End:]) || myriads.MatchString(p.target.Text[t.span.End:])) {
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
		type part struct {
			digits string
			of     int // how many its numeral has
		}
		var pool []part
		for _, other := range others {
			for _, digits := range other.parts() {
				pool = append(pool, part{withoutLeadingZeros(digits), len(other.parts())})
			}
		}
		return slices.DeleteFunc(slices.Clone(numerals), func(n numeral) bool {
			parts := n.parts()
			for _, digits := range parts {
				i := slices.IndexFunc(pool, func(p part) bool { return p.of != len(parts) && p.digits == withoutLeadingZeros(digits) })
				if i < 0 {
					return false
				}
				pool = slices.Delete(pool, i, i+1)
			}
			return true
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

var (
	eraYear    = regexp.MustCompile(`\p{Han}\p{Nd}{1,3}年$`)
	commonYear = regexp.MustCompile(`\d{3}年`)
)

// isEraYear reports whether a numeral of s counts the years of an era, as in 平成21年.
func isEraYear(s string, n numeral) bool {
	return eraYear.MatchString(s[max(0, n.span.Start-len("成")):min(len(s), n.span.End+len("年"))])
}

// sameYear reports whether one numeral is a year of an era, and the other one of the common calendar.
func (p *comparison) sameYear(s, t numeral) bool {
	return isEraYear(p.source.Text, s) && len(t.plain) == 4 || isEraYear(p.target.Text, t) && len(s.plain) == 4
}

var period = regexp.MustCompile(`^(?i)[ -](?:year|month|week|day|hour)\b`)

// excuse returns a test for the numerals of one side that need no numeral on the other.
// Rivalled says that the other side has a numeral left over, which is then the likelier counterpart.
func (p *comparison) excuse(side models.Side, rivalled bool) func(numeral) bool {
	own, other := p.source.Text, p.target.Text
	if side == models.Target {
		own, other = other, own
	}
	var spelled map[int]int
	hasCommonYear := strings.Contains(own, "年") && commonYear.MatchString(own)
	return func(n numeral) bool {
		if n.plain == "00" && strings.HasSuffix(own[:n.span.Start], ":") { // 9:00 is 9 o'clock
			return true
		}
		if hasCommonYear && len(n.plain) <= 2 && isEraYear(own, n) {
			return true
		}
		value, _ := n.value(p.notations[side])
		number, err := strconv.Atoi(withoutTrailingZeros(value))
		if err != nil {
			return false
		}
		// 1つ is an article, and "1 year" may become "annually" or "next year".
		if number == 1 && !rivalled && side == models.Source && (p.languages[side].Unspaced || period.MatchString(own[n.span.End:])) {
			return true
		}
		if strings.HasPrefix(own[n.span.End:], "万") {
			number *= 10000
		}
		if spelled == nil {
			// A word on the other side stands for the numeral unless it translates a word on this one.
			spelled = readSpelled(other, p.languages[side.Other()])
			for number, count := range readSpelled(own, p.languages[side]) {
				spelled[number] -= count
			}
		}
		if spelled[number] > 0 && (!rivalled || number > 1 || side == models.Source) {
			spelled[number]--
			return true
		}
		// Many words hold a small number, as "quarterly" may become "every 3 months".
		return !rivalled && number <= largestSpelled && (side == models.Target || !knowsNumberWords(p.languages[models.Target]))
	}
}
