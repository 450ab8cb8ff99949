package handlers

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"
)

// abilities are the client's capabilities, with Workspace, TextDocument, Window and General never nil.
type abilities struct {
	protocol.ClientCapabilities

	utf8           bool // columns count bytes
	pulls          bool // it asks for diagnostics, which are then not pushed
	refreshesPulls bool // it asks again when told to
	refreshesHints bool
	versionedEdits bool
	showsProgress  bool
	showsDocuments bool
}

func abilitiesOf(c protocol.ClientCapabilities) *abilities {
	c.Workspace, c.TextDocument, c.Window, c.General = filled(c.Workspace), filled(c.TextDocument), filled(c.Window), filled(c.General)
	a := &abilities{
		ClientCapabilities: c,
		utf8:               slices.Contains(c.General.PositionEncodings, protocol.PositionEncodingKindUTF8),
		refreshesPulls:     *filled(filled(c.Workspace.Diagnostics).RefreshSupport),
		refreshesHints:     *filled(filled(c.Workspace.InlayHint).RefreshSupport),
		versionedEdits:     *filled(filled(c.Workspace.WorkspaceEdit).DocumentChanges),
		showsProgress:      *filled(c.Window.WorkDoneProgress),
		showsDocuments:     filled(c.Window.ShowDocument).Support,
	}
	// A client that cannot be told to pull again would keep what it got before the learning ended.
	a.pulls = c.TextDocument.Diagnostic != nil && (a.refreshesPulls || c.TextDocument.PublishDiagnostics == nil)
	return a
}

// filled returns p, or a zero value in place of nil.
func filled[T any](p *T) *T { return cmp.Or(p, new(T)) }
