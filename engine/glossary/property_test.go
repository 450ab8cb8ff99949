package glossary_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"motjuste/engine/glossary"
	"motjuste/engine/text"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// Whatever other terms there are, a term that stands in a text is found in it or
// gives way to one that overlaps it, hits never overlap, and a target that repeats it uses it.
func TestATermIsNeverLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom([]string{"en", "de", "ru", "tr", "zh", "ko", "he"}).Draw(t, "language")
		word := rapid.StringMatching(`[a-eä]{2,7}|[па-е]{2,6}|[文件夹]{1,3}|[파일을]{1,3}|[מסךה]{2,5}`)
		phrase := rapid.Map(rapid.SliceOfN(word, 1, 3), func(words []string) string { return strings.Join(words, " ") })
		terms := rapid.SliceOfN(phrase, 1, 8).Draw(t, "terms")
		var entries []glossary.Entry
		for _, term := range terms {
			entries = append(entries, entry(term, term))
		}
		g, before := newGlossary(language, language, entries...), phrase.Draw(t, "before")+" "
		tokens := text.For(language).Tokens(before + terms[0] + " " + phrase.Draw(t, "after"))

		found, end := false, 0
		for _, hit := range g.Find(tokens) {
			if hit.Span.Start < end {
				t.Fatalf("%v overlaps the hit before it", hit)
			}
			end = hit.Span.End
			found = found || hit.Span.Start < len(before+terms[0]) && len(before) < end
		}
		if _, used := g.Locate(terms[0], tokens); !found || !used {
			t.Fatalf("found: %v, used: %v", found, used)
		}
	})
}
