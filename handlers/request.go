package handlers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"motjuste/engine"
	"motjuste/models"
)

// A request is a snapshot with the means to convert its positions. It belongs to one goroutine.
type request struct {
	*engine.Snapshot
	ctx    context.Context
	engine *engine.Engine
	client *abilities

	session *Session
	files   [2]openFile // of the document, by side; see [request.file]
}

// answer runs a handler and ends the request. It encodes the result first, since that may quote the snapshot.
func (r *request) answer(handle handler, params []byte) (any, error) {
	defer r.Release()
	result, err := handle(r, params)
	if err != nil {
		return nil, err
	}
	encoded, err := protocol.Marshal(result)
	return json.RawMessage(encoded), err
}

// file returns one of the document's files, which need not be open.
func (r *request) file(side models.Side) openFile {
	if r.files[side].mapper == nil {
		r.files[side].mapper = newMapper(r.Document.Files[side].Text, r.client.utf8)
	}
	return r.files[side]
}

func (r *request) fileAt(path string) openFile {
	if path == r.Document.Files[models.Target].Path {
		return r.file(models.Target)
	}
	return r.file(models.Source)
}

// offset converts a position in the file that the request is about. One past the end gives the end.
func (r *request) offset(p protocol.Position) int {
	offset, _ := r.fileAt(r.Path).offset(p)
	return offset
}

// place returns the empty place under the cursor, or false outside any source or target.
func (r *request) place(p protocol.Position) (models.Place, bool) {
	if r.Document == nil {
		return models.Place{}, false
	}
	offset, ok := r.fileAt(r.Path).offset(p)
	if !ok {
		return models.Place{}, false
	}
	return r.Document.At(r.Path, offset)
}

// rangeOf converts a place. Its side may lie in another file than the request's: see [request.location].
func (r *request) rangeOf(p models.Place) protocol.Range {
	return r.file(p.Side).rangeOf(r.Document.Locate(p))
}

// rangeIn converts a span of one of the document's files.
func (r *request) rangeIn(path string, span models.Span) protocol.Range {
	return r.fileAt(path).rangeOf(span)
}

func (r *request) location(p models.Place) protocol.Location {
	return protocol.Location{URI: uri.File(r.Document.Files[p.Side].Path), Range: r.rangeOf(p)}
}

// lineLocation returns the start of a line, counted from 1, of any file.
func lineLocation(path string, line int) protocol.Location {
	start := protocol.Position{Line: uint32(max(line-1, 0))}
	return protocol.Location{URI: uri.File(path), Range: protocol.Range{Start: start, End: start}}
}

// edit converts edits of the file that holds the targets. A client that
// knows versions refuses them if the file has changed since the snapshot.
func (r *request) edit(edits []models.Edit) *protocol.WorkspaceEdit {
	file, id := r.file(models.Target), uri.File(r.Document.Files[models.Target].Path)
	plain, elements := make([]protocol.TextEdit, len(edits)), make([]protocol.TextDocumentEditElement, len(edits))
	for i, e := range edits {
		plain[i] = protocol.TextEdit{Range: file.rangeOf(e.Span), NewText: e.Text}
		elements[i] = &plain[i]
	}
	if !r.client.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{id: plain}}
	}
	document := protocol.OptionalVersionedTextDocumentIdentifier{TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: id}, Version: file.version}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{&protocol.TextDocumentEdit{TextDocument: document, Edits: elements}}}
}

// apply asks the editor to make edits of the file that holds the targets, under a label for undoing.
func (r *request) apply(label string, edits []models.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	if r.Document.Files[models.Target].Path == "" {
		return errors.New("this file has no translation to write to")
	}
	var result protocol.ApplyWorkspaceEditResult
	params := &protocol.ApplyWorkspaceEditParams{Label: &label, Edit: *r.edit(edits)}
	if err := protocol.Call(r.ctx, r.session.conn, protocol.MethodWorkspaceApplyEdit, params, &result); err != nil {
		return err
	}
	if !result.Applied {
		return fmt.Errorf("the editor refused the edit: %s", *cmp.Or(result.FailureReason, new("the file may have changed")))
	}
	return nil
}

// show asks the editor to go to a location, if it can.
func (r *request) show(l protocol.Location) error {
	if !r.client.showsDocuments {
		return nil
	}
	params := &protocol.ShowDocumentParams{URI: l.URI, TakeFocus: new(true), Selection: &l.Range}
	return protocol.Call(r.ctx, r.session.conn, protocol.MethodWindowShowDocument, params, nil)
}
