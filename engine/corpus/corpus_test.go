package corpus_test

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"motjuste/engine/corpus"
	"motjuste/engine/corpus/corpustest"
	"motjuste/models"
	"motjuste/models/flat"
)

func translations(c *corpus.Corpus, word string) (list []string) {
	term, _ := c.TermOf(word)
	for _, o := range c.Terms.OptionsOf(term) {
		list = append(list, fmt.Sprint(c.OptionName(term, o), " ", o.Count))
	}
	return list
}

func TestTermsGroupInflections(t *testing.T) {
	c := corpustest.Learn(t, corpustest.GermanEnglish, corpustest.File("m", models.Project,
		corpustest.Castles()+"Die Schlösser sind alt. | The castles are old.\nKönige sind alt. | Kings are old."))
	if got, want := translations(c, "Schloss"), []string{"castle 13", "lock 8"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for word, ambiguous := range map[string]bool{"Schloss": true, "König": false, "Drache": false} {
		if term, _ := c.TermOf(word); (c.Terms.Rivals(term) != nil) != ambiguous {
			t.Errorf("%s: rivals %v", word, c.Terms.Rivals(term))
		}
	}
}

func TestPhrases(t *testing.T) {
	c := corpustest.Learn(t, models.Pair{Source: "en", Target: "fr"}, corpustest.File("m", models.Project, `
		Open the search box | Ouvrir la zone de recherche
		Close the search box | Fermer la zone de recherche
		Hide the search box | Masquer la zone de recherche
		Open the search | Ouvrir la recherche
		Close the search | Fermer la recherche
		Open the box | Ouvrir la zone
		Hide the box | Masquer la zone`))
	if got := translations(c, "search boxes"); !slices.Equal(got, []string{"zone de recherche 3"}) {
		t.Errorf("got %q", got)
	}
}

func TestDocumentsOfAMemoryThatNamesNone(t *testing.T) {
	var units []models.Unit
	for i := range 260 {
		units = append(units, models.Unit{Source: "ja", Target: "yes", Date: int64(i + min(i/30, 1)*24*60*60)})
	}
	c := corpustest.Learn(t, corpustest.GermanEnglish, corpus.Input{Units: slices.Values(units)})
	if want := []corpus.Range{{First: 0, End: 30}, {First: 30, End: 230}, {First: 230, End: 260}}; !slices.Equal(c.Documents, want) {
		t.Errorf("got %v, want a break after the pause and after a full block", c.Documents)
	}
}

func TestPretrainedVectorsKnowWordsThatTheMemoryLacks(t *testing.T) {
	pretrained := func(yield func(string, []float32) bool) {
		_ = yield("König", []float32{1, 0, 0}) && yield("Kaiser", []float32{0.9, 0.1, 0}) && yield("Tür", []float32{0, 0.2, 1}) && yield("und", []float32{1, 1, 1})
	}
	inputs := []corpus.Input{corpustest.File("m", models.Project, corpustest.Castles())}
	m, err := corpus.Learn(t.Context(), corpustest.GermanEnglish, inputs, corpus.Options{Vectors: pretrained}, nil)
	if err != nil {
		t.Fatal(err)
	}
	words := corpus.Open(m).Read(models.Source, "Kaiser König Tür").Words
	if near, far := m.Vectors.Relatedness(words[0].Stem, words[1].Stem), m.Vectors.Relatedness(words[0].Stem, words[2].Stem); near < 0.8 || far > 0 {
		t.Errorf("Kaiser is %.2f from König and %.2f from Tür", near, far)
	}
}

func TestSameModelOnAnyNumberOfCores(t *testing.T) {
	var memory strings.Builder
	for i := range 3000 {
		a, b := string(rune('a'+i%23))+string(rune('a'+i%7)), string(rune('a'+i%19))+string(rune('a'+i%11))
		fmt.Fprintf(&memory, "Das Wort%s hat Ding%s. | The word%s has thing%s.\n", a, b, a, b)
	}
	var files [2]bytes.Buffer
	for i, cores := range []int{1, 5} {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		c := corpustest.Learn(t, corpustest.GermanEnglish, corpustest.File("m", models.Project, memory.String()))
		if err := flat.Write(&files[i], c.Model); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("the models differ")
	}
}

func TestUnitsInNoOrderHaveNoNeighbours(t *testing.T) {
	subjects := strings.Fields("Burg Tür Wald Berg Fluss Turm Hund Pferd Brot Stein")
	for run, want := range map[int]uint8{50: 7, 1: 0} {
		units := make([]models.Unit, 1200)
		for i := range units {
			units[i] = models.Unit{Source: subjects[i/run%len(subjects)], Target: "thing"}
		}
		c := corpustest.Learn(t, corpustest.GermanEnglish, corpus.Input{Path: "export.tmx", Units: slices.Values(units)})
		if got := c.Shelf.Before[7]; got != want {
			t.Errorf("in runs of %d on one subject, the eighth unit has %d before it", run, got)
		}
	}
}
