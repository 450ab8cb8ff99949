package glossary_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"motjuste/engine/glossary"
	"motjuste/engine/text"
	"motjuste/models"
)

var enDe = models.Pair{Source: "en", Target: "de"}

// describe writes entries on one line. "~" marks an admitted term and "!" a forbidden one.
func describe(entries []glossary.Entry) string {
	var lines []string
	for _, e := range entries {
		var sides [2][]string
		for side, terms := range e.Terms {
			for _, term := range terms {
				sides[side] = append(sides[side], [...]string{"", "~", "!"}[term.Status]+term.Text)
			}
		}
		line := strings.Join(sides[0], "|") + "=" + strings.Join(sides[1], "|")
		if e.Keep {
			line += " keep"
		}
		if e.Note != "" {
			line += " (" + e.Note + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func read(t testing.TB, name, content string, pair models.Pair) ([]glossary.Entry, []models.Problem) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return glossary.Read(path, pair)
}

func utf16(s string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return encoded
}

func workbook(sheets ...[][]any) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, _ = book.NewSheet(name)
		for j, row := range rows {
			_ = book.SetSheetRow(name, fmt.Sprint("B", j+2), &row)
		}
	}
	content, _ := book.WriteToBuffer()
	return content.String()
}

var ordinaryTables = []struct{ name, content string }{
	{"clean.csv", "en,de,note\ndoor,Tür,\"wood, mostly\"\nkey,Taste,\n"},
	{"headless.csv", "door,Tür,\"wood, mostly\"\nkey,Taste\n"},
	{"semicolons.csv", "\uFEFFsep=;\r\nEnglisch;Deutsch;Kommentar\r\ndoor;Tür;wood, mostly\r\nkey;Taste;\r\n"},
	{"titled.csv", "Our terms,,\nVersion,3,\n,,\nSOURCE, Target Term ,Notes\n\ndoor,Tür,\"wood,\nmostly\"\n,,\nkey , Taste"},
	{"swapped.csv", "ID,Definition,German (Germany),fr,Term [en-US]\r1,\"wood, mostly\",Tu\u0308r,porte,door\r2,,Taste,touche,key\r"},
	{"regions.csv", "term,de_CH,de_DE,notes_en,notes_fr\ndoor,Türe,Tür,\"wood, mostly\",bois\nterm,de_CH,de_DE,notes_en,notes_fr\nkey,,Tas\x00te"},
	{"terms-de-en.tsv", "Tür\tdoor\twood, mostly\nTaste\tkey\n"},
	{"omegat.txt", "# Glossary -*- coding: utf-8 -*-\ndoor\tTür\twood, mostly\nkey\tTaste\n"},
	{"unicode.txt", utf16("door\tTür\t\"wood, mostly\"\r\nkey\tTaste\r\n")},
	{"book.xlsx", workbook([][]any{{"Read me"}}, [][]any{{"Terms"}, {}, {"de", "en", "Note"}, {"Tür", "door", "wood, mostly"}}, [][]any{{"en", "de"}, {"key", "Taste"}})},
	{"headless.xlsx", workbook([][]any{{"door", "Tür", "wood, mostly"}, {"key", "Taste"}})},
}

func TestOrdinaryVarietyGivesTheSameEntries(t *testing.T) {
	for _, c := range ordinaryTables {
		entries, problems := read(t, c.name, c.content, enDe)
		if got := describe(entries); got != "door=Tür (wood, mostly); key=Taste" || problems != nil {
			t.Errorf("%s: got %q, %v", c.name, got, problems)
		}
	}
}

