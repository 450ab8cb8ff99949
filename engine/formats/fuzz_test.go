package formats_test

import (
	"encoding/binary"
	"path/filepath"
	"testing"

	"motjuste/engine/formats"
	"motjuste/models"
)

// fuzz reads any two texts as the files of the samples' format, then types into the target and writes it.
func fuzz(f *testing.F, seeds ...sample) {
	for _, s := range seeds {
		files := s.files(f)
		if s.source == "" {
			files[models.Source].Text = ""
		}
		f.Add(files[models.Source].Text, files[models.Target].Text, uint(len(files[models.Target].Text)/2), "a<b\n")
	}
	f.Fuzz(func(t *testing.T, source, target string, at uint, typed string) {
		d := parseOne(seeds[0].target, target)
		if seeds[0].source != "" {
			d = parse([2]models.File{{Path: seeds[0].source, Text: source}, {Path: "de" + filepath.Ext(seeds[0].source), Text: target}})
		}
		if d == nil {
			return
		}
		checkPlaces(t, d, false)
		e := insertion(int(at%uint(len(target)+1)), typed)
		if d.Format == "po" || d.Format == "json" {
			checkPlaces(t, checkEdited(t, d, e), false)
		} else {
			checkPlaces(t, edited(d, e), false)
		}
		var fillings []formats.Filling
		for i := range d.Segments {
			fillings = append(fillings, formats.Filling{Segment: i, Text: typed, State: models.Review})
		}
		apply(target, formats.SetTargets(d, fillings)) // panics if the edits overlap or lie outside
	})
}

func FuzzPO(f *testing.F)        { fuzz(f, bilingual[0]) }
func FuzzXLIFF(f *testing.F)     { fuzz(f, bilingual[1:5]...) }
func FuzzQt(f *testing.F)        { fuzz(f, bilingual[5]) }
func FuzzJSON(f *testing.F)      { fuzz(f, keyed[0]) }
func FuzzSubtitles(f *testing.F) { fuzz(f, keyed[2], keyed[1]) }
func FuzzMarkdown(f *testing.F)  { fuzz(f, prose[0], prose[1]) }
func FuzzText(f *testing.F)      { fuzz(f, prose[2]) }
func FuzzTMX(f *testing.F)       { fuzz(f, bilingual[6]) }

func FuzzTMXStream(f *testing.F) {
	f.Add(bilingual[6].files(f)[0].Text)
	f.Fuzz(func(t *testing.T, text string) {
		got, _ := units(save(t, "m.tmx", text), enDE)
		for _, u := range got {
			if u.Source == "" || u.Target == "" || u.Line < 1 {
				t.Fatalf("got %+v", u)
			}
		}
	})
}

func FuzzMO(f *testing.F) {
	f.Add(compiled(binary.LittleEndian, "", "Content-Type: text/plain; charset=KOI8-R\n", "c\x04a\x00b", "x\x00y"))
	f.Fuzz(func(t *testing.T, text string) {
		if d := parseOne("de.mo", text); d != nil {
			checkPlaces(t, d, false)
		}
	})
}
