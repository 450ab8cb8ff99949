package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"motjuste/engine/text"
	"motjuste/models"
)

// A trial is one translation and what the checks make of it.
type trial struct {
	// setting is the target language or a pair such as "de>en", then any of: PO flags, "fuzzy",
	// "as=FORMAT", and "form=N/OF" for a plural form, whose source is then "singular|plural".
	setting        string
	source, target string
	// want is empty for silence. Otherwise each finding is "severity [marked text]", or "severity about
	// subject" if it marks the whole target, followed
	// by " → fixed target" if it has a fix. Findings are joined by "; ".
	want string
}

func (tr trial) build() (*Checker, *models.Segment) {
	words := strings.Fields(tr.setting)
	pair := models.Pair{Source: "en", Target: words[0]}
	if source, target, ok := strings.Cut(words[0], ">"); ok {
		pair = models.Pair{Source: source, Target: target}
	}
	d := &models.Document{Format: gettext}
	s := &models.Segment{State: models.Translated, Source: models.Passage{Text: tr.source}, Target: models.Passage{Text: tr.target}}
	for _, word := range words[1:] {
		var forms models.Plural
		if format, ok := strings.CutPrefix(word, "as="); ok {
			d.Format, d.Files[models.Source].Path = format, "a."+format
		} else if _, err := fmt.Sscanf(word, "form=%d/%d", &forms.Form, &forms.Forms); err == nil {
			forms.Singular, forms.Other, _ = strings.Cut(tr.source, "|")
			s.Plural, s.Source.Text = &forms, forms.Other
			if forms.Form == 0 && forms.Forms > 1 {
				s.Source.Text = forms.Singular
			}
		} else if word == "fuzzy" {
			s.State = models.Review
		} else {
			s.Flags = append(s.Flags, strings.Replace(word, ":", ": ", 1))
		}
	}
	for _, p := range []*models.Passage{&s.Source, &s.Target} {
		for _, code := range text.Codes(p.Text) {
			if d.Format == "xliff" && code.Kind == text.Tag {
				p.Tags = append(p.Tags, code.Span)
			}
		}
	}
	return New(d, pair), s
}

func describe(s *models.Segment, findings []models.Finding) string {
	var all []string
	for _, f := range findings {
		one := fmt.Sprintf("%s [%s]", f.Severity, f.Place.Span.In(s.Passage(f.Place.Side).Text))
		if f.Place.Side == models.Target && f.Place.Span.Len() == len(s.Target.Text) {
			one = fmt.Sprintf("%s about %s", f.Severity, f.Subject)
		}
		for _, fix := range f.Fixes {
			one += " → " + fix.Edit.Apply(s.Target.Text)
		}
		all = append(all, strings.TrimSuffix(one, " about "))
	}
	return strings.Join(all, "; ")
}

// run holds each trial against all the checks: another code than the given one is a false alarm.
// A fix must cure its finding.
func run(t *testing.T, code models.Code, trials []trial) {
	t.Helper()
	for _, tr := range trials {
		checker, s := tr.build()
		findings := checker.Segment(0, s)
		if got := describe(s, findings); got != tr.want {
			t.Errorf("%s: %q / %q\n got %q\nwant %q", tr.setting, tr.source, tr.target, got, tr.want)
		}
		for _, f := range findings {
			if f.Code != code {
				t.Errorf("%q / %q: unexpected %s: %s", tr.source, tr.target, f.Code, f.Message)
			}
			for _, fix := range f.Fixes {
				fixed := tr
				fixed.target = fix.Edit.Apply(tr.target)
				_, after := fixed.build()
				if slices.ContainsFunc(checker.Segment(0, after), func(g models.Finding) bool { return g.Message == f.Message }) {
					t.Errorf("%q: the fix leaves the finding: %s", fixed.target, f.Message)
				}
			}
		}
	}
}
