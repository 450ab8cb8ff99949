package formats_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"motjuste/engine/formats"
	"motjuste/models"
)

var enDE = models.Pair{Source: "en", Target: "de"}

func save(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func units(path string, pair models.Pair) (units []models.Unit, problems []string) {
	report := func(p models.Problem) { problems = append(problems, fmt.Sprintf("%d: %s", p.Line, p.Message)) }
	units = slices.Collect(formats.Units([2]string{path, path}, formats.Options{Languages: pair}, report))
	return units, problems
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	w.Write([]byte(text)) //nolint:errcheck // a buffer cannot fail
	w.Close()
	return out.String()
}

// memory returns a TMX file with a unit on each line from the second.
func memory(count int) string {
	var out strings.Builder
	out.WriteString("<tmx><header srclang=\"en\"/><body>\n")
	for i := range count {
		fmt.Fprintf(&out, `<tu><prop type="file">chapter %d</prop><tuv xml:lang="en"><seg>Sentence %d says that the parcel leaves our warehouse within two working days, or sooner.</seg></tuv>`+
			`<tuv xml:lang="de"><seg>Satz %[2]d sagt, dass das Paket unser Lager binnen zwei Werktagen verlässt, oder auch früher.</seg></tuv></tu>`+"\n", i/100, i)
	}
	return out.String() + "</body></tmx>\n"
}

func TestMemoryUnits(t *testing.T) {
	got, problems := units("testdata/shop.tmx", enDE)
	equal(t, got, []models.Unit{
		{Source: "Press <b>Pay</b><ph/>", Target: "Drücken Sie <b>Zahlen</b><ph/>", Document: "cart.html", Date: 1704164645, Line: 7},
		{Source: "File\x1b", Target: "Datei\x1b", Line: 13},
	})
	equal(t, problems, []string{`0: skipped 1 of 3 units that lack en or de; the file's languages are ["EN-us" "de" "de_DE" "en" "pt-BR" "pt-PT"]`})

	got, _ = units("testdata/shop.tmx", models.Pair{Source: "de", Target: "pt-BR"})
	equal(t, got, []models.Unit{{Source: "Datei\x1b", Target: "Arquivo", Line: 14}})
}

func TestOnlyFinishedTranslationsAreUnits(t *testing.T) {
	got, problems := units("testdata/shop.de.po", enDE)
	equal(t, problems, nil)
	equal(t, len(got), 4)
	equal(t, got[0], models.Unit{Source: "Order", Target: "Bestellen", Context: "verb\nA button", Document: "src/cart.c", Line: 11})

	got, _ = units("testdata/shop.de.po", models.Pair{Source: "de", Target: "en"})
	equal(t, got[0].Target, "Order")
	got, problems = units("testdata/shop.de.po", models.Pair{Source: "en", Target: "fr"})
	equal(t, len(got), 0)
	equal(t, problems, []string{"0: skipped, as it is translated into de-DE and not from en into fr"})
}

func TestABadUnitCostsNoOther(t *testing.T) {
	const count = 3000 // several chunks
	text := strings.NewReplacer("Satz 1500 ", "<b>", "Satz 2500 ", "\xe4", "Satz 2600 ", strings.Repeat("lang ", 20_000)).Replace(memory(count))
	got, problems := units(save(t, "m.tmx", strings.TrimSuffix(text, "</body></tmx>\n")), enDE)
	equal(t, len(got), count-3)
	equal(t, [2]any{got[count-4].Line, got[count-4].Document}, [2]any{count + 1, "chapter 29"})
	equal(t, problems, []string{
		"1502: <b> is not closed",
		"2502: this text is not UTF-8; save the file as UTF-8, or declare its charset",
		"2602: this text is longer than the limit of 64 KB, and is skipped",
		"3002: the file ends before </tmx>",
	})
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	packed := gzipped(memory(3000))
	for name, c := range map[string]struct{ content, cause string }{
		"cut.tmx.gz":   {packed[:len(packed)/2], "cannot be read past here"},
		"plain.tmx.gz": {memory(1), "cannot be uncompressed"},
		"map.tmx":      {`<?xml version="1.0"?><map/>`, "not in a known format"},
		"klingon.po":   {`msgid "" msgstr "Content-Type: text/plain; charset=pIqaD\n"`, `charset "pIqaD" is not supported`},
		"wrong.tmx":    {`<?xml version="1.0" encoding="ISO-8859-1"?>` + memory(1), "but its text is UTF-8"},
		"wrong.po":     {`msgid "" msgstr "Content-Type: text/plain; charset=CP1251\n" msgid "Yes" msgstr "Да"` + "\n", "but its text is UTF-8"},
		"cut.mo":       {compiled(binary.LittleEndian, "", "", "a", "b")[:50], "damaged"},
	} {
		if _, problems := units(save(t, name, c.content), enDE); len(problems) == 0 || !strings.Contains(problems[len(problems)-1], c.cause) {
			t.Errorf("%s: got %q, want %q", name, problems, c.cause)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encoded := func(e encoding.Encoding, name string) func(string) string {
		return func(text string) string {
			out, _ := encoding.HTMLEscapeUnsupported(e.NewEncoder()).String(strings.Replace(text, "UTF-8", name, 1))
			return out
		}
	}
	ways := map[string]func(string) string{
		"BOM":      func(text string) string { return "\uFEFF" + text },
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"UTF-16LE": encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"),
		"UTF-16BE": encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-8"),
		"declared": encoded(charmap.Windows1252, "CP1252"),
		"gzip":     gzipped,
	}
	for _, s := range samples {
		clean := s.document(t)
		for way, change := range ways {
			file := clean.Files[models.Target]
			if way == "declared" && !strings.Contains(file.Text, "UTF-8") {
				continue
			}
			t.Run(s.target+"/"+way, func(t *testing.T) {
				if way == "gzip" {
					file.Path += ".gz"
				}
				paths := [2]string{filepath.Join("testdata", s.source), save(t, file.Path, change(file.Text))}
				if s.source == "" {
					paths[models.Source] = paths[models.Target]
				}
				d, err := formats.Load(paths, formats.Options{Languages: clean.Languages})
				if err != nil {
					t.Fatal(err)
				}
				equal(t, d.Problems, nil)
				equal(t, pairs(d), pairs(clean))
			})
		}
	}
}

// compiled returns an MO file of originals and their translations, in turn.
func compiled(order binary.AppendByteOrder, texts ...string) string {
	const headerSize = 28
	count := len(texts) / 2
	var file, data []byte
	for _, n := range []int{0x950412de, 0, count, headerSize, headerSize + 8*count, 0, 0} {
		file = order.AppendUint32(file, uint32(n))
	}
	for side := range 2 {
		for i := side; i < len(texts); i += 2 {
			file = order.AppendUint32(order.AppendUint32(file, uint32(len(texts[i]))), uint32(headerSize+16*count+len(data)))
			data = append(append(data, texts[i]...), 0)
		}
	}
	return string(append(file, data...))
}

func TestCompiledCatalogs(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		got, problems := units(save(t, "shop.mo", compiled(order,
			"", "Language: de\nContent-Type: text/plain; charset=ISO-8859-1\n",
			"verb\x04Open", "\xd6ffnen",
			"Day\x00Days", "Tag\x00Tage")), enDE)
		equal(t, problems, nil)
		for i := range got {
			got[i].Line = 0
		}
		equal(t, got, []models.Unit{{Source: "Open", Target: "Öffnen", Context: "verb"}, {Source: "Day", Target: "Tag"}, {Source: "Days", Target: "Tage"}})
	}
}

func TestSniff(t *testing.T) {
	for name, want := range map[string]formats.Header{
		"shop.de.po": {Format: "po", Targets: []string{"de-DE"}},
		"shop2.xlf":  {Format: "xliff", Source: "en-US", Targets: []string{"fr"}},
		"shop_de.ts": {Format: "qt", Targets: []string{"de"}},
		"shop.tmx":   {Format: "tmx", Source: "en-US", Targets: []string{"de-DE", "pt-PT", "pt-BR", "en", "de"}},
	} {
		got, err := formats.Sniff(filepath.Join("testdata", name))
		equal(t, err, nil)
		equal(t, got, want)
		equal(t, got.Holds(enDE), name != "shop2.xlf")
	}
	for _, path := range []string{save(t, "app.ts", "const a = <TS>b;"), "testdata/guide.md"} {
		if _, err := formats.Sniff(path); !errors.Is(err, formats.ErrUnknownFormat) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
