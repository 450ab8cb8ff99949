package formats_test

import (
	"slices"
	"strings"
	"testing"

	"motjuste/engine/formats"
	"motjuste/models"
)

// sourceAt returns the source that a cursor in the translation belongs to.
func sourceAt(d *models.Document, offset int) string {
	if at, ok := d.At(d.Files[models.Target].Path, offset); ok {
		return d.Segments[at.Segment].Source.Text
	}
	return ""
}

// typeInto types a span of the finished translation at an offset. After each letter the cursor
// must belong to the source that it has in the finished translation.
func typeInto(t *testing.T, d, finished *models.Document, part models.Span, at int) *models.Document {
	t.Helper()
	text := part.In(finished.Files[models.Target].Text)
	for i, r := range text {
		d = edited(d, insertion(at+i, string(r)))
		end := i + len(string(r))
		if want := sourceAt(finished, part.Start+end); want != "" && (r > '>' || r == ' ' && text[i-1] > '>') && r != '|' && sourceAt(d, at+end) != want {
			t.Fatalf("after %q the source is %q, want %q", text[max(0, end-30):end], sourceAt(d, at+end), want)
		}
	}
	return d
}

func between(text, from, to string) models.Span {
	return models.Span{Start: strings.Index(text, from), End: strings.Index(text, to) + len(to)}
}

func TestAlignmentHoldsWhileTheTranslationIsTyped(t *testing.T) {
	finished := prose[0].document(t)
	text := finished.Files[models.Target].Text
	part := between(text, "# Brot", "Dampf.")
	typeInto(t, withTarget(finished, text[:part.Start]), finished, part, part.Start)
}

func TestAlignmentHoldsWhileAMissingParagraphIsTyped(t *testing.T) {
	finished := prose[0].document(t)
	text := finished.Files[models.Target].Text
	part := between(text, "Brot braucht", "ruhen.")
	d := typeInto(t, withTarget(finished, models.Edit{Span: part}.Apply(text)), finished, part, part.Start)
	equal(t, pairs(d), pairs(finished))
}

func TestAlignmentHoldsWhileACopyIsOverwritten(t *testing.T) {
	finished := prose[0].document(t)
	d := withTarget(finished, finished.Files[models.Source].Text)
	equal(t, slices.ContainsFunc(d.Segments, func(s *models.Segment) bool { return s.State != models.Untranslated }), false)
	for i, s := range finished.Segments {
		whole := func(d *models.Document) models.Span {
			return d.Locate(models.Place{Segment: i, Side: models.Target, Span: models.Span{End: len(d.Segments[i].Target.Text)}})
		}
		if d.Segments[i].Source.Text != s.Source.Text {
			t.Fatalf("segment %d is %s", i, pairs(d)[i])
		}
		copied := whole(d)
		d = typeInto(t, edited(d, models.Edit{Span: copied}), finished, whole(finished), copied.Start)
	}
	equal(t, targets(d), targets(finished))
}

func TestAHalfOverwrittenCopyIsNotLearned(t *testing.T) {
	finished := prose[0].document(t)
	d := withTarget(finished, strings.Replace(finished.Files[models.Source].Text, "Never open the oven", "Öffnen Sie den Ofen nie", 1))
	equal(t, slices.ContainsFunc(d.Segments, (*models.Segment).Learnable), false)
}

func TestTheNextSentenceHasAPlaceBeforeItsFirstLetter(t *testing.T) {
	finished := prose[0].document(t)
	text := finished.Files[models.Target].Text
	for upTo, want := range map[string]string{
		"Brot braucht ": "Bread needs flour, water, salt and time.",
		"und Zeit. ":    "Mix 500 grams of flour with 350 grams of water.",
		"{#baking}\n\n": "Bread needs flour, water, salt and time.",
		"Schüssel\n- ":  "An oven that reaches 250 degrees",
		"</div>\n\n## ": "What you need",
	} {
		end := strings.Index(text, upTo) + len(upTo)
		equal(t, sourceAt(withTarget(finished, text[:end]+"\n"), end), want)
	}
}

func TestAnOutdatedTranslationKeepsWhatStillHolds(t *testing.T) {
	finished := prose[0].document(t)
	at := strings.Index(finished.Files[models.Source].Text, "## What")
	added := insertion(at, "Sourdough takes longer. Feed the starter the evening before you bake.\n\n")
	d := formats.Edited(finished, "guide.md", added, formats.Options{})
	want := slices.Insert(pairs(finished), 4, `untranslated "Sourdough takes longer." → ""`, `untranslated "Feed the starter the evening before you bake." → ""`)
	equal(t, pairs(d), want)
	equal(t, pairs(parse(d.Files)), want)
}

func TestAMissingParagraphGoesBetweenTwoThatWereJoined(t *testing.T) {
	d := parse([2]models.File{
		{Path: "a.md", Text: " Add 500 grams of flour.\n\nStir in 7 grams of yeast.\n\nBake at 250 degrees.\n"},
		{Path: "a.de.md", Text: "Nimm 500 Gramm Mehl. Backe bei 250 Grad.\n"},
	})
	equal(t, apply(d.Files[models.Target].Text, formats.SetTarget(d, 1, "Hefe dazu.", "")), "Nimm 500 Gramm Mehl. Hefe dazu. Backe bei 250 Grad.\n")
	equal(t, len(withTarget(d, "").Segments), 3)
}

func TestFillingAfterAnUnfinishedSentence(t *testing.T) {
	d := parse([2]models.File{{Path: "a.md", Text: "Add the flour. Bake it.\n"}, {Path: "a.de.md", Text: "Nimm "}})
	edits := formats.SetTargets(d, []formats.Filling{{Segment: 0, Text: "Nimm das Mehl."}, {Segment: 1, Text: "Back es."}})
	equal(t, apply("Nimm ", edits), "Nimm das Mehl. Back es.")
}

func TestAnOriginalOnItsOwn(t *testing.T) {
	for _, s := range slices.Concat(keyed, prose) {
		d := parse([2]models.File{s.files(t)[models.Source]})
		if len(d.Segments) == 0 || slices.ContainsFunc(d.Segments, func(s *models.Segment) bool { return !s.Target.Absent }) {
			t.Errorf("%s has %q", s.source, pairs(d))
		}
		equal(t, formats.SetTarget(d, 0, "x", ""), nil)
	}
}
