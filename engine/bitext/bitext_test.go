package bitext_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"motjuste/engine/bitext"
	"motjuste/engine/text"
	"motjuste/models"
)

// lines reads each text as a block of one sentence.
func lines(language string, lexicon func(string) []string, texts ...string) (sentences []bitext.Sentence) {
	for _, s := range texts {
		sentences = append(sentences, bitext.Sentence{Wording: bitext.Read(text.For(language), s, lexicon), Kind: bitext.Prose, Starts: true, Joins: true})
	}
	return sentences
}

// shapes lists how many sentences each bead has on each side.
func shapes(a *bitext.Alignment) string {
	var all []string
	for _, b := range a.Beads {
		all = append(all, fmt.Sprintf("%d-%d", b.Runs[0].Len(), b.Runs[1].Len()))
	}
	return strings.Join(all, " ")
}

func TestEvidence(t *testing.T) {
	lexicon := func(stem string) []string {
		return map[string][]string{"dog": {"hund"}, "bark": {"bellt"}, "cat": {"katz"}, "hen": {"huhn"}}[stem]
	}
	walk := lines("en", nil, "Yes.", "We went down to the river and sat there until it was dark.", "Then we walked back home by the old road.", "Why?")
	walk[2].Starts = false
	for name, c := range map[string]struct {
		source, target []bitext.Sentence
		want           string
	}{
		"nothing": {nil, nil, ""},
		"length": {
			walk,
			lines("de", nil, "Ja.", "Wir gingen zum Fluss, saßen dort, bis es dunkel war, und liefen dann auf dem alten Weg heim.", "Warum?"),
			"1-1 2-1 1-1",
		},
		"numbers": {
			lines("en", nil, "It was built in 1820.", "It was sold in 1911.", "It was lost in 1944."),
			lines("de", nil, "Es entstand 1820.", "Es verschwand 1944."),
			"1-1 1-0 1-1",
		},
		"lexicon": {
			lines("en", lexicon, "The cat purrs.", "The hen clucks.", "The dog barks."),
			lines("de", nil, "Der Hund bellt."),
			"1-0 1-0 1-1",
		},
		"sounds": {
			lines("en", nil, "Tanaka met Nakamura.", "Peterson met Hamilton.", "Martin flew to London."),
			lines("ru", nil, "Танака встретил Накамуру.", "Мартин улетел в Лондон."),
			"1-1 1-0 1-1",
		},
	} {
		if got := shapes(bitext.Align([2][]bitext.Sentence{c.source, c.target})); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// invented returns a text and its word-for-word translation into a language that shares no spelling with it.
func invented(count int) (texts [2][]string) {
	random := rand.New(rand.NewPCG(1, 2))
	words := rand.NewZipf(random, 1.1, 2, 2000)
	for range count {
		var sides [2]strings.Builder
		for range 3 + random.IntN(20) {
			word := fmt.Sprintf("%04d ", words.Uint64())
			for side, first := range [...]rune{'a', 'n'} {
				sides[side].WriteString(strings.Map(func(r rune) rune {
					if r == ' ' {
						return r
					}
					return r - '0' + first
				}, word))
			}
		}
		texts[0], texts[1] = append(texts[0], sides[0].String()+"."), append(texts[1], sides[1].String()+".")
	}
	return texts
}

func TestALongTextWithGaps(t *testing.T) {
	texts := invented(600)
	var kept []string
	var origin []int
	for i, s := range texts[models.Target] {
		if i%10 != 3 && (i < 200 || i >= 240) { // single sentences are missing, and a chapter
			kept, origin = append(kept, s), append(origin, i)
		}
	}
	right := 0
	for _, b := range bitext.Align([2][]bitext.Sentence{lines("fi", nil, texts[0]...), lines("fi", nil, kept...)}).Beads {
		if b.Sure() && b.Runs[0].Len() == 1 && b.Runs[0].Start == origin[b.Runs[1].Start] {
			right++
		}
	}
	if right < len(kept)*98/100 {
		t.Errorf("%d of %d sentences are right", right, len(kept))
	}
}

func TestAChangeMovesOnlyItsSurroundings(t *testing.T) {
	texts := invented(100)
	source, target := lines("fi", nil, texts[0]...), lines("fi", nil, texts[1]...)
	gapped := bitext.Align([2][]bitext.Sentence{source, append(target[:50:50], target[51:]...)})
	whole, before, after := gapped.Changed(bitext.Change{Side: models.Target, Old: models.Span{Start: 50, End: 50}, New: models.Span{Start: 50, End: 51}}, target)
	if got := shapes(whole); got != strings.TrimSpace(strings.Repeat("1-1 ", 100)) || before+after < 90 {
		t.Errorf("kept %d and %d beads of %s", before, after, got)
	}
}
