package memory

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"motjuste/engine/evidence"
	"motjuste/models"
)

// So few words that segments often match, with inflections, numbers, codes and punctuation.
var vocabulary = strings.Fields("the the a of file files File open opens folder page print red new 1 2 30 %s {x} <b> , . !")

func sentences(words []string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 1, 14), func(words []string) string { return strings.Join(words, " ") })
}

// variant draws a text with a few words added, removed or replaced.
func variant(t *rapid.T, text string, words []string) string {
	fields := strings.Fields(text)
	for range rapid.IntRange(0, 4).Draw(t, "edits") {
		at := rapid.IntRange(0, len(fields)).Draw(t, "at")
		end := min(len(fields), at+rapid.IntRange(0, 1).Draw(t, "removed"))
		fields = slices.Replace(fields, at, end, rapid.SliceOfN(rapid.SampledFrom(words), 0, 1).Draw(t, "added")...)
	}
	return strings.Join(fields, " ")
}

func TestIndexFindsWhatAScanFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all []models.Unit
		for _, text := range rapid.SliceOfN(sentences(vocabulary), 1, 8).Draw(t, "texts") {
			for range 6 {
				all = append(all, models.Unit{Source: variant(t, text, vocabulary), Target: fmt.Sprintf("target %d.", len(all))})
			}
		}
		all = slices.DeleteFunc(all, func(u models.Unit) bool { return u.Source == "" })
		saved := len(all) * 3 / 4
		f := learn(t, file("a.tmx", models.Project, all[:saved]))
		layers := []*evidence.Draft{f.draft("b.po", all[saved:])}
		for _, u := range all {
			text := variant(t, u.Source, append([]string{"unseen"}, vocabulary...))
			set := evidence.New(f.corpus, f.draft("", units(text)), layers, nil)

			var scanned, found []int
			s := scorer{text: text, words: counted(f.corpus.Read(models.Source, text).Words)}
			for _, other := range all {
				if score := s.score(other.Source, counted(f.corpus.Read(models.Source, other.Source).Words), 0); score >= Fuzzy {
					scanned = append(scanned, score)
				}
			}
			slices.Sort(scanned)
			slices.Reverse(scanned)
			const limit = 3
			for _, m := range f.Matches(set, Query{Limit: limit, Least: Fuzzy}) {
				found = append(found, m.Score)
			}
			if !slices.Equal(found, scanned[:min(limit, len(scanned))]) {
				t.Fatalf("%q: the index finds %v, a scan %v", text, found, scanned)
			}
		}
	})
}

func TestDiffSpellsBothTexts(t *testing.T) {
	c := learn(t).corpus
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("ab é語 \n&%s.<>")), 0, 20, -1)
	rapid.Check(t, func(t *rapid.T) {
		before, after := texts.Draw(t, "before"), texts.Draw(t, "after")
		var old, current string
		for _, change := range Diff(c.Read(models.Source, before), c.Read(models.Source, after)) {
			if change.Op != models.Added {
				old += change.Text
			}
			if change.Op != models.Removed {
				current += change.Text
			}
		}
		if old != before || current != after {
			t.Fatalf("the diff spells %q and %q", old, current)
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(random, 1.1, 2, 50_000)
	all := make([]models.Unit, 100_000)
	for i := range all {
		for range 3 + random.IntN(25) {
			all[i].Source += fmt.Sprint("w", zipf.Uint64(), " ")
		}
	}
	f := learn(b, file("a.tmx", models.Project, all[1000:]))
	set := evidence.New(f.corpus, f.draft("", slices.Concat(all[:1000], all[1000:1200])), nil, nil)
	for name, search := range map[string]func(*evidence.Set, Query) []Match{"Matches": f.Matches, "Nearest": f.Nearest} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				search(set, Query{Row: i % len(set.Draft.Rows), Limit: 5})
			}
		})
	}
}
