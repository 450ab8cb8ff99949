package check

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/check/plural"
	"motjuste/models"
)

// Problems returns what is wrong with a document's files rather than with a translation:
// what could not be read, and what else msgfmt would refuse.
func Problems(d *models.Document) []models.Problem {
	if d.Format != gettext {
		return d.Problems
	}
	return slices.Concat(d.Problems, checkPluralRule(d), checkEntries(d))
}

var formCount = regexp.MustCompile(`nplurals\s*=\s*(\d+)`)

// declaredForms returns the number of plural forms that the header states, or 0.
func declaredForms(d *models.Document) int {
	found := formCount.FindStringSubmatch(d.PluralRule)
	if found == nil {
		return 0
	}
	n, _ := strconv.Atoi(found[1])
	return n
}

func checkPluralRule(d *models.Document) []models.Problem {
	if d.PluralRule == "" {
		return nil
	}
	rule, err := plural.Parse(d.PluralRule)
	if declared := declaredForms(d); err == nil && declared > 0 && len(rule) > declared {
		err = fmt.Errorf("it gives form %d, but nplurals is %d", len(rule)-1, declared)
	}
	if err == nil {
		return nil
	}
	const field = "Plural-Forms"
	file := d.Files[models.Target]
	problem := models.Problem{Path: file.Path, Message: "the rule in " + field + " cannot be used: " + err.Error()}
	if start := strings.Index(file.Text, field); start >= 0 {
		problem.Span = models.Span{Start: start, End: start + len(field)}
	}
	return []models.Problem{problem}
}

// checkEntries finds PO entries that repeat an earlier one, or have a wrong number of plural forms.
func checkEntries(d *models.Document) []models.Problem {
	var problems []models.Problem
	report := func(segment int, message string) {
		source := models.Place{Segment: segment, Span: models.Span{End: len(d.Segments[segment].Source.Text)}}
		problems = append(problems, models.Problem{Path: d.Files[models.Target].Path, Span: d.Locate(source), Message: message})
	}
	seen, declared := make(map[[2]string]struct{}, len(d.Segments)), declaredForms(d)
	for i, s := range d.Segments {
		if s.Plural != nil && s.Plural.Form > 0 {
			continue
		}
		known := len(seen)
		if seen[[2]string{s.Context, s.Unit}] = struct{}{}; len(seen) == known {
			report(i, "an earlier entry has the same msgid and msgctxt")
		}
		if s.Plural != nil && s.State == models.Translated && declared > 0 && s.Plural.Forms != declared {
			report(i, fmt.Sprintf("the header asks for %d plural forms, and this entry has %d", declared, s.Plural.Forms))
		}
	}
	return problems
}

// checkCharacters finds the first character that is no text: one lost in a wrong encoding, or a control code.
func checkCharacters(p *comparison) []models.Finding {
	start := strings.IndexFunc(p.target.Text, func(r rune) bool {
		return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
	})
	if start < 0 {
		return nil
	}
	r, size := utf8.DecodeRuneInString(p.target.Text[start:])
	span := models.Span{Start: start, End: start + size}
	switch {
	case strings.ContainsRune(p.source.Text, r):
		return nil
	case r == utf8.RuneError:
		return p.finding(models.Syntax, models.Warning, span, "A character was lost here, most likely by saving the file in a wrong encoding").alone()
	}
	return p.finding(models.Syntax, models.Warning, span, "The control character %U is not in the source", r).fix("Remove it", span, "").alone()
}
