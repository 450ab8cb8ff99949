package handlers

import (
	"cmp"
	"fmt"

	"github.com/mattn/go-runewidth"
	"go.lsp.dev/protocol"

	"motjuste/engine/describe"
	"motjuste/engine/memory"
	"motjuste/models"
)

func init() {
	onRequest("motjuste/matches", matches)
	onCodeAction(matchActions)
}

const (
	usualLimit   = 5   // of matches or examples, where a request names none
	highestLimit = 100 // that a request may name
	shownMatches = 3   // in a hover or a menu
)

// limitOf checks a request's optional limit.
func limitOf(limit int) (int, error) {
	if limit < 0 {
		return 0, invalid("limit is %d, and must not be negative", limit)
	}
	return min(cmp.Or(limit, usualLimit), highestLimit), nil
}

type matchesParams struct {
	Text  string `json:"text"`
	Limit int    `json:"limit"`
}

func matches(r *request, p *matchesParams) (any, error) {
	limit, err := limitOf(p.Limit)
	if err != nil {
		return nil, err
	}
	return r.WithSegments([]models.Unit{{Source: p.Text}}).Matches(0, limit), nil
}

// matchActions offers an unfinished segment its matches, and a finished one those exact ones that differ from it.
func matchActions(r *request, p *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	at := segmentAt(r, p.Range.Start)
	if at < 0 {
		return nil, nil
	}
	segment, least := r.Document.Segments[at], memory.Fuzzy
	if segment.State == models.Translated {
		least = 100
	}
	var actions []protocol.CodeAction
	for _, m := range r.Matches(at, shownMatches) {
		if m.Score < least || m.Proposal() == segment.Target.Text {
			continue
		}
		if edits := r.UseMatch(at, m); len(edits) > 0 {
			title := fmt.Sprintf("Use %s: %s", describe.Grade(m), label(m.Proposal()))
			actions = append(actions, protocol.CodeAction{Title: title, Kind: new(protocol.CodeActionKindRefactorRewrite), Edit: r.edit(edits)})
		}
	}
	return actions, nil
}

// label shortens a text to one line of a menu.
func label(text string) string {
	const width = 70
	return runewidth.Truncate(describe.Plain.Text(text), width, "…")
}
