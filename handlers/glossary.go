package handlers

import (
	"strings"

	"go.lsp.dev/protocol"

	"motjuste/engine/formats"
)

func init() { onDefinition(glossaryEntries) }

// glossaryEntries leads from a term, or from its translation, to where the glossary has it.
func glossaryEntries(r *request, at protocol.Position) []protocol.Location {
	place, ok := r.place(at)
	if !ok {
		return nil
	}
	var locations []protocol.Location
	for _, entry := range r.GlossaryEntries(place) {
		if !strings.HasPrefix(formats.Ext(entry.Path), ".xls") { // a text editor cannot show a workbook
			locations = append(locations, lineLocation(entry.Path, entry.Line))
		}
	}
	return locations
}
