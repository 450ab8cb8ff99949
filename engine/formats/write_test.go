package formats_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"motjuste/engine/formats"
	"motjuste/models"
)

// awkward are pieces of text that mean something in one format or another.
var awkward = []string{
	`"`, `\`, `\n`, "\n", "\r", "\t", " ", "<", ">", "&", "&amp;", "]]>", "<![CDATA[", "<!--", "-->", "</target>", "<b>", "%s", "'", "#", "{", "}", ",",
	"msgid", "é", "日本語", "👩‍💻", "\x1b", "00:00:01,000", "7", "a rather long run of words that needs wrapping ",
}

// anyText draws a text from awkward pieces, the segment's own tags and any characters.
func anyText(s *models.Segment) *rapid.Generator[string] {
	pieces := slices.Clone(awkward)
	for _, tag := range s.Source.Tags {
		pieces = append(pieces, tag.In(s.Source.Text), tag.In(s.Source.Text))
	}
	return rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(pieces), rapid.StringN(0, 4, -1)), 0, 12),
		func(pieces []string) string { return strings.Join(pieces, "") })
}

// fitsCue reports whether a subtitle can hold a text: an empty line ends a cue, and SubRip cannot escape an arrow.
func fitsCue(format, text string) bool {
	return !strings.Contains(text, "\r") && (format == "vtt" || !strings.Contains(text, "-->")) &&
		!slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
}

func withLineEnds(files [2]models.File, eol string) [2]models.File {
	for side := range files {
		files[side].Text = strings.ReplaceAll(files[side].Text, "\n", eol)
	}
	return files
}

func targets(d *models.Document) (texts []string) {
	for _, s := range d.Segments {
		texts = append(texts, s.Target.Text)
	}
	return texts
}

func TestAnyTextInAnyTargetChangesJustThat(t *testing.T) {
	for _, s := range slices.Concat(bilingual, keyed) {
		t.Run(s.target, rapid.MakeCheck(func(t *rapid.T) {
			eol := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
			d := parse(withLineEnds(s.files(t), eol))
			i := rapid.IntRange(0, len(d.Segments)-1).Draw(t, "segment")
			old, file := d.Segments[i], d.Files[models.Target].Text
			text := anyText(old).Filter(func(text string) bool {
				return d.Format != "srt" && d.Format != "vtt" || fitsCue(d.Format, text)
			}).Draw(t, "text")
			state := rapid.SampledFrom([]models.State{"", models.Review, models.Translated}).Draw(t, "state")

			edits := formats.SetTarget(d, i, text, state)
			if old.State == models.Locked || old.Unit == "help.steps.1" { // an array cannot have a hole
				equal(t, edits, nil)
				return
			}
			after := withTarget(d, apply(file, edits))
			want := targets(d)
			want[i] = text
			equal(t, after.Problems, nil)
			equal(t, targets(after), want)
			checkWellFormed(t, after, text)
			if state != "" && strings.TrimSpace(text) != "" && s.source == "" && d.Format != "tmx" {
				equal(t, after.Segments[i].State, state)
			}
			for _, e := range edits {
				if strings.Count(e.Text, "\n") != strings.Count(e.Text, eol) {
					t.Fatalf("%q does not follow the file's line ends", e.Text)
				}
			}
			if s.source == "" { // the unit's neighbours keep their bytes
				next := slices.IndexFunc(d.Starts, func(starts [2]int) bool { return starts[0] > d.Starts[i][0] })
				if len(edits) > 0 && (edits[0].Span.Start < d.Starts[i][0] || next >= 0 && edits[len(edits)-1].Span.End > d.Starts[next][0]) {
					t.Fatalf("%v reach outside the unit", edits)
				}
			}
		}))
	}
}

// checkWellFormed asks the standard library's stricter parsers.
func checkWellFormed(t failer, d *models.Document, text string) {
	switch file := d.Files[models.Target].Text; d.Format {
	case "json":
		equal(t, json.Valid([]byte(file)), true)
	case "xliff", "qt":
		if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' || r == 0xFFFE || r == 0xFFFF }) {
			return
		}
		for decoder := xml.NewDecoder(strings.NewReader(file)); ; {
			if _, err := decoder.Token(); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatalf("%v in\n%s", err, file)
			}
		}
	}
}

// Prose has no escapes, and its targets are found by alignment: so the text is a sentence like the one it replaces.
func TestAnySentenceInAnyTargetChangesJustThat(t *testing.T) {
	for _, s := range prose {
		t.Run(s.target, rapid.MakeCheck(func(t *rapid.T) {
			d := s.document(t)
			i := rapid.IntRange(0, len(d.Segments)-1).Filter(func(i int) bool { return !d.Segments[i].Target.Absent }).Draw(t, "segment")
			want := targets(d)
			word := rapid.SampledFrom([]string{"Ü", "Q&A ", `X\y `, "**Z** ", "A<b> ", "日本語", "B `c` ", `C"d" `}).Draw(t, "word")
			want[i] = word + want[i]
			equal(t, targets(withTarget(d, apply(d.Files[models.Target].Text, formats.SetTarget(d, i, want[i], "")))), want)
		}))
	}
}

func TestAnyPartOfATargetCanBeEdited(t *testing.T) {
	for _, s := range append(slices.Clone(bilingual), keyed[0]) {
		t.Run(s.target, rapid.MakeCheck(func(t *rapid.T) {
			d := s.document(t)
			i := rapid.IntRange(0, len(d.Segments)-1).Filter(func(i int) bool { return d.Segments[i].State != models.Locked && !d.Segments[i].Target.Absent }).Draw(t, "segment")
			want := targets(d)
			e := models.Edit{Span: anySpan(t, want[i], len(want[i])), Text: anyText(d.Segments[i]).Draw(t, "text")}
			want[i] = e.Apply(want[i])
			after := withTarget(d, apply(d.Files[models.Target].Text, formats.EditTarget(d, i, e)))
			equal(t, targets(after), want)
			equal(t, after.Problems, nil)
		}))
	}
}

// anySpan draws a span of whole characters.
func anySpan(t *rapid.T, text string, longest int) models.Span {
	runes := []rune(text)
	start := rapid.IntRange(0, len(runes)).Draw(t, "start")
	end := rapid.IntRange(start, min(len(runes), start+longest)).Draw(t, "end")
	return models.Span{Start: len(string(runes[:start])), End: len(string(runes[:end]))}
}

func TestEditTargetLeavesTheRestAsItIsWritten(t *testing.T) {
	d := sample{target: "shop.xlf"}.document(t)
	edits := formats.EditTarget(d, 0, models.Edit{Span: models.Span{End: len("Hallo")}, Text: "Du & ich"})
	equal(t, len(edits), 1)
	equal(t, [2]string{edits[0].Span.In(d.Files[0].Text), edits[0].Text}, [2]string{"Hallo", "Du &amp; ich"})
}

func TestEscapeKeepsOnlyTheSegmentsTags(t *testing.T) {
	d := sample{target: "shop.xlf"}.document(t)
	equal(t, formats.Escape(d, 0, `<g id="2">"a" <b>`), `<g id="2">&quot;a&quot; &lt;b&gt;`)
	equal(t, formats.Escape(d, 4, `<b> & c`), `<b> & c`) // in a CDATA section
}

func TestPOFollowsTheFilesWrapping(t *testing.T) {
	long := strings.Repeat("word ", 20) + "end"
	for name, c := range map[string]struct{ entry, want string }{
		"gettext's by default": {`msgid "a"`, "msgstr \"\"\n\"" + long[:75] + "\"\n\"" + long[75:] + "\"\n"},
		"none":                 {`msgid "` + long + `"`, `msgstr "` + long + "\"\n"},
		"none by a flag":       {"#, no-wrap\nmsgid \"a\"", `msgstr "` + long + "\"\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := parseOne("de.po", c.entry+"\nmsgstr \"\"\n")
			equal(t, apply(d.Files[0].Text, formats.SetTarget(d, 0, long, "")), c.entry+"\n"+c.want)
		})
	}
}

