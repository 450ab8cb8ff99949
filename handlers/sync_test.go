package handlers

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"
)

// pullingSession returns a session on an empty project that never has anything to send.
func pullingSession(b *testing.B) (*Session, string) {
	root := b.TempDir()
	params := &protocol.InitializeParams{Capabilities: protocol.ClientCapabilities{
		TextDocument: &protocol.TextDocumentClientCapabilities{Diagnostic: new(protocol.DiagnosticClientCapabilities)},
	}}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(root)}})
	s, err := NewSession(b.Context(), nil, params, zap.NewNop())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(s.Close)
	return s, filepath.Join(root, "de.po")
}

func opening(path string, entries int) []byte {
	var text strings.Builder
	for i := range entries {
		fmt.Fprintf(&text, "msgid \"%d %s\"\nmsgstr \"%s\"\n\n", i, strings.Repeat("word ", 22), strings.Repeat("Wört ", 20))
	}
	return encode(&protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: uri.File(path), Text: text.String()}})
}

// BenchmarkKeystroke is all that typing costs before a feature runs, in a file of 2.5 MB.
func BenchmarkKeystroke(b *testing.B) {
	s, path := pullingSession(b)
	at := protocol.Position{Line: 3*5000 + 1, Character: 20}
	change := fmt.Appendf(nil, `{"textDocument":{"uri":%q,"version":2},"contentChanges":[{"range":%s,"text":"x"}]}`,
		uri.File(path), encode(protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + 1}}))
	if err := s.Notify(protocol.MethodTextDocumentDidOpen, opening(path, 10_000)); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		err := s.Notify(protocol.MethodTextDocumentDidChange, change)
		r := s.requestAbout(path)
		if _, ok := r.place(at); !ok || err != nil {
			b.Fatal("lost the place: ", err)
		}
		r.Release()
	}
}

func BenchmarkOpenAndClose(b *testing.B) {
	s, path := pullingSession(b)
	open, closing := opening(path, 5), fmt.Appendf(nil, `{"textDocument":{"uri":%q}}`, uri.File(path))
	b.ReportAllocs()
	for b.Loop() {
		if s.Notify(protocol.MethodTextDocumentDidOpen, open) != nil || s.requestAbout(path).Snapshot == nil || s.Notify(protocol.MethodTextDocumentDidClose, closing) != nil {
			b.Fatal("it did not open")
		}
	}
}
