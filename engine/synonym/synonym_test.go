package synonym_test

import (
	"context"
	"flag"
	"iter"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"motjuste/engine/synonym"
	"motjuste/models"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // rapid defines it
	os.Exit(m.Run())
}

// documents splits a text at its blank lines, and each document into lines.
func documents(text string) iter.Seq[[]string] {
	var all [][]string
	for document := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		all = append(all, strings.Split(document, "\n"))
	}
	return slices.Values(all)
}

// entries reads "source=target" pairs, parted by commas or lines.
func entries(list string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
			if source, target, _ := strings.Cut(strings.TrimSpace(entry), "="); !yield(source, target) {
				return
			}
		}
	}
}

func learn(t testing.TB, in synonym.Input) *synonym.Guesser {
	t.Helper()
	m, err := synonym.Learn(t.Context(), in, nil)
	if err != nil {
		t.Fatal(err)
	}
	return synonym.Open(m)
}

// town is two unrelated texts about a harbour, a bank and a garden, with a dictionary.
var town = sync.OnceValue(func() synonym.Input {
	read := func(name string) string {
		content, err := os.ReadFile("testdata/" + name)
		if err != nil {
			panic(err)
		}
		return strings.ReplaceAll(string(content), "\r\n", "\n")
	}
	return synonym.Input{
		Languages:  [2]string{"de", "en"},
		Corpora:    [2]iter.Seq[[]string]{documents(read("de.txt")), documents(read("en.txt"))},
		Dictionary: entries(read("dictionary.txt")),
		Synonyms:   slices.Values([][]string{{"Kahn", "Schiff"}, {"Moneten", "Geld"}}),
	}
})

func TestLookup(t *testing.T) {
	g, none := learn(t, town()), []string{}
	for name, c := range map[string]struct {
		query    synonym.Query
		want     string
		origin   models.Origin
		synonyms []string
	}{
		"by contexts":               {synonym.Query{Term: "Schiff", Synonyms: none}, "ship", models.FromGuess, nil},
		"by a synonym's contexts":   {synonym.Query{Term: "Kahn"}, "ship", models.FromGuess, []string{"Schiff"}},
		"by a synonym just saved":   {synonym.Query{Term: "Pott", Extra: []string{"Schiff"}}, "ship", models.FromGuess, []string{"Schiff"}},
		"by spelling":               {synonym.Query{Term: "Kompass"}, "compass", models.FromGuess, nil},
		"despite a wrong synonym":   {synonym.Query{Term: "Schiff", Synonyms: []string{"Gärtner"}}, "ship", models.FromGuess, []string{"Gärtner"}},
		"lent by a synonym":         {synonym.Query{Term: "Moneten"}, "money", models.FromSynonym, []string{"Geld"}},
		"lent by another spelling":  {synonym.Query{Term: "Photo"}, "picture", models.FromSynonym, []string{"Foto"}},
		"lent across a hyphen":      {synonym.Query{Term: "Segel-Boot"}, "yacht", models.FromSynonym, []string{"Segelboot"}},
		"a phrase of the target":    {synonym.Query{Term: "Gartentor"}, "garden gate", models.FromGuess, nil},
		"a compound, part by part":  {synonym.Query{Term: "Hafenschlüssel", Limit: 1}, "harbour key", models.FromGuess, nil},
		"an inflected listed word":  {synonym.Query{Term: "Bäume"}, "tree", models.FromDictionary, nil},
		"the sense in its sentence": {synonym.Query{Term: "Bank", Sentence: "Die Bank steht im Garten unter dem Baum."}, "bench", models.FromDictionary, nil},
		"the sense after a sentence": {
			synonym.Query{Term: "Bank", Sentence: "Dort ist eine Bank.", Before: []string{"Der Kunde braucht Geld und ein Konto."}},
			"bank", models.FromDictionary, nil,
		},
		"by the sentence at hand": {
			synonym.Query{Term: "Dampfer", Sentence: "Der Kapitän steuert den Dampfer mit der Ladung durch den Sturm in den Hafen."},
			"ship", models.FromGuess, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := g.Lookup(c.query)
			if len(got) == 0 || got[0].Text != c.want || got[0].Origin != c.origin || !slices.Equal(got[0].Synonyms, c.synonyms) {
				t.Errorf("got %+v, want first %q from %s with synonyms %q", got, c.want, c.origin, c.synonyms)
			}
		})
	}
}

func TestAGoodGuessIsShownWithAnExample(t *testing.T) {
	guess := learn(t, town()).Lookup(synonym.Query{Term: "Kahn"})[0]
	if guess.Probability < synonym.WorthShowing || guess.Probability > 0.9 {
		t.Errorf("probability %.2f, from a few dozen sentences", guess.Probability)
	}
	if e := guess.Example; e == nil || e.TargetSpan.In(e.Target) != "ship" {
		t.Errorf("example %+v", e)
	}
}

func TestNoEvidenceGivesNothingToShow(t *testing.T) {
	g := learn(t, town())
	for _, q := range []synonym.Query{{Term: "Xylofon"}, {Term: "Kahn", Synonyms: []string{}}, {Term: "?!"}, {}} {
		if got := g.Lookup(q); len(got) > 0 && got[0].Probability >= synonym.WorthShowing {
			t.Errorf("%q: %+v", q.Term, got[0])
		}
	}
}

