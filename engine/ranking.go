package engine

import (
	"errors"
	"slices"
	"strings"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/synonym"
	"motjuste/models"
)

// Ranking returns the candidates, with reasons and examples, of the term at a place in a source.
func (s *Snapshot) Ranking(at models.Place) (models.Ranking, bool) {
	ranking, ok := s.Ranker().At(at)
	return s.named(ranking), ok
}

// named gives the examples' files the names by which they are shown.
func (s *Snapshot) named(ranking models.Ranking) models.Ranking {
	for _, c := range ranking.Candidates {
		if c.Example != nil && c.Example.Path != "" {
			c.Example.Path = s.Name(c.Example.Path)
		}
	}
	return ranking
}

// A Lookup asks for the translations of a term that is in no document.
type Lookup struct {
	Term     string   `json:"term"`
	Synonyms []string `json:"synonyms"` // nil to find them, empty to use none
	Sentence string   `json:"sentence"` // that the term stands in
	Before   []string `json:"before"`   // the sentences before that one
	Method   string   `json:"method"`   // one of the synonym paper's; empty for our best
	Limit    int      `json:"limit"`
}

// Lookup returns a term's candidates, or nil if there are none.
func (s *Snapshot) Lookup(q Lookup) (*models.Ranking, error) {
	method, err := synonym.ParseMethod(q.Method)
	if err != nil {
		return nil, err
	}
	term := s.Corpus.Read(models.Source, q.Term)
	if len(term.Words) == 0 {
		return nil, errors.New("the term is empty")
	}
	var units []models.Unit
	for _, sentence := range q.Before {
		units = append(units, models.Unit{Source: sentence})
	}
	span, found := find(term, s.Corpus.Read(models.Source, q.Sentence))
	if !found { // then the sentence is context like the others
		if strings.TrimSpace(q.Sentence) != "" {
			units = append(units, models.Unit{Source: q.Sentence})
		}
		q.Sentence, span = q.Term, term.Span(0, len(term.Words))
	}
	units = append(units, models.Unit{Source: q.Sentence})
	ranking := s.WithSegments(units).Ranker().Lookup(len(units)-1, span, choice.Query{Synonyms: q.Synonyms, Method: method, Limit: max(0, q.Limit)})
	if len(ranking.Candidates) == 0 {
		return nil, nil
	}
	ranking.Term = strings.TrimSpace(q.Term)
	return new(s.named(ranking)), nil
}

// find returns where a sentence holds a term, in any inflection.
func find(term, sentence corpus.Line) (models.Span, bool) {
	wanted, stems := term.Stems(), sentence.Stems()
	for i := 0; i+len(wanted) <= len(stems); i++ {
		if slices.Equal(stems[i:i+len(wanted)], wanted) {
			return sentence.Span(i, i+len(wanted)), true
		}
	}
	return models.Span{}, false
}

// SegmentsIn returns the segments whose sources reach into a span of the snapshot's file.
func (s *Snapshot) SegmentsIn(span models.Span) (segments []int) {
	if s.Document.Files[models.Source].Path != s.Path {
		return nil
	}
	for i, segment := range s.Document.Segments {
		if segment.Source.Span.Shift(s.Document.Starts[i][models.Source]).Overlaps(span) {
			segments = append(segments, i)
		}
	}
	return segments
}
