package handlers

import (
	"go.lsp.dev/protocol"

	"motjuste/models"
)

func init() {
	// In a bilingual file the other side is a line away, and "definition" is left to the glossary.
	onDefinition(func(r *request, at protocol.Position) []protocol.Location {
		place, ok := r.place(at)
		if !ok || r.Document.Files[models.Source].Path == r.Document.Files[models.Target].Path {
			return nil
		}
		if place, ok = r.Counterpart(place); !ok {
			return nil
		}
		return []protocol.Location{r.location(place)}
	})
	// The command also serves between segments, as on the first line of a file just opened.
	onCommand("motjuste.counterpart", func(r *request, p *protocol.TextDocumentPositionParams) (any, error) {
		if r.Document == nil || len(r.Document.Segments) == 0 {
			return nil, nil
		}
		place, ok := r.place(p.Position)
		if !ok {
			place = models.Place{Segment: max(0, segmentAt(r, p.Position)), Side: r.Side()}
		}
		if place, ok = r.Counterpart(place); !ok {
			return nil, nil
		}
		return r.location(place), nil
	})
}