func TestSetStateTouchesOnlyTheFlag(t *testing.T) {
	const entry = "#: a.c:1\n%smsgid \"a\"\nmsgstr \"\"\n\"b\"\n"
	for plain, fuzzy := range map[string]string{"": "#, fuzzy\n", "#, c-format\n": "#, fuzzy, c-format\n"} {
		plain, fuzzy = strings.Replace(entry, "%s", plain, 1), strings.Replace(entry, "%s", fuzzy, 1)
		equal(t, apply(plain, formats.SetState(parseOne("de.po", plain), 0, models.Review)), fuzzy)
		equal(t, apply(fuzzy, formats.SetState(parseOne("de.po", fuzzy), 0, models.Translated)), plain)
	}
}

func TestFillingAnEmptyTranslation(t *testing.T) {
	for _, s := range slices.Concat(keyed, prose[2:]) {
		t.Run(s.target, func(t *testing.T) {
			d := withTarget(s.document(t), "")
			var fillings []formats.Filling
			var want []string
			for i, segment := range d.Segments {
				want = append(want, strings.ToUpper(segment.Source.Text))
				fillings = append(fillings, formats.Filling{Segment: i, Text: want[i]})
			}
			after := withTarget(d, apply("", formats.SetTargets(d, fillings)))
			equal(t, targets(after), want)
			checkWellFormed(t, after, "")
		})
	}
}
