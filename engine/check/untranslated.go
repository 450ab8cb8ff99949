package check

import (
	"strings"
	"unicode"

	"motjuste/engine/text"
	"motjuste/models"
)

// checkCopy finds a translation that is a copy of its source. Names, commands and single
// words are often the same in two languages, so the source must read as a phrase.
func checkCopy(p *comparison) []models.Finding {
	source, target := p.languages[models.Source], p.languages[models.Target]
	if p.source.Text != p.target.Text || source == target || p.segment.State != models.Translated || looksLikeCode(&p.source) {
		return nil
	}
	if !source.Unspaced && !strings.Contains(p.source.Text, " ") {
		return nil
	}
	var words, lower, grammatical int
	for _, t := range source.Tokens(p.source.Text) {
		if t.Kind != text.Word {
			continue
		}
		words++
		if !strings.ContainsFunc(t.Form, unicode.IsUpper) {
			lower++
			if len(t.Form) > 1 && !source.IsContent(t) && (source.Unspaced || target.IsContent(t)) {
				grammatical++
			}
		}
	}
	severity := models.Warning
	switch isSentence := text.IsCapitalized(p.source.Text) && lower == words-1; {
	case words >= 3 && lower >= 2 && (grammatical > 0 || isSentence && (words == 3 || !source.KnowsFunctionWords())):
	case words >= 2 && isSentence || words >= 4 && lower == words && !source.KnowsFunctionWords():
		severity = models.Info
	default:
		return nil
	}
	return p.finding(models.NotTranslated, severity, p.target.whole(), "The translation is a copy of the source").alone()
}

// looksLikeCode reports whether a text has the signs of a command line or a program.
func looksLikeCode(p *passage) bool {
	prose, start := "", 0
	for _, code := range p.codes {
		if code.Kind == text.Tag && !strings.Contains(p.Text, "</") && !p.isMarkup(code.Span) {
			return true // a blank such as <file>
		}
		prose, start = prose+p.Text[start:code.Span.Start], code.Span.End
	}
	prose += p.Text[start:]
	return strings.ContainsAny(prose, "=|<[{#\\") || strings.Contains(prose, "--") || strings.Contains(prose, ">>>") || strings.Contains(prose, "()")
}

// fewLeft is how many empty segments are few enough to be overlooked. More are work in progress.
const fewLeft = 20

// Empty returns the findings about segments without a translation: those that the product would show
// as a blank, and the last few of a document that is nearly done. With all, it returns every one.
func Empty(d *models.Document, all bool) []models.Finding {
	var blank, left []models.Finding
	done := 0
	for i, s := range d.Segments {
		if !isBlank(s) {
			done++
			continue
		}
		found := models.Finding{Code: models.NotTranslated, Place: models.Place{Segment: i, Span: models.Span{End: len(s.Source.Text)}}}
		switch {
		case s.State == models.Locked || strings.TrimSpace(s.Source.Text) == "":
		case s.Target.Text != "" && !strings.Contains(s.Target.Text, " "): // one word may be its own translation
		case s.Plural != nil && s.Plural.Form > 0 && i >= s.Plural.Form && d.Segments[i-s.Plural.Form].State == models.Translated:
			found.Severity, found.Message = models.Warning, "This plural form is empty, though the first is translated"
			blank = append(blank, found)
		case s.State == models.Translated:
			found.Severity, found.Message = models.Warning, "The segment is marked as translated, but is empty"
			blank = append(blank, found)
		case all || len(left) <= fewLeft:
			found.Severity, found.Message = models.Hint, "Not translated yet"
			left = append(left, found)
		}
	}
	if all || len(left) <= min(fewLeft, done) {
		return append(blank, left...)
	}
	return blank
}
