package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"motjuste/engine/check/placeholder"
	"motjuste/engine/check/plural"
	"motjuste/engine/text"
	"motjuste/models"
)

// checkPlaceholders compares the placeholders in each syntax that the segment's flags name,
// and then those that can be recognised without a flag.
func checkPlaceholders(p *comparison) []models.Finding {
	if !strings.ContainsAny(p.source.Text+p.target.Text, "%{}$~") && p.segment.Plural == nil {
		return nil
	}
	if forms := p.segment.Plural; forms != nil && forms.Other != "" && forms.Other != p.source.Text {
		p = p.otherSource() // the program passes what the plural needs, whatever the number
	}
	var findings []models.Finding
	settled := "" // the signs that need no guessing
	use := func(syntax placeholder.Syntax, severity models.Severity) {
		settled += string(syntax.Sign)
		findings = append(findings, formatStrings{p, syntax, severity, syntax.Read(p.source.Text), syntax.Read(p.target.Text)}.check()...)
	}
	for _, flag := range p.segment.Flags {
		if syntax, no, ok := placeholder.ForFlag(flag); ok && no {
			settled += string(syntax.Sign)
		} else if ok {
			use(syntax, models.Error)
		}
	}
	if !strings.Contains(settled, "{") && (placeholder.HasBranches(p.source.Text) || placeholder.HasBranches(p.target.Text)) {
		if p.isARB {
			use(placeholder.Flutter, models.Error)
		} else {
			use(placeholder.ICU, models.Error)
		}
	}
	return append(findings, p.guessedPlaceholders(settled)...)
}

// guessedPlaceholders compares the placeholders that no flag announces.
func (p *comparison) guessedPlaceholders(settled string) []models.Finding {
	source := p.source.guess(settled)
	if source.IsDateFormat() {
		return append(p.checkDay(), p.guessedPlaceholders(settled+"%")...)
	}
	severity := models.Warning
	if p.holdsMessages() {
		severity = models.Error
	}
	syntax, target := placeholder.Guessed, p.target.guess(settled)
	syntax.Read = func(s string) placeholder.Reading { return placeholder.Guess(s, text.Codes(s), settled) }
	target.Placeholders = slices.DeleteFunc(target.Placeholders, func(t placeholder.Placeholder) bool {
		if p.segment.Plural != nil && strings.Trim(t.Argument, "{%") == "count" && !source.Passes(t.Argument) {
			return true // every plural is given its count
		}
		sameSign := func(s placeholder.Placeholder) bool { return s.Text[0] == t.Text[0] }
		return !t.Ordered && !t.IsUnmistakable() && !slices.ContainsFunc(source.Placeholders, sameSign)
	})
	return formatStrings{p, syntax, severity, source, target}.check()
}

var showsDay = regexp.MustCompile(`%[-_0#^]?[EO]?[decxDF]`)

// checkDay finds a pattern for strftime that has lost the day. All else in it is the locale's choice.
func (p *comparison) checkDay() []models.Finding {
	day := showsDay.FindString(p.source.Text)
	if day == "" || showsDay.MatchString(p.target.Text) {
		return nil
	}
	return p.finding(models.Placeholder, models.Warning, p.target.whole(), "The date has no day: %s is missing", day).about(day).alone()
}

// holdsMessages reports whether the file is one of a program's, and has no flags to say which
// of its strings are format strings. There, what looks like a placeholder is one.
func (c *Checker) holdsMessages() bool {
	return !c.isProse() && c.format != gettext && c.format != "mo" && c.format != "tmx"
}

func (p *passage) guess(settled string) placeholder.Reading {
	codes := slices.DeleteFunc(slices.Clone(p.codes), func(code text.Token) bool { return p.isMarkup(code.Span) })
	return placeholder.Guess(p.Text, codes, settled)
}

// formatStrings are a source and its translation, read in one syntax.
type formatStrings struct {
	*comparison
	syntax       placeholder.Syntax
	severity     models.Severity
	passed, used placeholder.Reading
}

func (f formatStrings) check() []models.Finding {
	if f.passed.Fault != nil {
		return nil // the source is no such format string after all
	}
	if fault := f.used.Fault; fault != nil {
		found := f.finding(models.Placeholder, f.severity, fault.Span, "%s", fault.Message).about(fault.Span.In(f.target.Text))
		if fault.Repair != "" {
			found = found.replace(fault.Repair)
		}
		return found.alone()
	}
	differences := placeholder.Compare(f.passed, f.used)
	if edit, ok := f.syntax.Renumber(f.passed, f.used, f.target.Text); ok && len(differences) > 0 {
		return f.finding(models.Placeholder, f.severity, edit.Span, "The placeholders are in another order than in the source, so each must say which argument it takes").
			fix("Number the placeholders", edit.Span, edit.Text).alone()
	}
	var findings []models.Finding
	countOmitted := false
	for _, d := range firstFew(differences) {
		switch {
		case d.Target == nil:
			findings = append(findings, f.missing(d.Source, &countOmitted)...)
		case d.Source == nil:
			findings = append(findings, f.added(d.Target).Finding)
		default:
			findings = append(findings, f.replaced(d.Source, d.Target).Finding)
		}
	}
	if len(findings) > 0 {
		return findings
	}
	return firstFew(f.checkBranches())
}