func TestTheDecidingWordIsNamed(t *testing.T) {
	sense := learn(t, town()).Senses(synonym.Query{Term: "Bank", Before: []string{"Wir sitzen im Schatten."}})[0]
	if sense.Text != "bench" || len(sense.Triggers) != 1 || sense.Triggers[0].Sentences != 1 {
		t.Errorf("got %+v", sense)
	}
}

func TestSensesOfAnInflectedWord(t *testing.T) {
	g := learn(t, town())
	for word, want := range map[string]bool{"Baum": true, "Bäumen": true, "Schiff": false, "Moneten": false} {
		if senses := g.Senses(synonym.Query{Term: word}); (len(senses) > 0) != want {
			t.Errorf("%s: %+v", word, senses)
		}
	}
}

func TestCompoundsShowTheUsualSense(t *testing.T) {
	g := learn(t, synonym.Input{
		Languages:  [2]string{"de", "en"},
		Dictionary: entries("Hund=mine car, Hund=dog, Hundeleine=dog lead, Hundefutter=dog food, Hunger=hunger"),
	})
	if senses := g.Senses(synonym.Query{Term: "Hund"}); len(senses) != 2 || senses[0].Text != "dog" {
		t.Errorf("got %+v", senses)
	}
}

func TestSynonyms(t *testing.T) {
	german := learn(t, synonym.Input{
		Languages: [2]string{"de", "en"},
		Lexicon:   entries("Auto=car, Wagen=car, Wagen=cart, Karren=cart"),
		Memory: synonym.Memory{Units: 1, Text: func(side models.Side, _ int) string {
			return [2]string{"Auto, Wagen, Karren, Zug, Bahn", "car, cart"}[side]
		}},
		Synonyms: slices.Values([][]string{{"Zug", "Bahn", "Stahlross"}}),
	})
	japanese := learn(t, synonym.Input{Languages: [2]string{"ja", "en"}, Dictionary: entries("ギア=gear, モーター=motor, バイオリン=violin")})
	for _, c := range []struct {
		g          *synonym.Guesser
		term, want string
	}{
		{german, "Auto", "Wagen"}, {german, "Karren", ""}, {german, "Zug", "Bahn"},
		{japanese, "ギヤ", "ギア"}, {japanese, "モータ", "モーター"}, {japanese, "ヴァイオリン", "バイオリン"},
	} {
		if got := strings.Join(c.g.Synonyms(c.term), " "); got != c.want {
			t.Errorf("Synonyms(%q) = %q, want %q", c.term, got, c.want)
		}
	}
}

func TestLoanwords(t *testing.T) {
	in := town()
	in.Languages[0], in.Corpora[0], in.Dictionary, in.Synonyms = "ja", nil, nil, nil
	g := learn(t, in)
	for term, want := range map[string]string{"バナナ": "banana", "トマト": "tomato"} {
		if got := g.Lookup(synonym.Query{Term: term}); len(got) == 0 || got[0].Text != want {
			t.Errorf("%s: got %+v", term, got)
		}
	}
}

func TestALargeMemoryIsSampled(t *testing.T) {
	read := map[int]int{}
	learn(t, synonym.Input{Languages: [2]string{"de", "en"}, Memory: synonym.Memory{Units: 1_000_000, Text: func(_ models.Side, unit int) string {
		read[unit]++
		return "Text"
	}}})
	if len(read) < 10_000 || len(read) > 30_000 {
		t.Errorf("read %d units", len(read))
	}
	for unit, sides := range read {
		if sides > 1 {
			t.Fatalf("both sides of unit %d were read, which would flatter the ranker", unit)
		}
	}
}

func TestHeldOutWordsAreUnknown(t *testing.T) {
	g := learn(t, town())
	cases := g.HoldOut()
	rest := learn(t, g.Without(town(), cases))
	for _, c := range cases {
		if senses := rest.Senses(synonym.Query{Term: c.Term}); len(senses) > 0 || len(c.Translations) == 0 {
			t.Errorf("%+v: still has %+v", c, senses)
		}
	}
	if len(cases) == 0 {
		t.Error("no cases")
	}
}

func TestTheModelDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := learn(t, town())
	runtime.GOMAXPROCS(5)
	if !reflect.DeepEqual(one.Model, learn(t, town()).Model) {
		t.Error("the models differ")
	}
}

func TestLearningStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := synonym.Learn(ctx, town(), nil); err == nil {
		t.Error("no error")
	}
}

