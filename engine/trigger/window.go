package trigger

import (
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models"
)

// A Sentence is a part of a line.
type Sentence struct {
	End   int // the index of the first word after it
	Stems []corpus.ID
}

// Split divides a source line into sentences.
func Split(c *corpus.Corpus, line corpus.Line) []Sentence {
	var sentences []Sentence
	i := 0
	for _, span := range c.Languages[models.Source].Sentences(line.Text) {
		var stems []corpus.ID
		for ; i < len(line.Words) && int(line.Words[i].Start) < span.End; i++ {
			if line.Words[i].Kind == text.Word {
				stems = append(stems, line.Words[i].Stem)
			}
		}
		sentences = append(sentences, Sentence{i, stems})
	}
	return sentences
}

// Index returns the number of the sentence that holds a word.
func Index(sentences []Sentence, word int) int {
	i, _ := slices.BinarySearchFunc(sentences, word+1, func(s Sentence, end int) int { return s.End - end })
	return i
}

// Preceding returns the distinct stems of the window of sentences before the one that holds
// a word of a segment. It reaches into earlier segments, of which the document has before.
func Preceding(segments func(int) []Sentence, segment, before, word, window int) []corpus.ID {
	var stems []corpus.ID
	sentences := segments(segment)
	sentences = sentences[:Index(sentences, word)]
	for window > 0 && len(sentences)+before > 0 {
		if len(sentences) == 0 {
			segment, before = segment-1, before-1
			sentences = segments(segment)
			continue
		}
		stems = append(stems, sentences[len(sentences)-1].Stems...)
		sentences, window = sentences[:len(sentences)-1], window-1
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}
