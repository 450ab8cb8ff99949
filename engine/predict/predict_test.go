package predict

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/memory"
	"motjuste/models"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// manual writes the documents of an English manual and its translation, by a small grammar.
func manual(language string, documents int, seed uint64) (all [][]models.Unit) {
	column := slices.Index([]string{"en", "de", "fr", "zh"}, language)
	verbs := [][]string{{"Open", "Öffnen", "Ouvrez", "打开"}, {"Delete", "Löschen", "Supprimez", "删除"}, {"Print", "Drucken", "Imprimez", "打印"}, {"Save", "Speichern", "Enregistrez", "保存"}}
	nouns := [][]string{
		{"the file", "die Datei", "le fichier", "文件"}, {"the folder", "den Ordner", "le dossier", "目录"}, {"the picture", "das Bild", "l’image", "图片"},
		{"the table", "die Tabelle", "le tableau", "表格"}, {"the report", "den Bericht", "le rapport", "报告"}, {"the window", "das Fenster", "la fenêtre", "窗口"},
	}
	frames := [][]string{
		{"%[1]s %[2]s.", "%[1]s Sie %[2]s.", "%[1]s %[2]s.", "%[1]s%[2]s。"},
		{"%[1]s %[2]s on page %[4]d.", "%[1]s Sie %[2]s auf Seite %[4]d.", "%[1]s %[2]s à la page %[4]d.", "%[1]s第 %[4]d 页的%[2]s。"},
		{"%[1]s %[2]s and %[3]s.", "%[1]s Sie %[2]s und %[3]s.", "%[1]s %[2]s et %[3]s.", "%[1]s%[2]s和%[3]s。"},
		{"%[1]s %[2]s: {name%[4]d}", "%[1]s Sie %[2]s: {name%[4]d}", "%[1]s %[2]s\u00A0: {name%[4]d}", "%[1]s%[2]s：{name%[4]d}"},
	}
	random := rand.New(rand.NewPCG(seed, 1))
	pick := func(rows [][]string) []string { return rows[random.IntN(len(rows))] }
	for d := range documents {
		var units []models.Unit
		for range 8 {
			frame, verb, noun, other, page := pick(frames), pick(verbs), pick(nouns), pick(nouns), random.IntN(500)
			write := func(i int) string { return fmt.Sprintf(frame[i], verb[i], noun[i], other[i], page) }
			units = append(units, models.Unit{Source: write(0), Target: write(column), Document: fmt.Sprint(d)})
		}
		all = append(all, units)
	}
	return all
}

// A desk is all that is learned from some files.
type desk struct {
	corpus  *corpus.Corpus
	choices choice.Model
	matches memory.Model
	model   Model
}

