package placeholder

import (
	"regexp"
	"slices"
	"strings"

	"motjuste/engine/text"
)

// Guess reads the placeholders of a text whose syntax nothing states.
// Codes are those of the text; any that starts with one of the signs in skip is passed over.
func Guess(s string, codes []text.Token, skip string) Reading {
	var r Reading
	for _, code := range codes {
		if code.Kind == text.Placeholder {
			r.guess(s, code.Span.Start, code.Span.End, skip)
		} else if code.Kind == text.Tag || code.Form[0] == '`' { // <a href="%s">, `%s`
			inside := strings.TrimLeft(code.Form, "<`")
			for _, inner := range text.Codes(inside) {
				if span := inner.Span.Shift(code.Span.End - len(inside)); inner.Kind == text.Placeholder {
					r.guess(s, span.Start, span.End, skip)
				}
			}
		}
	}
	return r
}

// Guessed is the syntax by which to compare the readings of [Guess].
var Guessed = Syntax{reorders: true}

var (
	anyPrintf = printf{flags: "#0-+'I", sizes: cSizes, inert: "%", numbered: true, names: "()", verbs: map[string]string{
		integer: "diouxX", "float": "efg", "char": "c", "string": "sr", "object": "@"}}
	// The name in {name:>8}, {{name, number}}, {{- name}} and $t(name, {...}).
	bracedName = regexp.MustCompile(`^(\{\{|\{|\$t\()[\s-]*([^\s,:!|})]*)`)
	// A directive of strftime that is none of printf's. Translators rewrite dates freely.
	dateDirective = regexp.MustCompile(`^%0?[aAbBCDFHIjklmMpPRSTUVwWyYzZEO]$`)
)

func (r *Reading) guess(s string, start, end int, skip string) {
	form := s[start:end]
	if form == "%%" || form[0] == '}' || len(form) == len("%-e") && form[1] == '-' /* %-encoding */ || strings.Contains(skip, form[:1]) {
		return
	}
	if found := bracedName.FindStringSubmatch(form); found != nil {
		if form == "{}" || found[2] != "" && !strings.Contains(form, "...") && (found[1] != "{" || !strings.Contains(form, ": ")) {
			r.add(s, start, end, found[1]+found[2], "")
		}
		return
	}
	if form[0] == '%' {
		trial := Reading{next: r.next}
		if anyPrintf.directive(&trial, s[:end], start) == end && trial.Fault == nil {
			r.Placeholders, r.next = append(r.Placeholders, trial.Placeholders...), trial.next
			return
		}
		form = strings.Replace(form, "%L", "%", 1) // Qt's %L1 is %1 in the locale's digits
	}
	r.add(s, start, end, strings.NewReplacer("{", "", "}", "", "|", "").Replace(form), "")
}

// IsDateFormat reports whether a guessed reading is a pattern for strftime.
func (r *Reading) IsDateFormat() bool {
	return slices.ContainsFunc(r.Placeholders, func(p Placeholder) bool { return dateDirective.MatchString(p.Text) })
}

var unmistakable = regexp.MustCompile(`^(?:%(?:\d+\$|\(\w+\))?(?:\.\d)?l*[sdf@]|[%$]?\{\w+\}|\{\{.*\}\}|\$t\(.*)$`)

// IsUnmistakable reports whether a guessed placeholder could not be anything else,
// as $PATH could be a name that the text mentions, and %50 a percentage in Turkish.
func (p Placeholder) IsUnmistakable() bool { return unmistakable.MatchString(p.Text) }
