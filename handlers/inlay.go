package handlers

import (
	"go.lsp.dev/protocol"

	"motjuste/models"
)

func init() {
	onRequest(protocol.MethodTextDocumentInlayHint, inlayHints)
	advertise(func(c *protocol.ServerCapabilities) { c.InlayHintProvider = protocol.Boolean(true) })
}

// inlayHints shows a term's translation where the context overrules the usual one.
func inlayHints(r *request, p *protocol.InlayHintParams) (any, error) {
	var hints []protocol.InlayHint
	ranker := r.Ranker()
	for _, segment := range r.SegmentsIn(r.fileAt(r.Path).span(p.Range)) {
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
		for _, ranking := range ranker.Overruled(segment) {
			hints = append(hints, protocol.InlayHint{
				Position:    r.rangeOf(models.Place{Segment: segment, Span: ranking.Span}).End,
				Label:       protocol.String("→ " + ranking.Candidates[0].Text),
				PaddingLeft: new(true),
			})
		}
	}
	return hints, nil
}
