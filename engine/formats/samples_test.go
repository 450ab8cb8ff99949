package formats_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"motjuste/engine/formats"
	"motjuste/models"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// A sample is a document in testdata: a bilingual file, or a translation and its original.
type sample struct{ target, source string }

var (
	bilingual = []sample{{"shop.de.po", ""}, {"shop.xlf", ""}, {"shop2.xlf", ""}, {"letter.sdlxliff", ""}, {"letter.mqxliff", ""}, {"shop_de.ts", ""}, {"shop.tmx", ""}}
	keyed     = []sample{{"app.pl.json", "app.json"}, {"film.de.srt", "film.srt"}, {"film.de.vtt", "film.vtt"}}
	prose     = []sample{{"guide.de.md", "guide.md"}, {"tabs.de.mdx", "tabs.mdx"}, {"notice.ja.txt", "notice.txt"}}
	samples   = slices.Concat(bilingual, keyed, prose)
)

// A failer is a test, a benchmark or a run of a property.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func (s sample) files(t failer) [2]models.File {
	read := func(name string) models.File {
		text, err := formats.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatalf("%v", err)
		}
		return models.File{Path: name, Text: text}
	}
	if s.source == "" {
		return [2]models.File{read(s.target), read(s.target)}
	}
	return [2]models.File{read(s.source), read(s.target)}
}

func (s sample) document(t failer) *models.Document { return parse(s.files(t)) }

func parse(files [2]models.File) *models.Document {
	var options formats.Options
	if formats.IsMonolingual(files[0].Path) {
		options.Languages = models.Pair{Source: "en", Target: formats.LanguageInPath(files[1].Path)}
	}
	return formats.Parse(files, options)
}

func parseOne(path, text string) *models.Document {
	return parse([2]models.File{{Path: path, Text: text}, {Path: path, Text: text}})
}

// withTarget parses a document again with another text in its target's file.
func withTarget(d *models.Document, text string) *models.Document {
	files := d.Files
	for side := range files {
		if files[side].Path == d.Files[models.Target].Path {
			files[side].Text = text
		}
	}
	return parse(files)
}

func apply(text string, edits []models.Edit) string {
	for _, e := range slices.Backward(edits) {
		text = e.Apply(text)
	}
	return text
}

// pairs lists a document's texts and states.
func pairs(d *models.Document) (lines []string) {
	for _, s := range d.Segments {
		lines = append(lines, fmt.Sprintf("%s %q → %q", s.State, s.Source.Text, s.Target.Text))
	}
	return lines
}

func equal[T any](t failer, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", "golden", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, got, string(want))
}

// Each golden file lists a sample's segments, and then shows its file with every unfinished target filled.
func TestSamples(t *testing.T) {
	for _, s := range samples {
		t.Run(s.target, func(t *testing.T) {
			d := s.document(t)
			equal(t, d.Problems, nil)
			var out strings.Builder
			var fillings []formats.Filling
			fmt.Fprintln(&out, d.Format, d.Languages)
			for i, line := range pairs(d) {
				segment := d.Segments[i]
				fmt.Fprintln(&out, line)
				details := []string{segment.Document, segment.Context, segment.Notes, strings.Join(segment.Flags, ","), segment.PreviousSource}
				if segment.Plural != nil {
					details = append(details, fmt.Sprintf("form %d of %d", segment.Plural.Form, segment.Plural.Forms))
				}
				if details = slices.DeleteFunc(details, func(s string) bool { return s == "" }); len(details) > 0 {
					fmt.Fprintf(&out, "\t%s\n", strings.Join(details, " · "))
				}
				if segment.State != models.Translated {
					fillings = append(fillings, formats.Filling{Segment: i, Text: "Ü: " + segment.Source.Text, State: models.Translated})
				}
			}
			if edits := formats.SetTargets(d, fillings); edits != nil {
				fmt.Fprint(&out, "\n-- filled --\n", apply(d.Files[models.Target].Text, edits))
			}
			golden(t, s.target, out.String())
		})
	}
}

// checkPlaces checks that every place of a document lies in its file, and that a cursor there finds it.
func checkPlaces(t failer, d *models.Document, exact bool) {
	t.Helper()
	for i, s := range d.Segments {
		for side, file := range d.Files {
			passage := s.Passage(models.Side(side))
			for offset, r := range passage.Text {
				place := models.Place{Segment: i, Side: models.Side(side), Span: models.Span{Start: offset, End: min(len(passage.Text), offset+len(string(r)))}}
				raw := d.Locate(place)
				if raw.Start < 0 || raw.Start > raw.End || raw.End > len(file.Text) {
					t.Fatalf("%v lies at %v, outside a file of %d bytes", place, raw, len(file.Text))
				}
				back, found := d.At(file.Path, raw.Start)
				if !exact {
					continue
				}
				if text := raw.In(file.Text); text != string(r) && !strings.ContainsAny(text[:1], "\\&<\r\n") {
					t.Fatalf("%q of %q lies at %q", r, passage.Text, text)
				}
				if !found || back.Span.Start != offset || d.Segments[back.Segment].Passage(back.Side).Text != passage.Text {
					t.Fatalf("a cursor at %v finds %v, %v", place, back, found)
				}
			}
		}
	}
}

func TestPlacesLeadIntoTheFileAndBack(t *testing.T) {
	for _, s := range samples {
		t.Run(s.target, func(t *testing.T) { checkPlaces(t, s.document(t), true) })
	}
}
