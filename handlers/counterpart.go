package handlers

import (
	"go.lsp.dev/protocol"

	"motjuste/models"
)

func init() {
	// In a bilingual file the other side is a line away, and "definition" is left to the glossary.
	onDefinition(func(r *request, at protocol.Position) []protocol.Location {
		if l := counterpart(r, at); l != nil && r.Document.Files[models.Source].Path != r.Document.Files[models.Target].Path {
			return []protocol.Location{*l}
		}
		return nil
	})
	onCommand("motjuste.counterpart", func(r *request, p *protocol.TextDocumentPositionParams) (any, error) {
		if l := counterpart(r, p.Position); l != nil {
			return l, nil
		}
		return nil, nil
	})
}

func counterpart(r *request, at protocol.Position) *protocol.Location {
	place, ok := r.place(at)
	if ok {
		place, ok = r.Counterpart(place)
	}
	if !ok {
		return nil
	}
	return new(r.location(place))
}
