package describe_test

import (
	"bytes"
	"flag"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"motjuste/engine/describe"
	"motjuste/models"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestUsersTextStaysTextInMarkdown(t *testing.T) {
	pieces := []string{"a", " ", "*", "_", "`", "![", "](", ")", "<img ", ">", "&amp;", "\\", "#", "-", "1.", "~~", "|", "https://a.example", "www.a.example", "\n"}
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "") + "z"
		var page bytes.Buffer
		if err := markdown.Convert([]byte(describe.Markdown.Text(text)), &page); err != nil {
			t.Fatal(err)
		}
		body := strings.TrimSuffix(strings.TrimPrefix(page.String(), "<p>"), "</p>\n")
		if want := strings.TrimSpace(strings.ReplaceAll(text, "\n", " ")); strings.Contains(body, "<") || strings.TrimSpace(html.UnescapeString(body)) != want {
			t.Fatalf("%q renders as %q", text, page.String())
		}
	})
}

func TestRanking(t *testing.T) {
	got := describe.Plain.Ranking(models.Ranking{Term: "Schloss", Candidates: []models.Candidate{
		{
			Text: "lock", Probability: 0.91, Origin: models.FromMemory, Count: 2,
			Triggers: []models.Trigger{{Text: "Türschloss", Sentences: 1, Translation: "door lock"}, {Text: "Tür", Sentences: 2, Translation: "door"}, {Text: "Schlüssel", Sentences: 2}},
			Example:  &models.Example{Source: "Das Schloss", SourceSpan: models.Span{Start: 4, End: 11}, Target: "The lock", Path: "a.tmx"},
		},
		{Text: "castle", Probability: 0.001, Origin: models.FromMemory, Count: 1200, Usual: true},
		{Text: "palace", Probability: 0.001, Origin: models.FromDictionary},
	}})
	want := `Schloss → lock
█████████▏ 91%  lock · twice
           <1%  castle · 1,200 times
Because of Türschloss, one sentence back, which you translated as “door lock”; and Tür and Schlüssel, 2 sentences back.
“Das Schloss” → “The lock” · a.tmx`
	if strings.ReplaceAll(got, "\u00A0", " ") != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