// often is from how many numbers on msgfmt demands every placeholder in a plural form.
const often = 5

func (f formatStrings) missing(s *placeholder.Placeholder, countOmitted *bool) []models.Finding {
	found := f.finding(models.Placeholder, f.severity, f.target.whole(), "The placeholder %s is missing", s.Text).about(s.Text)
	if f.source.Text == f.segment.Source.Text {
		found = found.inSource(s.Span)
	}
	if f.segment.Plural == nil || !f.syntax.CanOmit(s, f.used) {
		return found.alone()
	}
	singular := f.syntax.Read(f.segment.Plural.Singular)
	isCount := !singular.Passes(s.Argument) || !*countOmitted && f.passed.MayBeCount(s)
	*countOmitted = *countOmitted || isCount
	numbers := f.served()
	if len(numbers) < often {
		found.Severity = models.Warning
	}
	if isCount && !needsCount(numbers) {
		return nil
	}
	if isCount {
		found.Message += ": this form serves " + someOf(numbers)
	}
	return found.alone()
}

// served returns the numbers for which the program shows the segment's plural form.
func (p *comparison) served() []int {
	form, rule := p.segment.Plural, p.forms()
	if form.Forms == 1 || form.Form >= len(rule) {
		return plural.Any
	}
	fractionsApart := len(p.categories()[len(plural.Categories)-1]) == 0 && form.Forms == len(rule)+1 // as Russian's "other"
	if len(rule) != form.Forms && !fractionsApart && p.format != gettext && form.Form < form.Forms-1 {
		return nil // the file lists some other choice of forms
	}
	numbers := rule[form.Form]
	for _, flag := range p.segment.Flags {
		var least, most int
		if _, err := fmt.Sscanf(flag, "range: %d..%d", &least, &most); err == nil {
			numbers = slices.DeleteFunc(slices.Clone(numbers), func(n int) bool { return n < least || n > most })
		}
	}
	return numbers
}

// needsCount reports whether a form must show its number. Where 0 shares the form of 1, as in French, it need not.
func needsCount(numbers []int) bool {
	return len(numbers) > 1 && !slices.Equal(numbers, []int{0, 1})
}

func someOf(numbers []int) string {
	const shown = 3
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers[:min(shown, len(numbers))]), "[]"), " ", ", ")
	if len(numbers) > shown {
		list += " and so on"
	}
	return list
}

func (f formatStrings) added(t *placeholder.Placeholder) finding {
	found := f.finding(models.Placeholder, f.severity, t.Span, "The placeholder %s is not in the source", t.Text).about(t.Text)
	if strings.HasPrefix(t.Text, "% ") { // as in "100% sure"
		found.Message = fmt.Sprintf("%s is read as a placeholder: a percent sign must be written %%%% here", quote(t.Text))
		return found.fix("Change to “%%”", at(t.Span.Start), "%")
	}
	return found
}

func (f formatStrings) replaced(s, t *placeholder.Placeholder) finding {
	found := f.finding(models.Placeholder, f.severity, t.Span, "The source has %s here, not %s", s.Text, t.Text).about(s.Text)
	if f.source.Text == f.segment.Source.Text {
		found = found.inSource(s.Span)
	}
	switch number, _, numbered := strings.Cut(t.Text, "$"); {
	case strings.Contains(s.Text+t.Text, "*") || s.Text != s.Span.In(f.source.Text) || t.Text != t.Span.In(f.target.Text):
		return found // it is more than one piece of text
	case s.Ordered && numbered && number != "":
		return found.replace("%" + s.Argument + "$" + s.Text[1:])
	case t.Ordered && !s.Ordered && len(f.used.Placeholders) > 1:
		return found // the others would have to be numbered too
	}
	return found.replace(s.Text)
}

// checkBranches compares the cases of ICU's plural and select arguments.
func (f formatStrings) checkBranches() []models.Finding {
	var findings []models.Finding
	for _, b := range f.used.Branches {
		inSource := func(key string) int {
			return slices.IndexFunc(f.passed.Branches, func(s placeholder.Branch) bool { return s.Argument == b.Argument && s.Key == key })
		}
		other, category := inSource("other"), slices.Index(plural.Categories, b.Key)
		switch {
		case other < 0:
		case !b.Plural && inSource(b.Key) < 0:
			findings = append(findings, f.finding(models.Placeholder, models.Warning, b.Span,
				"{%s} has no case %s in the source: the names of cases are not translated", b.Argument, quote(b.Key)).about(b.Key).Finding)
		case b.Plural && category >= 0 && !b.Counts && f.passed.Branches[other].Counts && (b.Key == "other" || needsCount(f.categories()[category])):
			findings = append(findings, f.finding(models.Placeholder, models.Warning, b.Span,
				"The case %s serves many numbers, but has no # to show which", quote(b.Key)).about("#").Finding)
		}
	}
	return findings
}
