package handlers

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"motjuste/models"
)

func init() {
	onNotification(protocol.MethodTextDocumentDidOpen, didOpen)
	onNotification(protocol.MethodTextDocumentDidChange, didChange)
	onNotification(protocol.MethodTextDocumentDidSave, didSave)
	onNotification(protocol.MethodTextDocumentDidClose, didClose)
	advertise(func(c *protocol.ServerCapabilities) {
		c.TextDocumentSync = &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      protocol.Boolean(true),
		}
	})
}

func didOpen(s *Session, p *protocol.DidOpenTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	if path == "" {
		return nil
	}
	text := strings.Clone(p.TextDocument.Text) // or it keeps its whole message alive
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.engine.Open(path, text) {
		s.open[path] = openFile{newMapper(text, s.client.utf8), new(p.TextDocument.Version)}
		s.recheck(path, 0)
	}
	return nil
}

func didChange(s *Session, p *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	s.mu.Lock()
	defer s.mu.Unlock()
	file, ok := s.open[path]
	if !ok {
		return nil
	}
	for _, change := range p.ContentChanges {
		var edit models.Edit
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangePartial:
			edit = models.Edit{Span: file.span(change.Range), Text: change.Text}
		case *protocol.TextDocumentContentChangeWholeDocument:
			edit = models.Edit{Span: models.Span{End: len(file.text)}, Text: change.Text}
		default:
			return fmt.Errorf("a change of %s has no text", path)
		}
		file = openFile{file.edited(edit, s.engine.Edit(path, edit)), new(p.TextDocument.Version)}
		s.open[path] = file
	}
	s.recheck(path, typingPause)
	return nil
}

func didSave(s *Session, p *protocol.DidSaveTextDocumentParams) error {
	s.engine.Saved(pathOf(p.TextDocument.URI))
	return nil
}

func didClose(s *Session, p *protocol.DidCloseTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.open[path]; ok {
		delete(s.open, path)
		s.engine.Forget(path)
		s.recheck(path, 0)
	}
	return nil
}