func TestTables(t *testing.T) {
	for _, c := range []struct{ name, content, want, problem string }{
		{"a.csv", "en,de,status\nfolder|directory,Ordner|Mappe|Verzeichnis,approved|not approved|Do not use\nAcme,,DNT\n",
			"folder|directory=Ordner|~Mappe|!Verzeichnis; Acme= keep", ""},
		{"a.csv", "source,synonyms,target,variants,forbidden\nfolder,directory,Ordner,Mappe,Verzeichnis; Akte\n,,Handy,,yes\n",
			"folder|~directory=Ordner|~Mappe|!Verzeichnis|!Akte; =!Handy", ""},
		{"a.csv", "en,de,translatable\nAcme,Acme,no\nBolt,do not translate,\n", "Acme=Acme keep; Bolt= keep", ""},
		{"a.csv", "open (verb),öffnen\n'=sum,'=Summe\n#tag,Marke\n", "open=öffnen (open (verb)); =sum==Summe; #tag=Marke", ""},
		{"a.csv", "source,Quelle\nterm,Begriff\ncat,Kater\n", "source=Quelle; term=Begriff; cat=Kater", ""},
		{"a.tsv", "\"Open\" button\tKnopf\n5\" disk\tDiskette\n", `"Open" button=Knopf; 5" disk=Diskette`, ""},
		{"a.csv", "a,b\nc,\"d\ne,f\n", "a=b; c=d; e=f", "2: a quotation mark"},
		{"a.csv", "door,T\xfcr\nkey,Taste\n", "key=Taste", "1: the entry is not UTF-8"},
		{"a.csv", "en,de\n,Tür\n", "", "2: \"Tür\" has no source"},
		{"a.csv", "en,fr\ndoor,porte\n", "", "1: no columns for en → de; the header names en, fr"},
		{"glossary.fr.csv", "door,porte\n", "", "its name says fr"},
		{"a.txt", "door   Tür\n", "door Tür=", `1: "door Tür" has no translation`},
		{"a.csv", "en,de\ndoor,\n", "door=", "1: the column for de is empty"},
		{"a.xlsx", "door,Tür\n", "", "cannot be opened as a workbook"},
		{"a.tbx", `<martif><termEntry><langSet xml:lang="fr"/></termEntry></martif>`, "", "its languages are fr"},
		{"a.tbx", "door,Tür\n", "", "not TBX"},
	} {
		entries, problems := read(t, c.name, c.content, enDe)
		var reported string
		for _, p := range problems {
			reported += fmt.Sprintf("%d: %s", p.Line, p.Message)
		}
		if got := describe(entries); got != c.want || !strings.Contains(reported, c.problem) || c.problem == "" && reported != "" {
			t.Errorf("%q:\n got %q, %q\nwant %q, %q", c.content, got, reported, c.want, c.problem)
		}
	}
}

func TestScriptsShowSwappedColumns(t *testing.T) {
	entries, _ := read(t, "a.tsv", "папка\tfolder\nUSB-диск\tUSB disk\n", models.Pair{Source: "en", Target: "ru"})
	if got := describe(entries); got != "folder=папка; USB disk=USB-диск" {
		t.Error(got)
	}
}

func TestTBX(t *testing.T) {
	const folder = "folder|directory=~Mappe|Ordner|!Verzeichnis (Holds files.); "
	for name, line := range map[string]int{"v2.tbx": 4, "v3.tbx": 5} {
		entries, problems := glossary.Read(filepath.Join("testdata", name), enDe)
		if got := describe(entries); got != folder+"R&D Hub= keep" || problems != nil || entries[0].Line != line {
			t.Fatalf("%s: got %q at line %d, %v", name, got, entries[0].Line, problems)
		}

		var written bytes.Buffer
		if err := glossary.WriteTBX(&written, enDe, append(entries, entry("", "!Handy"))); err != nil {
			t.Fatal(err)
		}
		entries, problems = read(t, name, written.String(), enDe)
		if got := describe(entries); got != folder+"R&D Hub=R&D Hub keep; =!Handy" || problems != nil {
			t.Errorf("%s, written and read again: got %q, %v", name, got, problems)
		}
	}
}

func TestIsGlossary(t *testing.T) {
	yes := []string{"a/b.TBX", "Glossar.xlsx", "docs/client_terms.csv", "glossary/main.txt", "terminology/ui.tsv"}
	for _, name := range append(yes, "terms.txt", "midterms.csv", "data.csv", "glossary.md", "glossary/~$main.xlsx") {
		if glossary.IsGlossary(name) != slices.Contains(yes, name) {
			t.Error(name)
		}
	}
}

// fuzzRead checks that whatever is read can be searched for.
func fuzzRead(f *testing.F, name string) {
	f.Fuzz(func(t *testing.T, content string) {
		entries, _ := read(t, name, content, enDe)
		for _, language := range []string{"en", "de", "he", "zh"} {
			g := newGlossary(language, language, entries...)
			for _, e := range entries[:min(len(entries), 5)] {
				for _, term := range slices.Concat(e.Terms[0], e.Terms[1]) {
					tokens := text.For(language).Tokens(term.Text)
					hits := g.Find(tokens)
					for _, hit := range hits {
						if hit.Span.In(term.Text) == "" {
							t.Errorf("an empty hit in %q", term.Text)
						}
						g.Rendering(hit, tokens)
					}
					g.Misuses(hits, tokens)
					g.Lookup(term.Text)
				}
			}
		}
	})
}

func FuzzTable(f *testing.F) {
	for _, c := range ordinaryTables {
		if !strings.HasSuffix(c.name, ".xlsx") {
			f.Add(c.content)
		}
	}
	fuzzRead(f, "a.csv")
}

func FuzzTBX(f *testing.F) {
	for _, name := range []string{"testdata/v2.tbx", "testdata/v3.tbx"} {
		content, _ := os.ReadFile(name)
		f.Add(string(content))
	}
	fuzzRead(f, "a.tbx")
}