func newDesk(t testing.TB, language string, files ...[]models.Unit) *desk {
	var inputs []corpus.Input
	for i, units := range files {
		inputs = append(inputs, corpus.Input{Path: fmt.Sprint("file", i), Units: slices.Values(units)})
	}
	learned, err := corpus.Learn(t.Context(), models.Pair{Source: "en", Target: language}, inputs, corpus.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{corpus: corpus.Open(learned)}
	if d.matches, err = memory.Learn(t.Context(), d.corpus, nil); err != nil {
		t.Fatal(err)
	}
	if d.model, err = Learn(t.Context(), d.corpus, &d.choices, &d.matches, nil); err != nil {
		t.Fatal(err)
	}
	return d
}

var desks sync.Map

func manualDesk(t testing.TB, language string) *desk {
	if _, ok := desks.Load(language); !ok {
		desks.Store(language, newDesk(t, language, slices.Concat(manual(language, 25, 1)...)))
	}
	d, _ := desks.Load(language)
	return d.(*desk)
}

func (d *desk) openIn(document *models.Document, gone ...string) *Session {
	set := evidence.New(d.corpus, evidence.NewDraft(d.corpus, document, nil), nil, gone)
	return Predictor{&d.model, &d.matches, &choice.Ranker{Evidence: set, Model: &d.choices}}.Open(len(document.Segments)-1, nil)
}

func (d *desk) open(source string, before ...models.Unit) *Session {
	return d.openIn(evidence.Document(append(before, models.Unit{Source: source})))
}

// results returns what each item would make of a target that has a bar for the cursor.
func results(s *Session, target string) (all []string) {
	before, after, _ := strings.Cut(target, "|")
	for _, c := range s.Complete(before, after) {
		all = append(all, c.Apply(before+after))
	}
	return all
}

func holds(results []string, part string) bool {
	return slices.ContainsFunc(results, func(r string) bool { return strings.Contains(r, part) })
}

func TestFirstItem(t *testing.T) {
	for _, c := range []struct{ name, language, source, typed, want string }{
		{"a whole new sentence", "de", "Print the window on page 9001.", "|", "Drucken Sie das Fenster auf Seite 9001."},
		{"the word not yet covered", "de", "Save the table and the report.", "Speichern Sie die Tabelle und |", "Speichern Sie die Tabelle und den Bericht."},
		{"a noun's capital", "de", "Save the table.", "Speichern Sie die tab|", "Speichern Sie die Tabelle."},
		{"half a placeholder", "de", "Open the file: {user}", "Öffnen Sie die Datei: {us|", "Öffnen Sie die Datei: {user}"},
		{"before the rest", "de", "Save the table and the report.", "Speichern Sie |und den Bericht.", "Speichern Sie die Tabelle und den Bericht."},
		{"the memory's spacing", "fr", "Open the file: {user}", "Ouvrez le f|", "Ouvrez le fichier\u00A0: {user}"},
		{"an elision", "fr", "Delete the picture.", "Supprimez l’|", "Supprimez l’image."},
		{"no spaces", "zh", "Delete the table and the report.", "删|", "删除表格和报告。"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := results(manualDesk(t, c.language).open(c.source), c.typed); len(got) == 0 || got[0] != c.want {
				t.Errorf("got %q, want %q first", got, c.want)
			}
		})
	}
}

func TestLearnsFromTheDocument(t *testing.T) {
	before := models.Unit{Source: "Open the ledger.", Target: "Öffnen Sie das Hauptbuch."}
	for _, d := range []*desk{manualDesk(t, "de"), newDesk(t, "de")} {
		list := d.open("Print the ledger.", before).Complete("Drucken Sie das H", "")
		if len(list) == 0 || !strings.HasPrefix(list[0].Text, "Hauptbuch") || list[0].Origin != models.FromDocument {
			t.Errorf("with %d units, got %+v", len(d.corpus.Units), list)
		}
	}
}

func TestMaskedUnitsSayNothing(t *testing.T) {
	odd := models.Unit{Source: "Open the ledger.", Target: "Öffnen Sie das Hauptbuhc."}
	d := newDesk(t, "de", slices.Concat(manual("de", 4, 1)...), []models.Unit{odd})
	const typed = "Öffnen Sie das H|"
	if got := results(d.open(odd.Source), typed); !holds(got, "Hauptbuhc") {
		t.Errorf("the memory was not heard: %q", got)
	}
	if got := results(d.openIn(evidence.Document([]models.Unit{{Source: odd.Source}}), "file1"), typed); holds(got, "Hauptbuhc") {
		t.Errorf("a deleted file was heard: %q", got)
	}
	saved := evidence.Document([]models.Unit{odd})
	saved.Files[models.Target].Path = "file1"
	if got := results(d.openIn(saved), typed); holds(got, "Hauptbuhc") {
		t.Errorf("the segment vouched for itself: %q", got)
	}
}

func TestOffersNoOtherSegmentsPlaceholder(t *testing.T) {
	if got := results(manualDesk(t, "de").open("Open the file:"), "Öffnen Sie die Datei: |"); holds(got, "{name") {
		t.Errorf("got %q", got)
	}
}

func TestGhostTextOnlyWhereSure(t *testing.T) {
	d := manualDesk(t, "de")
	if c, ok := d.open("Save the table and the report.").Continue("Speichern Sie die T", ""); !ok || len(c.Text) <= len("Tabelle") || !strings.HasPrefix("Tabelle und den Bericht.", c.Text) {
		t.Errorf("got %q, %v", c.Text, ok)
	}
	if c, ok := d.open("Wombats dig deep burrows.").Continue("Wombats graben t", ""); ok {
		t.Errorf("got %q for an unknown sentence", c.Text)
	}
}