// Whatever little or odd there is to learn from, answers are in order and their probabilities are such.
func TestAnswersAreDistributions(t *testing.T) {
	word := rapid.SampledFrom([]string{
		"", " ", ".", "-", "7", "%s", "der", "the", "of", "Haus", "Tür", "Haustür", "house", "door", "house door", "Straße", "ァ", "水", "\xff", "\n\n",
		strings.Repeat("lang", 9),
	})
	line := rapid.Map(rapid.SliceOfN(word, 0, 12), func(words []string) string { return strings.Join(words, " ") })
	lines := rapid.SliceOfN(line, 0, 6)
	pair := rapid.Custom(func(t *rapid.T) string { return word.Draw(t, "source") + "=" + word.Draw(t, "target") })
	rapid.Check(t, func(r *rapid.T) {
		g := learn(t, synonym.Input{
			Languages:  [2]string{rapid.SampledFrom([]string{"de", "zh", "pl"}).Draw(r, "source"), rapid.SampledFrom([]string{"en", "de", "zh"}).Draw(r, "target")},
			Corpora:    [2]iter.Seq[[]string]{slices.Values([][]string{lines.Draw(r, "sources")}), slices.Values([][]string{lines.Draw(r, "targets")})},
			Dictionary: entries(strings.Join(rapid.SliceOfN(pair, 0, 8).Draw(r, "dictionary"), ",")),
			Synonyms:   slices.Values(rapid.SliceOfN(rapid.SliceOfN(word, 0, 3), 0, 2).Draw(r, "thesaurus")),
		})
		for _, method := range append(slices.Clone(synonym.PaperMethods), synonym.Ranker, synonym.Ranker, synonym.Ranker) {
			q := synonym.Query{Term: word.Draw(r, "term"), Extra: rapid.SliceOfN(word, 0, 2).Draw(r, "synonyms"), Sentence: line.Draw(r, "sentence"), Method: method}
			total, previous := 0.0, 1.0
			for _, c := range g.Lookup(q) {
				if total += c.Probability; !(0 < c.Probability && c.Probability <= previous && total < 1.0001) || c.Text == "" {
					r.Fatalf("%+v: %+v", q, g.Lookup(q))
				}
				previous = c.Probability
			}
		}
	})
}

func BenchmarkLookup(b *testing.B) {
	g := learn(b, town())
	for b.Loop() {
		g.Lookup(synonym.Query{Term: "Kahn"})
	}
}

// The term's one use is about a bank. A dictionary without synonyms must not teach the ranker to ignore them.
func TestACommonSynonymOutweighsOneUse(t *testing.T) {
	q := synonym.Query{Term: "Pott", Sentence: "Der Kunde verliert im Pott den Schlüssel.", Synonyms: []string{"Schiff"}}
	if got := learn(t, town()).Lookup(q); got[0].Text != "ship" {
		t.Errorf("got %+v", got)
	}
}

func TestAWordInAnotherScriptSpoilsNothing(t *testing.T) {
	// Each letter of the copied word is so rare in Russian that their product is past the range of a float32.
	const copied = "preauthenticationkeyblock"
	g := learn(t, synonym.Input{
		Languages:  [2]string{"en", "ru"},
		Dictionary: entries(copied + "=" + copied + ", house=дом"),
		Corpora: [2]iter.Seq[[]string]{
			slices.Values([][]string{{"The house has a " + copied + ".", "The house has a window."}}),
			slices.Values([][]string{{"Дом имеет " + copied + ".", "Дом имеет окно.", cyrillicWords(3000)}}),
		},
	})
	if got := g.Lookup(synonym.Query{Term: "window"}); len(got) == 0 || !(got[0].Probability > 0) {
		t.Errorf("got %+v", got)
	}
}

// cyrillicWords returns n words that differ.
func cyrillicWords(n int) string {
	var b strings.Builder
	for i := range rune(n) {
		b.WriteString(string([]rune{'а' + i%20, 'а' + i/20%20, 'а' + i/400, 'к', 'т', ' '}))
	}
	return b.String()
}

func TestAChineseGuessIsAWord(t *testing.T) {
	// Each of four subjects does each of four things to each of four objects.
	english := [3][]string{{"cats", "teachers", "children", "doctors"}, {"like", "buy", "see", "need"}, {"apples", "bread", "coffee", "flowers"}}
	chinese := [3][]string{{"猫咪", "老师", "孩子", "医生"}, {"喜欢", "购买", "看见", "需要"}, {"苹果", "面包", "咖啡", "鲜花"}}
	var texts [2][]string
	var pairs []string
	for i := range 64 {
		at := [3]int{i % 4, i / 4 % 4, i / 16}
		texts[0] = append(texts[0], english[0][at[0]]+" "+english[1][at[1]]+" "+english[2][at[2]]+".")
		texts[1] = append(texts[1], chinese[0][at[0]]+chinese[1][at[1]]+chinese[2][at[2]]+"。")
	}
	for role := range english {
		for i, word := range english[role] {
			pairs = append(pairs, word+"="+chinese[role][i])
		}
	}
	g := learn(t, synonym.Input{
		Languages:  [2]string{"en", "zh"},
		Dictionary: entries(strings.Join(pairs[:len(pairs)-1], ", ")),
		Corpora:    [2]iter.Seq[[]string]{slices.Values([][]string{texts[0]}), slices.Values([][]string{texts[1]})},
	})
	if got := g.Lookup(synonym.Query{Term: "flowers"}); len(got) == 0 || got[0].Text != "鲜花" {
		t.Errorf("got %+v", got)
	}
}
