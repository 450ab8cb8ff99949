package handlers

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

var actionProviders []func(*request, *protocol.CodeActionParams) ([]protocol.CodeAction, error)

func init() {
	onRequest(protocol.MethodTextDocumentCodeAction, codeActions)
	advertise(func(c *protocol.ServerCapabilities) { c.CodeActionProvider = protocol.Boolean(true) })
}

// onCodeAction adds a source of code actions.
func onCodeAction(provide func(*request, *protocol.CodeActionParams) ([]protocol.CodeAction, error)) {
	actionProviders = append(actionProviders, provide)
}

// codeActions lists the actions of the kinds asked for. Those that edit the text come first.
func codeActions(r *request, p *protocol.CodeActionParams) (any, error) {
	var edits, others []protocol.CodeAction
	for _, provide := range actionProviders {
		actions, err := provide(r, p)
		if err != nil {
			return nil, err
		}
		for _, action := range actions {
			covers := func(kind protocol.CodeActionKind) bool {
				return kind == "" || strings.HasPrefix(string(*filled(action.Kind))+".", string(kind)+".")
			}
			switch {
			case len(p.Context.Only) > 0 && !slices.ContainsFunc(p.Context.Only, covers):
			case action.Edit != nil:
				edits = append(edits, action)
			default:
				others = append(others, action)
			}
		}
	}
	return append(edits, others...), nil
}
