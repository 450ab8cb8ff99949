package handlers

import "go.lsp.dev/protocol"

func init() {
	onRequest(protocol.MethodTextDocumentDocumentHighlight, highlight)
	advertise(func(c *protocol.ServerCapabilities) { c.DocumentHighlightProvider = protocol.Boolean(true) })
}

// highlight marks a term and the triggers of its best translation.
func highlight(r *request, p *protocol.DocumentHighlightParams) (any, error) {
	ranking, term, ok := r.rankingAt(p.Position)
	if !ok || len(ranking.Candidates[0].Triggers) == 0 {
		return nil, nil
	}
	highlights := []protocol.DocumentHighlight{{Range: term, Kind: protocol.DocumentHighlightKindWrite}}
	for _, t := range ranking.Candidates[0].Triggers {
		if !t.InNotes {
			highlights = append(highlights, protocol.DocumentHighlight{Range: r.rangeOf(t.Place), Kind: protocol.DocumentHighlightKindRead})
		}
	}
	return highlights, nil
}
