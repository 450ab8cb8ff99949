package check

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"motjuste/models"
)

// A numeral is a run of digits in any script, with the separators between them.
type numeral struct {
	span  models.Span
	plain string // in ASCII digits; the separators are '.', ',', and ' ' for any that can only group
}

// A notation is how a locale writes numbers.
type notation struct{ decimal, group string }

// notationOf asks CLDR.
func notationOf(tag language.Tag) notation {
	separators := strings.FieldsFunc(message.NewPrinter(tag).Sprintf("%.1f", 1234567.5), unicode.IsDigit)
	return notation{decimal: separators[len(separators)-1], group: separators[0]}
}

// separator returns what a character between digits stands for in [numeral.plain], or 0.
func separator(r rune) byte {
	switch r {
	case '.', '．', '٫':
		return '.'
	case ',':
		return ','
	case ' ', '\u00A0', '\u202F', '\u2009', '\'', '’', '٬':
		return ' '
	}
	return 0
}

// numerals returns the numerals of s, but none that starts in one of the spans in skip, which are in order.
func numerals(s string, skip []models.Span) []numeral {
	var found []numeral
	for i := 0; i < len(s); {
		if len(skip) > 0 && i >= skip[0].Start {
			i, skip = max(i, skip[0].End), skip[1:]
			continue
		}
		plain, size := digitRun(s[i:])
		if size == 0 {
			i++
			continue
		}
		n := numeral{span: models.Span{Start: i}}
		whole, first := []byte(plain), len(plain)
		for i += size; ; {
			r, width := utf8.DecodeRuneInString(s[i:])
			between := separator(r)
			if plain, size = digitRun(s[i+width:]); size > 0 && r == '_' { // an access key, or 1_000
				whole, i = append(whole, plain...), i+width+size
				continue
			}
			if between == 0 || size == 0 || between == ' ' && (len(plain) != 3 || first > 3) {
				break
			}
			whole, i = append(append(whole, between), plain...), i+width+size
		}
		n.span.End, n.plain = i, string(whole)
		found = append(found, n)
	}
	return found
}

// digitRun returns the digits that s starts with, in ASCII, and their length in s.
func digitRun(s string) (plain string, size int) {
	size = len(s) - len(strings.TrimLeftFunc(s, unicode.IsDigit))
	return strings.Map(func(r rune) rune {
		zero := r // Unicode keeps each script's digits in a row from 0
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, s[:size]), size
}

// parts returns the numeral's runs of digits.
func (n numeral) parts() []string {
	return strings.FieldsFunc(n.plain, func(r rune) bool { return r < '0' })
}

// value returns the number that the numeral is in a notation, as digits with a decimal point.
// It is false for what is no number there, such as a version or a date.
func (n numeral) value(in notation) (string, bool) {
	point, _ := utf8.DecodeRuneInString(in.decimal)
	whole, fraction, hasFraction := strings.Cut(n.plain, string(separator(point)))
	groups := numeral{plain: whole}.parts()
	if strings.ContainsAny(fraction, ".,") || len(groups) > 1 && !areThousands(groups) {
		return "", false
	}
	value := withoutLeadingZeros(strings.Join(groups, ""))
	if hasFraction {
		value += "." + strings.ReplaceAll(fraction, " ", "")
	}
	return value, true
}

// areThousands reports whether runs of digits are grouped as in 1,234,567, or as India's 12,34,567.
func areThousands(groups []string) bool {
	last := len(groups) - 1
	return len(groups[0]) <= 3 && groups[0][0] != '0' && len(groups[last]) == 3 &&
		!slices.ContainsFunc(groups[1:last], func(g string) bool { return len(g) != 2 && len(g) != 3 })
}

func withoutLeadingZeros(digits string) string {
	return strings.TrimLeft(digits[:len(digits)-1], "0") + digits[len(digits)-1:]
}

// rewrite returns a number that is written in one notation as another would write it.
func (from notation) rewrite(written string, to notation) string {
	return strings.NewReplacer(from.decimal, to.decimal, from.group, to.group).Replace(written)
}
