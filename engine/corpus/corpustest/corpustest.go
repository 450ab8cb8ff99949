// Package corpustest makes small corpora for tests.
package corpustest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"motjuste/engine/corpus"
	"motjuste/models"
)

// GermanEnglish is the pair of [Castles].
var GermanEnglish = models.Pair{Source: "de", Target: "en"}

// Units reads lines of "source | target". An empty line starts a new document.
func Units(lines string) []models.Unit {
	var units []models.Unit
	document := 0
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		source, target, _ := strings.Cut(line, "|")
		if source = strings.TrimSpace(source); source == "" {
			document++
			continue
		}
		units = append(units, models.Unit{Source: source, Target: strings.TrimSpace(target), Document: fmt.Sprint("text ", document), Line: len(units) + 1})
	}
	return units
}

// File makes a memory file of [Units].
func File(path string, tier models.Tier, lines string) corpus.Input {
	return corpus.Input{Path: path, Tier: tier, Units: slices.Values(Units(lines))}
}

// Learn learns a corpus, or ends the test.
func Learn(t testing.TB, pair models.Pair, files ...corpus.Input) *corpus.Corpus {
	t.Helper()
	m, err := corpus.Learn(t.Context(), pair, files, corpus.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return corpus.Open(m)
}

// Castles returns a German-English memory in which only the sentence before tells how to translate
// Schloss: "castle" (12 times) after König or Ritter, and "lock" (8 times) after Schlüssel or Tür.
func Castles() string {
	adjectives := [][2]string{{"alt", "old"}, {"neu", "new"}, {"groß", "big"}, {"klein", "small"}}
	var b strings.Builder
	for _, scene := range []struct {
		article, noun, translation, schloss string
		times                               int
	}{
		{"Der", "König", "king", "castle", 8}, {"Der", "Ritter", "knight", "castle", 4},
		{"Der", "Schlüssel", "key", "lock", 4}, {"Die", "Tür", "door", "lock", 4},
	} {
		for i := range scene.times {
			first, second := adjectives[i%4], adjectives[(i+1+i/4)%4]
			fmt.Fprintf(&b, "%s %s ist %s. | The %s is %s.\n", scene.article, scene.noun, first[0], scene.translation, first[1])
			fmt.Fprintf(&b, "Das Schloss ist %s. | The %s is %s.\n\n", second[0], scene.schloss, second[1])
		}
	}
	return b.String()
}
