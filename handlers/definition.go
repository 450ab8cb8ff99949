package handlers

import "go.lsp.dev/protocol"

var definitionProviders []func(*request, protocol.Position) []protocol.Location

func init() {
	onRequest(protocol.MethodTextDocumentDefinition, definition)
	advertise(func(c *protocol.ServerCapabilities) { c.DefinitionProvider = protocol.Boolean(true) })
}

// onDefinition adds a source of places for "go to definition".
func onDefinition(provide func(*request, protocol.Position) []protocol.Location) {
	definitionProviders = append(definitionProviders, provide)
}

func definition(r *request, p *protocol.DefinitionParams) (any, error) {
	var locations []protocol.Location
	for _, provide := range definitionProviders {
		locations = append(locations, provide(r, p.Position)...)
	}
	return locations, nil
}
