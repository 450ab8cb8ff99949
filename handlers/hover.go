package handlers

import (
	"slices"

	"go.lsp.dev/protocol"

	"motjuste/engine/describe"
	"motjuste/models"
)

func init() {
	onRequest(protocol.MethodTextDocumentHover, hover)
	advertise(func(c *protocol.ServerCapabilities) { c.HoverProvider = protocol.Boolean(true) })
}

// hover describes a source term's translations or, in a target, the segment's matches.
func hover(r *request, p *protocol.HoverParams) (any, error) {
	style, kind := r.hoverStyle()
	if ranking, term, ok := r.rankingAt(p.Position); ok {
		return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: style.Ranking(ranking)}, Range: &term}, nil
	}
	if place, ok := r.place(p.Position); ok && place.Side == models.Target {
		if text := style.Matches(r.SourceChanges(place.Segment), r.Matches(place.Segment, shownMatches)); text != "" {
			return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: text}}, nil
		}
	}
	return nil, nil
}

func (r *request) hoverStyle() (describe.Style, protocol.MarkupKind) {
	if slices.Contains(filled(r.client.TextDocument.Hover).ContentFormat, protocol.MarkupKindMarkdown) {
		return describe.Markdown, protocol.MarkupKindMarkdown
	}
	return describe.Plain, protocol.MarkupKindPlainText
}
