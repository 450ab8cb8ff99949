package synonym

import (
	"slices"
	"unicode"

	"github.com/viterin/vek/vek32"

	"motjuste/engine/text"
	"motjuste/models/flat"
)

// endings stands in for a tagger: it knows which endings the translations of words with a given
// ending have, such as -on and -ng for -ung. That tells nouns from verbs, and which form to show.
type endings struct {
	Of        []uint8   // by form of a candidate; the rare ones share 0
	Frequency []float32 // among those forms
	Shapes    flat.Vocabulary
	Counts    []float32 // for each shape of source word, a row by ending
}

const (
	targetEndings = 128   // that are told apart
	endingEntries = 50000 // of the lexicon to learn from
	endingPrior   = 30    // entries that it takes for a longer ending to outweigh a shorter
	leastEntries  = 40    // of a shape; with fewer, a practice word would recognise its own
)

// shapes returns ever closer descriptions of a source word's ending.
func (s side) shapes(term string) []string {
	mark := "-"
	if s.language.CapitalNouns && text.IsCapitalized(term) {
		mark = "+"
	}
	shapes, runes := []string{"", mark}, []rune(s.language.Fold(term))
	switch last := len(runes) - 1; {
	case last < 0:
	case unicode.Is(unicode.Han, runes[last]):
		shapes = append(shapes, "Han", string(runes[last]))
	default:
		if unicode.Is(unicode.Katakana, runes[0]) {
			shapes = append(shapes, "Katakana")
		}
		for i := last; i >= max(0, last-2); i-- {
			shapes = append(shapes, mark+string(runes[i:]))
		}
	}
	return shapes
}

func (s side) ending(term string) string {
	runes := []rune(s.language.Fold(term))
	return string(runes[max(0, len(runes)-2):])
}

func (g *Guesser) learnEndings() {
	e := &g.Endings
	var all flat.Vocabulary
	of := make([]uint32, g.target.Forms.Start(int(g.target.Common)))
	counts := make([]float32, len(of))
	for f := range of {
		of[f], _ = all.Add(g.target.ending(g.target.Spellings.At(f)))
		counts[of[f]]++
	}
	number := map[string]uint8{}
	for i, c := range best(counts, targetEndings-1) {
		number[all.At(int(c.Word))] = uint8(i + 1)
	}
	e.Frequency = slices.Repeat([]float32{1}, targetEndings)
	for _, ending := range of {
		e.Of = append(e.Of, number[all.At(int(ending))])
		e.Frequency[e.Of[len(e.Of)-1]]++
	}
	vek32.DivNumber_Inplace(e.Frequency, vek32.Sum(e.Frequency))

	for _, entry := range spread(g.usefulEntries(), endingEntries) {
		ending := number[g.target.ending(g.Lexicon.translation(entry.sense))]
		for _, shape := range g.source.shapes(g.Lexicon.head(entry.sense)) {
			row, isNew := e.Shapes.Add(shape)
			if isNew {
				e.Counts = append(e.Counts, make([]float32, targetEndings)...)
			}
			e.Counts[row*targetEndings+uint32(ending)]++
		}
	}
}

// lift returns how much likelier each ending is in a translation of a word than in the text at large.
func (e *endings) lift(shapes []string) []float32 {
	p := slices.Clone(e.Frequency)
	for _, shape := range shapes {
		row, ok := e.Shapes.Find(shape)
		if !ok {
			break
		}
		counts := e.Counts[row*targetEndings : (row+1)*targetEndings]
		if vek32.Sum(counts) < leastEntries {
			break
		}
		for i, count := range counts {
			p[i] = max(0, count-1) + endingPrior*p[i] // one entry may be the word's own
		}
		vek32.DivNumber_Inplace(p, vek32.Sum(p))
	}
	return vek32.Div(p, e.Frequency)
}
