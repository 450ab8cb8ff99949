package handlers

import (
	"cmp"
	"strings"

	"go.lsp.dev/protocol"

	"motjuste/models"
)

func init() {
	onRequest(protocol.MethodTextDocumentDocumentSymbol, symbols)
	advertise(func(c *protocol.ServerCapabilities) { c.DocumentSymbolProvider = protocol.Boolean(true) })
}

// symbolKinds gives each state an icon of its own, by which editors can filter too.
var symbolKinds = map[models.State]protocol.SymbolKind{
	models.Untranslated: protocol.SymbolKindVariable, models.Review: protocol.SymbolKindField,
	models.Translated: protocol.SymbolKindString, models.Locked: protocol.SymbolKindConstant,
}

// symbols lists the segments by their state and source. Choosing one goes to its target, where the file has that.
func symbols(r *request, _ *protocol.DocumentSymbolParams) (any, error) {
	if r.Document == nil {
		return nil, nil
	}
	var symbols []protocol.SymbolInformation
	for i, segment := range r.Document.Segments {
		side := models.Target
		if segment.Target.Absent || r.Document.Files[side].Path != r.Path {
			side = models.Source
		}
		if r.Document.Files[side].Path != r.Path {
			continue
		}
		symbol := protocol.SymbolInformation{Location: r.location(models.Place{Segment: i, Side: side, Span: models.Span{End: len(segment.Passage(side).Text)}})}
		symbol.Name, symbol.Kind = cmp.Or(strings.TrimSpace(label(segment.Source.Text)), "…"), symbolKinds[segment.State]
		if segment.State != models.Translated {
			symbol.Name = "[" + string(segment.State) + "] " + symbol.Name // in the name, which is what pickers search
		}
		symbols = append(symbols, symbol)
	}
	return symbols, nil
}