func TestPassingOver(t *testing.T) {
	var o offers
	press := func(typed string) float32 {
		doubt := o.doubts(typed, 0)("Tabelle")
		o.note(typed, []models.Completion{{Edit: models.Edit{Span: models.Span{End: len(typed)}, Text: "Tabelle"}}})
		return doubt
	}
	for i, step := range []struct {
		typed   string
		doubted bool
	}{
		{"T", false}, {"T", false}, {"Ta", true}, {"T", false}, // asking again, or erasing, passes over nothing
		{"Ta", true}, {"Tabell", true}, {"Tabelle", false}, {"T", false}, {"Ta", false}, // typed out by hand: the list is not watched
		{"Tabelle", false}, {"T", false}, {"Ta", true}, // accepted: it is again
	} {
		if got := press(step.typed) < 1; got != step.doubted {
			t.Errorf("step %d, %q: doubted is %v", i, step.typed, got)
		}
	}
}

func TestSavesMostKeysOnNewDocuments(t *testing.T) {
	d := manualDesk(t, "de")
	score, err := Evaluate(t.Context(), d.corpus, &d.model, &d.choices, &d.matches, manual("de", 5, 2))
	if err != nil || score.Characters == 0 || score.Saved() < 0.9 {
		t.Errorf("got %+v, %v", score, err)
	}
}

func TestSameModelOnAnyNumberOfCores(t *testing.T) {
	want := manualDesk(t, "de").model
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	if !reflect.DeepEqual(newDesk(t, "de", slices.Concat(manual("de", 25, 1)...)).model, want) {
		t.Error("the models differ")
	}
}

func TestAnyTextGivesSoundItems(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"Open", "the", "file", "die", "Datei", "Sie", " ", " ", " ", ".", "'", `"`, "(", "{a}", "{", "%s", "<b>", "&", "7", "文", "é", "İ", "\n", "\u00A0", "😀"})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 10), func(p []string) string { return strings.Join(p, "") })
	all := []*desk{manualDesk(t, "de"), manualDesk(t, "zh"), newDesk(t, "ja")}
	rapid.Check(t, func(t *rapid.T) {
		d, source := rapid.SampledFrom(all).Draw(t, "desk"), text.Draw(t, "source")
		row := models.Unit{Source: text.Draw(t, "earlier source"), Target: text.Draw(t, "earlier target")}
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		list := d.open(source, row).Complete(before, after)
		for i, c := range list {
			repeats := slices.ContainsFunc(list[:i], func(earlier models.Completion) bool { return earlier.Text == c.Text })
			if c.Span != list[0].Span || c.Span.End != len(before) || repeats || !utf8.ValidString(c.Text) || c.Origin == "" ||
				compareStart(c.Text, fold(c.Span.In(before))) != 0 {
				t.Fatalf("item %d of %+v", i, list)
			}
		}
		// What a session has cached never changes its answer.
		used := d.open(source, row)
		used.Continue(text.Draw(t, "other"), after)
		if again := used.Complete(before, after); !reflect.DeepEqual(again, list) {
			t.Fatalf("fresh: %+v\nused: %+v", list, again)
		}
	})
}

func TestNgramCountsMatchAScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const ranks = 4
		words := rapid.SliceOfN(rapid.Uint32Range(0, ranks-1), 1, 60).Draw(t, "words")
		units := make([]uint32, len(words))
		for i := range units {
			units[i] = uint32(i / 5)
		}
		first := rapid.Uint32Range(0, 8).Draw(t, "first")
		masked := []corpus.Range{{First: first, End: first + 2}, {First: first + 3, End: first + 4}}
		n, sought := newNgrams(words, units, ranks), rapid.SliceOfN(rapid.Uint32Range(0, ranks-1), 1, longestGram).Draw(t, "sought")
		g := n.unigram(sought[0])
		for level, w := range sought[1:] {
			g = n.extend(level, g, w)
		}
		var want float32
		for i := range words {
			ring := slices.Repeat(words, longestGram+1)
			if slices.Equal(ring[i:i+len(sought)], sought) && !masked[0].Has(units[i]) && !masked[1].Has(units[i]) {
				want++
			}
		}
		if got := n.count(len(sought)-1, g, masked); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func BenchmarkTypeSegment(b *testing.B) {
	d := manualDesk(b, "de")
	const target = "Speichern Sie die Tabelle und den Bericht."
	for b.Loop() {
		s := d.open("Save the table and the report.")
		for at := range target {
			s.Complete(target[:at], "")
		}
	}
}
