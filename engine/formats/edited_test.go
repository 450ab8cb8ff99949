package formats_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"motjuste/engine/formats"
	"motjuste/models"
)

func edited(d *models.Document, e models.Edit) *models.Document {
	return formats.Edited(d, d.Files[models.Target].Path, e, formats.Options{Languages: d.Languages})
}

func insertion(at int, text string) models.Edit {
	return models.Edit{Span: models.Span{Start: at, End: at}, Text: text}
}

// checkEdited checks that an edit gives the document that reading the edited text does.
func checkEdited(t failer, d *models.Document, e models.Edit) *models.Document {
	t.Helper()
	got := edited(d, e)
	want := formats.Parse(got.Files, formats.Options{Languages: d.Languages})
	equal(t, got.Files[models.Target].Text, e.Apply(d.Files[models.Target].Text))
	if want != nil { // else the edit has made it another kind of file
		equal(t, slices.Concat(got.Segments), slices.Concat(want.Segments))
		equal(t, slices.Concat(got.Starts), slices.Concat(want.Starts))
		equal(t, slices.Concat(got.Problems), slices.Concat(want.Problems))
	}
	return got
}

func TestEditsGiveWhatReadingAgainDoes(t *testing.T) {
	for _, s := range slices.Concat(bilingual, keyed) {
		t.Run(s.target, rapid.MakeCheck(func(t *rapid.T) {
			d := s.document(t)
			for range 3 {
				span := anySpan(t, d.Files[models.Target].Text, 3)
				if i := rapid.IntRange(-1, len(d.Segments)-1).Draw(t, "in target"); i >= 0 {
					span = d.Locate(models.Place{Segment: i, Side: models.Target, Span: anySpan(t, d.Segments[i].Target.Text, 3)})
				}
				d = checkEdited(t, d, models.Edit{Span: span, Text: rapid.SampledFrom(append(awkward, "")).Draw(t, "text")})
			}
		}))
	}
}

func TestEditsKeepTheOtherSegments(t *testing.T) {
	for _, s := range samples {
		t.Run(s.target, func(t *testing.T) {
			d := s.document(t)
			i := slices.IndexFunc(d.Segments, (*models.Segment).Learnable)
			typed := edited(d, insertion(d.Locate(models.Place{Segment: i, Side: models.Target}).Start, "X"))
			equal(t, typed.Segments[i].Target.Text, "X"+d.Segments[i].Target.Text)
			extended := edited(d, insertion(len(d.Files[models.Target].Text), "\n"))
			for k := range d.Segments {
				if d.Starts[k] != d.Starts[i] && typed.Segments[k] != d.Segments[k] || extended.Segments[k] != d.Segments[k] && d.Segments[k].Target.Text != "" {
					t.Errorf("segment %d was replaced", k)
				}
			}
		})
	}
}

func TestABreakCostsOnlyItsUnit(t *testing.T) {
	for _, c := range []struct {
		sample
		old, broken, message string
		line                 int
	}{
		{bilingual[0], `"Bestellen"`, `"Bestellen`, "no closing quote", 12},
		{bilingual[0], `"Bestellen"`, `"Be"stellen"`, "outside the quotes", 12},
		{bilingual[0], `"Bestellen"`, `"Be\stellen"`, "unknown escape", 12},
		{bilingual[0], `msgstr "Bestellen"`, ``, "no msgstr", 11},
		{bilingual[0], `Bestellen`, "Best\xe4llen", "not UTF-8", 12},
		{bilingual[1], `Hallo`, `Hallo <`, "starts no complete tag", 7},
		{bilingual[1], `Hallo`, `Hallo <g id="`, "starts no complete tag", 7},
		{bilingual[1], `Hallo`, `Hallo <!--`, "starts no complete tag", 7},
		{bilingual[1], `Freund</g>`, `Freund`, "<g> is not closed", 7},
		{bilingual[1], `Hallo`, `Du & ich`, "&amp;", 7},
		{bilingual[1], `</trans-unit>`, ``, "<trans-unit> is not closed", 5},
		{bilingual[1], `Hallo`, strings.Repeat("<g>", 200), "nested more than 100 deep", 7},
		{bilingual[0], `Bestellen`, strings.Repeat("long ", 20_000), "longer than", 12},
		{keyed[0], `Sklep`, strings.Repeat("long ", 20_000), "longer than", 3},
		{bilingual[5], `ffnen</translation>`, `ffnen`, "<translation> is not closed", 9},
		{keyed[0], `\uded2",`, `\uded2,`, "no closing quote", 3},
		{keyed[0], `Sklep`, `"Sklep`, "expected a key", 3},
	} {
		t.Run(c.broken[:min(len(c.broken), 20)], func(t *testing.T) {
			whole := c.document(t)
			d := withTarget(whole, strings.Replace(whole.Files[models.Target].Text, c.old, c.broken, 1))
			equal(t, pairs(d)[1:], pairs(whole)[1:])
			if len(d.Problems) == 0 || !strings.Contains(d.Problems[0].Message, c.message) || d.Problems[0].Line != c.line || d.Segments[0].Learnable() {
				t.Errorf("got %s with %v, want it unfinished with %q on line %d", pairs(d)[0], d.Problems, c.message, c.line)
			}
		})
	}
}
