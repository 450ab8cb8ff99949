package trigger_test

import (
	"math"
	"slices"
	"testing"

	"motjuste/engine/corpus"
	"motjuste/engine/corpus/corpustest"
	"motjuste/engine/trigger"
	"motjuste/models"
)

// Schloss is "castle" 12 times and "lock" 9 times. Nebel precedes it once, and so does Hafen, a sentence earlier.
var memory = corpustest.Castles() + `Der Hafen ist alt. Der Nebel ist neu. | The harbour is old. The fog is new.
	Das Schloss ist alt. | The lock is old.`

func scores(c *corpus.Corpus, triggers []trigger.Trigger) map[string]float64 {
	found := map[string]float64{}
	for _, t := range triggers {
		found[c.Sides[models.Source].Name(t.Stem)] = t.Score
	}
	return found
}

func learn(t *testing.T) (*corpus.Corpus, corpus.ID) {
	c := corpustest.Learn(t, corpustest.GermanEnglish, corpustest.File("m", models.Project, memory))
	term, _ := c.TermOf("Schloss")
	return c, term
}

func TestRawIsThePapersDivergence(t *testing.T) {
	c, term := learn(t)
	got := scores(c, (&trigger.Finder{Corpus: c, Window: 1}).Raw(term))
	// After König it is always "castle"; otherwise 4 times in 13. After Nebel it is "lock"; otherwise 8 times in 20.
	for word, want := range map[string]float64{"König": math.Log(13.0 / 4), "Nebel": math.Log(20.0 / 8)} {
		if math.Abs(got[word]-want) > 1e-6 {
			t.Errorf("%s: got %.4f, want %.4f", word, got[word], want)
		}
	}
}

func TestWindowCountsSentencesNotSegments(t *testing.T) {
	c, term := learn(t)
	for window, want := range map[int]bool{1: false, 2: true} {
		if _, ok := scores(c, (&trigger.Finder{Corpus: c, Window: window}).Raw(term))["Hafen"]; ok != want {
			t.Errorf("window %d: Hafen is a trigger: %v", window, ok)
		}
	}
}

func TestRankedDropsWordsSeenOnceAndFunctionWords(t *testing.T) {
	c, term := learn(t)
	triggers := (&trigger.Finder{Corpus: c, Window: 1}).Ranked(term)
	got := scores(c, triggers)
	if got["Nebel"] != 0 || got["ist"] != 0 || got["Tür"] <= got["alt"] || c.Sides[models.Source].Name(triggers[0].Stem) != "König" {
		t.Errorf("got %v", got)
	}
}

func TestByDocument(t *testing.T) {
	c, term := learn(t)
	rows := trigger.ByDocument(c, term)
	if len(rows) != 21 || !slices.Equal(rows[0].Counts, []float64{1, 0}) || !slices.Equal(rows[20].Counts, []float64{0, 1}) {
		t.Errorf("got %v", rows)
	}
}
