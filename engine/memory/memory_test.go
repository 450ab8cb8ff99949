package memory

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// units reads "source = target" lines.
func units(lines ...string) []models.Unit {
	var units []models.Unit
	for i, line := range lines {
		source, target, _ := strings.Cut(line, " = ")
		units = append(units, models.Unit{Source: source, Target: target, Line: i + 1})
	}
	return units
}

func file(path string, tier models.Tier, units []models.Unit) corpus.Input {
	return corpus.Input{Path: path, Tier: tier, Units: slices.Values(units)}
}

// A fixture is a learned English-German memory.
type fixture struct {
	corpus *corpus.Corpus
	Model
}

func learn(t interface{ Fatal(...any) }, files ...corpus.Input) *fixture {
	learned, err := corpus.Learn(context.Background(), models.Pair{Source: "en", Target: "de"}, files, corpus.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{corpus: corpus.Open(learned)}
	if f.Model, err = Learn(context.Background(), f.corpus, nil); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) draft(path string, units []models.Unit) *evidence.Draft {
	document := evidence.Document(units)
	document.Files[models.Source].Path, document.Files[models.Target].Path = path, path
	return evidence.NewDraft(f.corpus, document, nil)
}

// asking returns the evidence for some text in no file.
func (f *fixture) asking(lines ...string) *evidence.Set {
	return evidence.New(f.corpus, f.draft("", units(lines...)), nil, nil)
}

func targets(matches []Match) []string {
	var targets []string
	for _, m := range matches {
		targets = append(targets, m.Target)
	}
	return targets
}

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestScores(t *testing.T) {
	const source = "Print the first 3 pages of %s on both sides."
	f := learn(t, file("a.tmx", models.Project, units(source+" = x")))
	for text, score := range map[string]int{
		source: 100,
		"Print the first 3 pages of %s on both sides":          99,
		"Print the first  3 pages of %s on both sides.":        99,
		"Print the first 7 pages of %d on both sides.":         98,
		"print the first 3 page of %s on both sides.":          96,
		"Print the last 3 pages of %s on both sides.":          90,
		"Print the first 3 pages of %s.":                       70,
		"Print the first 3 pages.":                             50,
		"Please print the first 3 pages of %s on both sides .": 89,
	} {
		matches := f.Matches(f.asking(text), Query{Limit: 1, Least: 50})
		if len(matches) != 1 || matches[0].Score != score {
			t.Errorf("%q: got %+v, want a score of %d", text, matches, score)
		}
	}
	for _, text := range []string{"", "…", "Nothing like it"} {
		want(t, targets(f.Matches(f.asking(text), Query{Limit: 1, Least: 50})), nil)
	}
}

func TestOrderOfEqualScores(t *testing.T) {
	f := learn(t,
		file("public.tmx", models.Public, []models.Unit{{Source: "Open", Target: "public", Context: "status", Date: 900}}),
		file("own.tmx", models.Project, []models.Unit{
			{Source: "Open", Target: "old", Date: 100},
			{Source: "Open", Target: "recent", Date: 500},
			{Source: "Open", Target: "recent", Date: 50},
			{Source: "Closed", Target: "Geschlossen"},
			{Source: "Open", Target: "same neighbour", Date: 20},
			{Source: "Open", Target: "same key", Context: "status\nA note.", Date: 10},
		}))
	set := evidence.New(f.corpus, f.draft("", []models.Unit{{Source: "Closed"}, {Source: "Open", Context: "status"}}), nil, nil)
	matches := f.Matches(set, Query{Row: 1, Limit: 9})
	want(t, targets(matches), []string{"same key", "same neighbour", "recent", "old", "public"})
	want(t, []bool{matches[0].InContext, matches[2].InContext}, []bool{true, false})
}

func TestDocumentsReplaceTheirSavedUnits(t *testing.T) {
	f := learn(t,
		file("this.po", models.Project, units("Save the file = saved here")),
		file("other.po", models.Project, units("Save the file = saved there")),
		file("gone.po", models.Project, units("Save the file = deleted")),
		file("kept.tmx", models.Project, units("Save the file = kept")))
	this := f.draft("this.po", units("Save the file = earlier", "Save the file = itself", "Save the file = later", "Save the file = fuzzy", "Save the file"))
	this.Document.Segments[3].State = models.Review
	set := evidence.New(f.corpus, this, []*evidence.Draft{f.draft("other.po", units("Save the file = typed there"))}, []string{"gone.po"})
	for name, search := range map[string]func(*evidence.Set, Query) []Match{"Matches": f.Matches, "Nearest": f.Nearest} {
		t.Run(name, func(t *testing.T) {
			want(t, slices.Sorted(slices.Values(targets(search(set, Query{Row: 1, Limit: 9})))), []string{"earlier", "kept", "later", "typed there"})
			want(t, slices.Sorted(slices.Values(targets(search(set, Query{Row: 1, Limit: 9, EarlierOnly: true})))), []string{"earlier", "kept", "typed there"})
		})
	}
}

func TestNearestPrefersRareWords(t *testing.T) {
	lines := []string{"Feed the axolotl twice a week. = rare"}
	for i := range 50 {
		lines = append(lines, fmt.Sprintf("Clean the tank number %d. = common", i))
	}
	f := learn(t, file("a.tmx", models.Project, units(lines...)))
	want(t, targets(f.Nearest(f.asking("An axolotl is happy in a big tank."), Query{Limit: 2})), []string{"rare", "common"})
}

func TestEmptyMemory(t *testing.T) {
	f := learn(t)
	set := f.asking("Save the file = Datei speichern", "Save the files")
	want(t, targets(f.Matches(set, Query{Row: 1, Limit: 3})), []string{"Datei speichern"})
	want(t, len(Concordance(set, models.Target, "Datei", 3)), 0)
}

func TestVeryLongSegments(t *testing.T) {
	var words []string
	for i := range corpus.MostWords {
		words = append(words, fmt.Sprint("w", i))
	}
	f := learn(t, file("a.tmx", models.Project, units(strings.Join(words, " ")+" = long")))
	words[4000] = "changed"
	want(t, f.Matches(f.asking(strings.Join(words, " ")), Query{Limit: 1})[0].Score, 99)
	slices.Reverse(words)
	want(t, targets(f.Matches(f.asking(strings.Join(words, " ")), Query{Limit: 1, Least: 50})), nil)
}

var office = units(
	"Open the file = Datei öffnen", "Close the file = Datei schließen", "Delete the files = Dateien löschen",
	"Open the folder = Ordner öffnen", "Close the folder = Ordner schließen", "Delete the folder = Ordner löschen",
	"The file is empty = Die Akte ist leer", "The folder is empty = Der Ordner ist leer", "The folder is full = Der Ordner ist voll",
	"The file is full = Die Akte ist voll", "Rename the file = Datei umbenennen", "Rename the folder = Ordner umbenennen",
)

func TestRepair(t *testing.T) {
	for _, c := range []struct{ unit, source, want string }{
		{"Page 1 of 2 = Seite 1 von 2", "Page 2 of 10", "Seite 2 von 10"},
		{"Copy {a} to {b} = Nach {b} {a} kopieren", "Copy {from} to {to}", "Nach {to} {from} kopieren"},
		{"Click <b>Save</b> = Auf <b>Speichern</b> klicken", "Click <i>Save</i>", "Auf <i>Speichern</i> klicken"},
		{"Wait 5 days = 5 Tage warten", "Wait about 8 days", "8 Tage warten"},
		{"From 1 to 1 = Von 1 bis 1", "From 4 to 4", "Von 4 bis 4"},
		{"Write to Okonkwo today = Heute an Okonkwo schreiben", "Write to Lindqvist today", "Heute an Lindqvist schreiben"},
		{"Open the folder = Ordner öffnen", "Open the drawer", "Schublade öffnen"},

		{"Page 1 = Seite 1", "Page 1", ""},
		{"Move {a} into {b} = {a} nach {b} schieben", "Move {b} around {a}", ""},
		{"From 1 to 1 = Von 1 bis 1", "From 1 to 4", ""},
		{"Wait 2 days = Zwei Tage warten", "Wait 3 days", ""},
		{"Costs 900 euros = Kostet 900 Euro", "Costs 1,200 euros", ""},
		{"Open the folder = Ordner öffnen", "Open the hatch", ""},
		{"Open the folder = Ordner öffnen", "Now open the drawer", ""},
	} {
		f := learn(t, file("a.tmx", models.Project, append(units(c.unit), office...)))
		entry, source := unitEntry(f.corpus, 0), f.corpus.Read(models.Source, c.source)
		got := Repair(f.corpus, &entry, source, func(word int) string { return map[string]string{"drawer": "Schublade"}[spelling(source, word)] })
		if got != c.want {
			t.Errorf("%q for %q: got %q, want %q", c.unit, c.source, got, c.want)
		}
	}
}

func TestDiff(t *testing.T) {
	f := learn(t)
	for _, c := range [][3]string{
		{"Open the red file.", "Open the new blue file!", "Open the [-red][+new blue] file[-.][+!]"},
		{"Open the file", "Open the old file", "Open the [+old ]file"},
		{"&Open it", "Open it now", "[-&]Open it[+ now]"},
		{"", "Open", "[+Open]"},
	} {
		var got string
		for _, change := range Diff(f.corpus.Read(models.Source, c[0]), f.corpus.Read(models.Source, c[1])) {
			got += fmt.Sprintf(map[models.Op]string{models.Same: "%s", models.Removed: "[-%s]", models.Added: "[+%s]"}[change.Op], change.Text)
		}
		want(t, got, c[2])
	}
}

func TestConcordance(t *testing.T) {
	f := learn(t, file("a.tmx", models.Project, office))
	show := func(set *evidence.Set, side models.Side, phrase string) (lines []string) {
		for _, u := range Concordance(set, side, phrase, 1) {
			e := u.Examples[0]
			lines = append(lines, fmt.Sprintf("%s ×%d: %s/%s %s:%d", u.Translation, u.Count, e.SourceSpan.In(e.Source), e.TargetSpan.In(e.Target), e.Path, e.Line))
		}
		return lines
	}
	set := f.asking("file = not in a file, so no use")
	want(t, show(set, models.Source, "FILES"), []string{"Datei ×4: files/Dateien a.tmx:3", "Akte ×2: file/Akte a.tmx:7"})
	want(t, show(set, models.Target, "Akten"), []string{"file ×2: file/Akte a.tmx:7"})
	want(t, show(set, models.Source, "folder, is empty"), []string{"Ordner ist leer ×1: folder is empty/Ordner ist leer a.tmx:8"})
	want(t, show(set, models.Target, "benenn"), []string{"Rename ×2: Rename/umbenennen a.tmx:12"})
	want(t, show(set, models.Source, "drawer"), nil)

	edited := evidence.New(f.corpus, f.draft("a.tmx", units("Open the file = Akte öffnen", "Close the file")), nil, nil)
	want(t, show(edited, models.Source, "file"), []string{"Akte ×1: file/Akte a.tmx:1"})
	want(t, len(Find(edited, models.Source, "file", 9)), 2)
}
