package choice_test

import (
	"context"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/corpus/corpustest"
	"motjuste/engine/evidence"
	"motjuste/engine/glossary"
	"motjuste/engine/synonym"
	"motjuste/models"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func castles(t testing.TB, more ...corpus.Input) *corpus.Corpus {
	return corpustest.Learn(t, corpustest.GermanEnglish, append(more, corpustest.File("castles", models.Project, corpustest.Castles()))...)
}

// ranker opens lines of "source | target" as the file "draft".
func ranker(c *corpus.Corpus, lines string) *choice.Ranker {
	document := evidence.Document(corpustest.Units(lines))
	document.Files[models.Target].Path = "draft"
	model, _ := choice.Learn(context.Background(), c, nil) // it fails only when cancelled
	return &choice.Ranker{Evidence: evidence.New(c, evidence.NewDraft(c, document, nil), nil, nil), Model: &model}
}

// rank ranks a word of the last segment.
func rank(t testing.TB, r *choice.Ranker, word string) []models.Candidate {
	t.Helper()
	last := len(r.Evidence.Draft.Rows) - 1
	at := strings.LastIndex(r.Evidence.Draft.Rows[last].Segment.Source.Text, word)
	ranking, ok := r.At(models.Place{Segment: last, Span: models.Span{Start: at, End: at}})
	if !ok {
		t.Fatalf("no ranking of %s", word)
	}
	return ranking.Candidates
}

func TestContextChooses(t *testing.T) {
	c := castles(t)
	for _, test := range []struct{ name, draft, want, trigger string }{
		{"the usual one", "Das Schloss glänzt.", "castle", ""},
		{"a trigger", "Der Schlüssel fehlt. Die Tür klemmt.\nDas Schloss glänzt.", "lock", "Schlüssel"},
		{"a trigger in the same segment", "Der Schlüssel fehlt. Das Schloss glänzt.", "lock", "Schlüssel"},
		{"a choice just typed", "Das Schloss ist alt. | The lock is old.\nDas Schloss glänzt.", "lock", "Schloss"},
		{"a new compound's translation", "Das Fahrradschloss ist alt. | The bicycle lock is old.\nDas Schloss glänzt.", "lock", "Fahrradschloss"},
		{"a new compound's first part", "Das Schlüsselschloss fehlt.\nDas Schloss glänzt.", "lock", "Schlüsselschloss"},
	} {
		best := rank(t, ranker(c, test.draft), "Schloss")[0]
		named := slices.ContainsFunc(best.Triggers, func(t models.Trigger) bool { return t.Text == test.trigger })
		if best.Text != test.want || named != (test.trigger != "") {
			t.Errorf("%s: got %s at %.2f because of %+v", test.name, best.Text, best.Probability, best.Triggers)
		}
	}
}

func TestATriggersEffectIsWhatItsAbsenceDoes(t *testing.T) {
	c := castles(t)
	with := rank(t, ranker(c, "Der Schlüssel fehlt.\nDas Schloss glänzt."), "Schloss")[0]
	without := rank(t, ranker(c, "Der fehlt.\nDas Schloss glänzt."), "Schloss")[1]
	if miss := with.Probability - with.Triggers[0].Effect - without.Probability; with.Text != without.Text || miss*miss > 1e-4 {
		t.Errorf("with: %+v\nwithout: %+v", with, without)
	}
}

func TestANewTranslationCountsAtOnce(t *testing.T) {
	candidates := rank(t, ranker(castles(t), "Der Ritter ist alt. | The horseman is old.\nDer Ritter ist neu."), "Ritter")
	if !slices.ContainsFunc(candidates, func(c models.Candidate) bool { return c.Text == "horseman" && c.Origin == models.FromDocument }) {
		t.Errorf("got %+v", candidates)
	}
}

const mistake = `Der Schlüssel ist alt. | The key is old.
	Das Schloss ist neu. | The lock is new.
	Die Tür ist klein. | The door is small.
	Das Schloss ist klein. | The lock is small.
	Der Schlüssel ist groß. | The key is big.
	Das Schloss ist sehr groß. | The castle is very big.`

func TestASegmentIsNoEvidenceForItself(t *testing.T) {
	unsaved := rank(t, ranker(castles(t), mistake), "Schloss")
	saved := rank(t, ranker(castles(t, corpustest.File("draft", models.Project, mistake)), mistake), "Schloss")
	if saved[0].Text != "lock" || saved[1].Count != unsaved[1].Count || saved[0].Count != unsaved[0].Count {
		t.Errorf("saved: %+v\nunsaved: %+v", saved, unsaved)
	}
	exported := rank(t, ranker(castles(t, corpustest.File("export", models.Project, mistake)), mistake), "Schloss")
	if exported[1].Count != unsaved[1].Count {
		t.Errorf("a copy of the segment counts: %+v", exported[1])
	}
}

func TestALowerTierNeverOutvotes(t *testing.T) {
	public := corpustest.File("public", models.Public, strings.Repeat("Der Ritter ist alt. | The cavalier is old.\nDer Drache ist alt. | The dragon is old.\n", 30))
	c := castles(t, public)
	if got := rank(t, ranker(c, "Der Ritter ist alt."), "Ritter"); got[0].Text != "knight" || got[1].Text != "cavalier" {
		t.Errorf("got %+v", got)
	}
	if got := rank(t, ranker(c, "Der Drache"), "Drache"); got[0].Text != "dragon" {
		t.Errorf("the gap is not filled: %+v", got)
	}
}

func TestADictionaryCountsBesideAPublicMemory(t *testing.T) {
	// The stemmer takes Bär for Bar.
	bars := strings.Repeat("Die Bar ist alt. | The pub is old.\nDie Bar ist neu. | The pub is new.\n", 10)
	guesser, err := synonym.Learn(t.Context(), synonym.Input{
		Languages:  [2]string{"de", "en"},
		Dictionary: maps.All(map[string]string{"Bär": "bear"}),
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	r := ranker(castles(t, corpustest.File("public", models.Public, bars)), "Der Bär ist alt.")
	r.Guesser = synonym.Open(guesser)
	if got := rank(t, r, "Bär"); got[0].Text != "bear" {
		t.Errorf("got %+v", got)
	}
}

func TestGlossaryBindsUnlessTheSenseIsAnother(t *testing.T) {
	c := castles(t)
	entry := func(source, target string) glossary.Entry {
		return glossary.Entry{Terms: [2][]glossary.Term{{{Text: source}}, {{Text: target}}}}
	}
	for _, test := range [][3]string{
		{"Der Ritter ist alt.", "Ritter", "paladin"},
		{"Das Schloss glänzt.", "Schloss", "castle"},
		{strings.TrimSuffix(mistake, "| The castle is very big."), "Schloss", "lock"},
	} {
		r := ranker(c, test[0])
		r.Glossary = glossary.New([]glossary.Entry{entry("Ritter", "paladin"), entry("Schloss", "castle")}, c.Languages)
		if got := rank(t, r, test[1]); got[0].Text != test[2] {
			t.Errorf("%q: got %+v", test[0], got)
		}
	}
}

func TestDecisions(t *testing.T) {
	r := ranker(castles(t), "Der Monarch hat ein Schloss.")
	r.Synonyms = func(term string) []string { return map[string][]string{"Monarch": {"König"}}[term] }
	r.Rejected = func(_, translation string) bool { return translation == "castle" }
	if got := rank(t, r, "Monarch")[0]; got.Text != "king" || got.Origin != models.FromSynonym || !slices.Equal(got.Synonyms, []string{"König"}) {
		t.Errorf("borrowed: %+v", got)
	}
	if got := rank(t, r, "Schloss"); len(got) != 1 || got[0].Text != "lock" {
		t.Errorf("rejected: %+v", got)
	}
}

func findings(t interface{ Fatal(...any) }, v *choice.Reviewer, r *choice.Ranker) []models.Finding {
	found, err := v.Findings(context.Background(), r)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestFindings(t *testing.T) {
	c := castles(t)
	const before = "Der Schlüssel ist alt. | The key is old.\nDie Tür ist alt. | The door is old.\n"
	for _, test := range []struct {
		name, draft string
		want        models.Code
		fixed       string
	}{
		{"a trap", before + "Das Schloss ist neu.", models.AmbiguousTerm, "Lock"},
		{"while typing", before + "Das Schloss ist neu. | The", models.AmbiguousTerm, "The lock"},
		{"once it is translated", before + "Das Schloss ist neu. | The lock", "", ""},
		{"once the segment is finished", before + "Das Schloss ist neu. | It is new.", "", ""},
		{"no trap", "Der König ist alt.\nDas Schloss ist neu.", "", ""},
		{"a change of mind", mistake, models.InconsistentTerm, "The lock is very big."},
		{"the wrong sense", before + "Das Türschloss ist alt. | The door lock is old.\nSchloss ist neu. | Castle is new.", models.WordChoice, "Lock is new."},
		{"a second sense", before + "Das Schloss ist neu. | The lock is new.\nDer König ist alt. | The king is old.\nDer Ritter hat ein Schloss. | The knight has a castle.", "", ""},
	} {
		r := ranker(c, test.draft)
		var code models.Code
		var fixed string
		found := findings(t, new(choice.Reviewer), r)
		for _, f := range found {
			code, fixed = f.Code, f.Fixes[0].Edit.Apply(r.Evidence.Draft.Rows[f.Place.Segment].Segment.Target.Text)
		}
		if len(found) > 1 || code != test.want || fixed != test.fixed {
			t.Errorf("%s: got %+v, fixed as %q", test.name, found, fixed)
		}
	}
}

func TestReviewAfterEditsEqualsAFreshOne(t *testing.T) {
	c := castles(t)
	sources := strings.Split(strings.Repeat("Der Schlüssel ist alt.|Das Schloss ist neu.|Der König ist alt.|Das Schloss ist alt.|", 12), "|")
	targets := []string{"", "The lock is new.", "The castle is old.", "The key is old.", "The"}
	rapid.Check(t, func(t *rapid.T) {
		units := make([]models.Unit, len(sources))
		var reviewer choice.Reviewer
		var draft *evidence.Draft
		for range 6 {
			for i := range units {
				units[i].Source = sources[i]
			}
			units[rapid.IntRange(0, len(units)-1).Draw(t, "row")].Target = rapid.SampledFrom(targets).Draw(t, "target")
			draft = evidence.NewDraft(c, evidence.Document(units), draft)
			fresh := evidence.NewDraft(c, draft.Document, nil)
			got := findings(t, &reviewer, &choice.Ranker{Evidence: evidence.New(c, draft, nil, nil)})
			want := findings(t, new(choice.Reviewer), &choice.Ranker{Evidence: evidence.New(c, fresh, nil, nil)})
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func TestFittedModelBeatsTheMostFrequent(t *testing.T) {
	c := castles(t)
	m, err := choice.Learn(t.Context(), c, nil)
	if err != nil {
		t.Fatal(err)
	}
	score, err := choice.Evaluate(t.Context(), c, &m, [][]models.Unit{
		corpustest.Units("Der Schlüssel ist klein. | The key is small.\nDas Schloss ist klein. | The lock is small."),
		corpustest.Units("Der König ist klein. | The king is small.\nDas Schloss ist klein. | The castle is small."),
	})
	if err != nil || score.Cases != 2 || score.MostFrequent != 1 || score.Cold != 2 {
		t.Errorf("got %+v, %v", score, err)
	}
}

func BenchmarkHover(b *testing.B) {
	r := ranker(castles(b), mistake)
	for b.Loop() {
		rank(b, r, "Schloss")
	}
}

func TestInflectionsDoNotSplitTheirVote(t *testing.T) {
	// The French stemmer keeps numéro and numéros apart.
	memory := strings.Repeat("The number is red. | Le numéro est rouge.\nThe number is long. | Les numéros est long.\n\n", 4) +
		strings.Repeat("The number is blue. | Le chiffre est bleu.\n\n", 5)
	c := corpustest.Learn(t, models.Pair{Source: "en", Target: "fr"}, corpustest.File("numbers", models.Project, memory))
	got := rank(t, ranker(c, "A number."), "number")
	if len(got) != 2 || !strings.HasPrefix(got[0].Text, "numéro") || got[0].Count != 8 || got[1].Text != "chiffre" {
		t.Errorf("got %+v", got)
	}
}

func TestACopyOfTheSourceIsNotQuestioned(t *testing.T) {
	// The memory sometimes keeps the German word.
	kept := strings.Repeat("Das Schloss ist alt. | The schloss is old.\nDas Schloss ist neu. | The schloss is new.\n\n", 4)
	c := castles(t, corpustest.File("kept", models.Project, kept))
	for target, want := range map[string]int{"The schloss is small.": 1, "Das Schloss ist klein.": 0} {
		r := ranker(c, "Das Schloss ist klein. | "+target)
		r.Model = &choice.Model{Alarm: 0.01, Hint: 1} // it questions every rival
		if found, err := new(choice.Reviewer).Findings(t.Context(), r); err != nil || len(found) != want {
			t.Errorf("%s: got %+v, %v", target, found, err)
		}
	}
}
