package handlers

import (
	"go.lsp.dev/protocol"

	"motjuste/engine"
	"motjuste/engine/describe"
	"motjuste/models"
)

func init() { onRequest("motjuste/segment", describeSegment) }

// segmentParams name either the segment under a cursor, or one that is in no file.
type segmentParams struct {
	Position *protocol.Position `json:"position"`

	looseSegment
	Cursor *int           `json:"cursor"` // in UTF-16 units of the translation; its end by default
	Before []looseSegment `json:"before"`
}

type looseSegment struct {
	Text        string `json:"text"`
	Translation string `json:"translation"`
}

// mostBefore is how many preceding segments are read. Those further back have no say in a ranking.
const mostBefore = 100

// The answer. Its offsets count UTF-16 units of the plain source or translation, whatever the client's positions count.
type (
	segmentBrief struct {
		Source      string            `json:"source"`
		Translation string            `json:"translation"`
		Terms       []briefTerm       `json:"terms"`
		Matches     []models.Match    `json:"matches"`
		Completions []briefCompletion `json:"completions"`
		Findings    []briefFinding    `json:"findings"`
	}
	briefTerm struct {
		models.Ranking
		stretch
		Ambiguous bool   `json:"ambiguous"`
		Reason    string `json:"reason"` // for the best candidate, as a hover gives it
	}
	briefCompletion struct {
		Text string `json:"text"`
		stretch
		Origin models.Origin `json:"origin"`
		Detail string        `json:"detail"`
	}
	briefFinding struct {
		Code     models.Code     `json:"code"`
		Severity models.Severity `json:"severity"`
		Message  string          `json:"message"`
		Side     string          `json:"side"`
		stretch
	}
	stretch struct {
		Start int `json:"start"`
		End   int `json:"end"`
	}
)

func describeSegment(r *request, p *segmentParams) (any, error) {
	s, at, err := r.segmentOf(p)
	if s == nil {
		return nil, err
	}
	brief, err := s.Brief(r.ctx, at)
	if err != nil {
		return nil, err
	}
	segment := s.Document.Segments[at.Segment]
	stretchOf := func(side models.Side, span models.Span) stretch {
		text := segment.Passage(side).Text
		return stretch{utf16Length(text[:span.Start]), utf16Length(text[:span.End])}
	}
	answer := segmentBrief{Source: segment.Source.Text, Translation: segment.Target.Text, Matches: brief.Matches}
	for _, t := range brief.Terms {
		reason := describe.Plain.Reason(t.Term, t.Candidates[0])
		answer.Terms = append(answer.Terms, briefTerm{t.Ranking, stretchOf(models.Source, t.Span), t.Ambiguous, reason})
	}
	for _, c := range brief.Completions {
		answer.Completions = append(answer.Completions, briefCompletion{c.Text, stretchOf(models.Target, c.Span), c.Origin, provenance(c)})
	}
	for _, f := range brief.Findings {
		side := [...]string{models.Source: "source", models.Target: "target"}[f.Place.Side]
		answer.Findings = append(answer.Findings, briefFinding{f.Code, f.Severity, f.Message, side, stretchOf(f.Place.Side, f.Place.Span)})
	}
	return answer, nil
}

// segmentOf returns the snapshot and the cursor that the parameters name, or nil outside any segment.
func (r *request) segmentOf(p *segmentParams) (*engine.Snapshot, models.Place, error) {
	if p.Position != nil {
		if at, ok := r.place(*p.Position); ok {
			return r.Snapshot, at, nil
		}
		if segment := segmentAt(r, *p.Position); segment >= 0 { // the cursor is on an entry's comment or keyword
			return r.Snapshot, models.Place{Segment: segment, Side: models.Source}, nil
		}
		return nil, models.Place{}, nil
	}
	if p.Text == "" {
		return nil, models.Place{}, invalid("give a text, or a textDocument and a position")
	}
	cursor := len(p.Translation)
	if p.Cursor != nil {
		if *p.Cursor < 0 || *p.Cursor > utf16Length(p.Translation) {
			return nil, models.Place{}, invalid("the cursor, %d, is outside the translation", *p.Cursor)
		}
		cursor = byteOffset(p.Translation, *p.Cursor)
	}
	var units []models.Unit
	for _, s := range append(p.Before[max(0, len(p.Before)-mostBefore):], p.looseSegment) {
		units = append(units, models.Unit{Source: s.Text, Target: s.Translation})
	}
	return r.WithSegments(units), models.Place{Segment: len(units) - 1, Side: models.Target, Span: models.Span{Start: cursor, End: cursor}}, nil
}
