package engine

import (
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/memory"
	"motjuste/engine/text"
	"motjuste/models"
)

// Concordance returns the uses of a word or phrase of one side, grouped by what the
// other side has for it. Each group has up to so many examples, whose paths are for showing.
func (s *Snapshot) Concordance(side models.Side, phrase string, examples int) []models.Usage {
	usages := memory.Concordance(s.Evidence, side, phrase, examples)
	for _, usage := range usages {
		for i := range usage.Examples {
			usage.Examples[i].Path = s.Name(usage.Examples[i].Path)
		}
	}
	return usages
}

// A Reference is a use of a term: a span of a file whose text is at hand, or else a line of one.
type Reference struct {
	models.File
	Span models.Span
	Line int // from 1, where there is no text
}

// mostReferences is as many as an editor's list stays usable with.
const mostReferences = 1000

// References returns the uses, on the same side, of the term at a place, that place included.
func (s *Snapshot) References(place models.Place) []Reference {
	phrase := s.termAt(place)
	var references []Reference
	for _, hit := range memory.Find(s.Evidence, place.Side, phrase, mostReferences) {
		if hit.Draft == nil {
			path := s.Corpus.Paths.At(s.Corpus.FileOf(hit.Unit))
			references = append(references, Reference{File: models.File{Path: path}, Line: int(s.Corpus.Units[hit.Unit].Line)})
			continue
		}
		document, line := hit.Draft.Document, memory.LineOf(hit.Draft.Rows[hit.Unit], place.Side)
		span := document.Locate(models.Place{Segment: int(hit.Unit), Side: place.Side, Span: line.Span(hit.From, hit.To)})
		references = append(references, Reference{File: document.Files[place.Side], Span: span})
	}
	return references
}

// termAt returns the term that a hover at a place would be about, else the word there, else "".
func (s *Snapshot) termAt(place models.Place) string {
	line := memory.LineOf(s.Evidence.Draft.Rows[place.Segment], place.Side)
	at := place.Span.Start
	i := slices.IndexFunc(line.Words, func(w corpus.Word) bool { return w.Span().Touches(at) && w.Kind != text.Punctuation })
	if i < 0 {
		return ""
	}
	if i+1 < len(line.Words) && int(line.Words[i+1].Start) == at && line.Words[i+1].Kind != text.Punctuation {
		i++ // between two words of an unspaced script, the cursor is on the second
	}
	span := line.Words[i].Span()
	if place.Side == models.Source {
		for _, term := range s.Ranker().Terms(place.Segment) {
			if term.Span.Covers(span) {
				return term.Span.In(line.Text)
			}
		}
	}
	return span.In(line.Text)
}
