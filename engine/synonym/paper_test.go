package synonym

import (
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"motjuste/models"
)

var roughly = cmpopts.EquateApprox(0, 0.001)

func learnLines(t *testing.T, source, target []string, dictionary ...string) *Guesser {
	t.Helper()
	m, err := Learn(t.Context(), Input{
		Languages: [2]string{"de", "en"},
		Corpora:   [2]iter.Seq[[]string]{slices.Values([][]string{source}), slices.Values([][]string{target})},
		Dictionary: func(yield func(string, string) bool) {
			for pair := range slices.Chunk(dictionary, 2) {
				if !yield(pair[0], pair[1]) {
					return
				}
			}
		},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Open(m)
}

func TestLogOdds(t *testing.T) {
	g := learnLines(t, []string{"Hund Knochen", "Hund Knochen Knochen", "Hund Leine", "Leine Pferd", "Katze Milch"}, nil)
	got := g.source.logOdds(g.source.phrase("Hunde"), newTally(int(g.source.Content)))
	want := vector{
		// Sentences with both, with neither, with only Hund and with only the other: 2, 2, 1, 0 and 1, 1, 2, 1.
		{g.source.find("Knochen"), ln(2.5 * 2.5 / (1.5 * 0.5))},
		{g.source.find("Leine"), ln(1.5 * 1.5 / (2.5 * 1.5))},
	}
	if diff := cmp.Diff(want, got.vector, roughly); diff != "" || got.count != 3 {
		t.Errorf("count %v\n%s", got.count, diff)
	}
}

func TestCombinations(t *testing.T) {
	// The term is (3, 4, 0) and occurs 10 times; its synonyms are (0, 0, 2), 100 times, and (6, 8, 0), 40 times.
	set := []usage{{vector{{0, 3}, {1, 4}}, 10}, {vector{{2, 2}}, 100}, {vector{{0, 6}, {1, 8}}, 40}}
	// γ = log 10 / log 100, and the cosines 0 and 1 give the weights 1 and 10^0.13.
	near := math.Pow(10, 0.13) / (1 + math.Pow(10, 0.13))
	smoothed := []float64{(0.5 + 0.5*near) * 3 / 7, (0.5 + 0.5*near) * 4 / 7, 0.5 * (1 - near)}
	for method, want := range map[Method][]float64{
		Plain:     {3, 4, 0},
		TopK:      smoothed,
		Smoothing: smoothed,
		Sum:       {9, 12, 2},
		// 10 (0.6, 0.8, 0) + 100 (0, 0, 1) + 40 (0.6, 0.8, 0) = (30, 40, 100), of length 111.8.
		Mises: {0.268, 0.358, 0.894},
	} {
		if diff := cmp.Diff(want, combine(method, set, 3).dense(3), roughly); diff != "" {
			t.Errorf("%s:\n%s", method, diff)
		}
	}
}

// Köter occurs once, with a word that suggests a horse. Hund is its synonym, and shares that context.
func TestMethods(t *testing.T) {
	g := learnLines(t,
		[]string{"Köter Hof", "Hund Knochen", "Hund bellt", "Hund Knochen bellt", "Hund Hof", "Hund Leine", "Katze Milch", "Katze Maus", "Maus Milch", "Regen", "Schnee"},
		[]string{"dog bone", "dog bark", "dog leash", "dog yard", "horse yard", "cat milk", "cat mouse", "rain", "snow"},
		"Hof", "yard", "Knochen", "bone", "bellt", "bark", "Leine", "leash", "Milch", "milk", "Maus", "mouse", "Katze", "cat")
	for method, want := range map[Method]string{Plain: "horse", TopK: "dog", Smoothing: "dog", Sum: "dog", Mises: "dog"} {
		if got := g.Lookup(Query{Term: "Köter", Synonyms: []string{"Hund"}, Method: method}); got[0].Text != want {
			t.Errorf("%s: got %+v, want %s", method, got, want)
		}
	}
	if got := g.Lookup(Query{Term: "Mieze", Synonyms: []string{"Katze"}, Method: Mises})[0]; got.Text != "cat" || got.Origin != models.FromSynonym {
		t.Errorf("a listed synonym lent %+v", got)
	}

	scores, err := g.Evaluate(t.Context(), []Case{{"Köter", []string{"Hund"}, []string{"dogs"}}})
	if err != nil {
		t.Fatal(err)
	}
	want := []Score{{Method: Plain, Top5: 1, Top10: 1, MIR: 0.5, P: 1}, {Method: TopK, Top1: 1, Top5: 1, Top10: 1, MIR: 1, Wins: 1, P: 0.5}}
	if diff := cmp.Diff(want, scores[:2], roughly); diff != "" {
		t.Error(diff)
	}
}

// Both senses are equally common in the target text. Only the word before tells them apart, as a unigram model cannot.
func TestTheTableFollowsTheLanguageModel(t *testing.T) {
	g := learnLines(t,
		[]string{"Garten Bank", "Garten Bank.", "Garten Bank!"},
		[]string{"garden bench", "garden bench.", "money bank", "money bank."},
		"Bank", "bank", "Bank", "bench", "Garten", "garden", "Geld", "money")
	if p := g.usualness(g.source.find("Bank"), g.target.find("bench")); p < 0.7 {
		t.Errorf("p(bench|Bank) = %.2f", p)
	}
}

func TestSignTest(t *testing.T) {
	// 8, 9 or 10 heads in 10 tosses: (45 + 10 + 1) / 1024.
	if p := signTest(8, 2); math.Abs(p-56.0/1024) > 1e-9 {
		t.Errorf("p = %v", p)
	}
}

func TestParseMethod(t *testing.T) {
	if method, err := ParseMethod("mises"); method != Mises || err != nil {
		t.Errorf("got %q, %v", method, err)
	}
	if _, err := ParseMethod("best"); err == nil {
		t.Error("an unknown name was accepted")
	}
}
