package handlers

import (
	"slices"

	"go.lsp.dev/protocol"

	"motjuste/engine/describe"
)

func init() {
	onRequest(protocol.MethodTextDocumentHover, hover)
	advertise(func(c *protocol.ServerCapabilities) { c.HoverProvider = protocol.Boolean(true) })
}

func hover(r *request, p *protocol.HoverParams) (any, error) {
	ranking, term, ok := r.rankingAt(p.Position)
	if !ok {
		return nil, nil
	}
	style, kind := r.hoverStyle()
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: style.Ranking(ranking)}, Range: &term}, nil
}

func (r *request) hoverStyle() (describe.Style, protocol.MarkupKind) {
	if slices.Contains(filled(r.client.TextDocument.Hover).ContentFormat, protocol.MarkupKindMarkdown) {
		return describe.Markdown, protocol.MarkupKindMarkdown
	}
	return describe.Plain, protocol.MarkupKindPlainText
}
