package servertest

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"motjuste/models"
)

type buffer struct {
	text    string
	version int32
	edits   []models.Edit // since it was opened
}

// Open opens a buffer, whose text need not be its file's.
func (e *Editor) Open(name, text string) error {
	e.mu.Lock()
	e.buffers[name] = &buffer{text: text, version: 1}
	e.mu.Unlock()
	document := e.Document(name)
	document["languageId"], document["version"], document["text"] = "text", 1, text
	return e.Notify("textDocument/didOpen", Object{"textDocument": document})
}

// Edit changes an open buffer.
func (e *Editor) Edit(name string, edit models.Edit) error {
	e.mu.Lock()
	b, document := e.buffers[name], e.Document(name)
	if b == nil {
		e.mu.Unlock()
		return fmt.Errorf("%s is not open", name)
	}
	change := Object{"range": protocol.Range{Start: Position(b.text, edit.Span.Start), End: Position(b.text, edit.Span.End)}, "text": edit.Text}
	b.text, b.version, b.edits = edit.Apply(b.text), b.version+1, append(b.edits, edit)
	document["version"] = b.version
	e.mu.Unlock()
	return e.Notify("textDocument/didChange", Object{"textDocument": document, "contentChanges": []any{change}})
}

// Save writes a buffer to its file.
func (e *Editor) Save(name string) error {
	if err := os.WriteFile(e.Path(name), []byte(e.Text(name)), 0o600); err != nil {
		return err
	}
	return e.Notify("textDocument/didSave", Object{"textDocument": e.Document(name)})
}

// Close closes a buffer without saving.
func (e *Editor) Close(name string) error {
	e.mu.Lock()
	delete(e.buffers, name)
	e.mu.Unlock()
	return e.Notify("textDocument/didClose", Object{"textDocument": e.Document(name)})
}

// buffer returns a copy of an open buffer, or else of the file.
func (e *Editor) buffer(name string) buffer {
	e.mu.Lock()
	defer e.mu.Unlock()
	if b := e.buffers[name]; b != nil {
		return *b
	}
	content, _ := os.ReadFile(e.Path(name)) // a new file is empty
	return buffer{text: string(content)}
}

// Text returns a buffer's text, or the file's if it is not open.
func (e *Editor) Text(name string) string { return e.buffer(name).text }

// Moved returns where an offset of the text as it was opened is now. Like a cursor, it stays behind what is typed at it.
func (e *Editor) Moved(name string, offset int) int {
	for _, edit := range e.buffer(name).edits {
		if edit.Span.Start <= offset {
			offset = max(offset, edit.Span.End) + len(edit.Text) - edit.Span.Len()
		}
	}
	return offset
}

// Apply makes a WorkspaceEdit, unless it is for another version.
func (e *Editor) Apply(workspaceEdit json.RawMessage) error {
	var w struct {
		DocumentChanges []struct {
			TextDocument struct {
				URI     string
				Version *int32
			}
			Edits []json.RawMessage
		}
	}
	if err := json.Unmarshal(workspaceEdit, &w); err != nil {
		return err
	}
	for _, change := range w.DocumentChanges {
		name := e.Name(change.TextDocument.URI)
		if version, now := change.TextDocument.Version, e.buffer(name).version; version != nil && *version != now {
			return fmt.Errorf("the edit is for version %d of %s, which is at %d", *version, name, now)
		}
		for _, edit := range slices.Backward(change.Edits) {
			if err := e.ApplyText(name, edit); err != nil {
				return err
			}
		}
	}
	return nil
}

// ApplyText makes a TextEdit.
func (e *Editor) ApplyText(name string, textEdit json.RawMessage) error {
	var edit protocol.TextEdit
	if err := protocol.Unmarshal(textEdit, &edit); err != nil {
		return err
	}
	return e.Edit(name, models.Edit{Span: Span(e.Text(name), edit.Range), Text: edit.NewText})
}

// Pushed waits for the diagnostics that are pushed for a file's present version.
func (e *Editor) Pushed(name string) (diagnostics json.RawMessage, err error) {
	err = Eventually(func() error {
		for _, raw := range slices.Backward(e.Received("textDocument/publishDiagnostics")) {
			var params struct {
				URI         string
				Version     int32
				Diagnostics json.RawMessage
			}
			if json.Unmarshal(raw, &params) == nil && e.Name(params.URI) == name && params.Version == e.buffer(name).version {
				diagnostics = params.Diagnostics
				return nil
			}
		}
		return fmt.Errorf("no diagnostics were pushed for %s", name)
	})
	return diagnostics, err
}

// The conversions below are slow and plain on purpose: they are the check on the server's.

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// Position returns the position of an offset.
func Position(text string, offset int) protocol.Position {
	lines := lineEnd.Split(text[:offset], -1)
	return protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))}
}

// Span returns the offsets of a range, which must lie in the text.
func Span(text string, r protocol.Range) models.Span {
	offset := func(p protocol.Position) (start int) {
		if p.Line > 0 {
			start = lineEnd.FindAllStringIndex(text, int(p.Line))[p.Line-1][1]
		}
		return start + len(string(utf16.Decode(utf16.Encode([]rune(text[start:]))[:p.Character])))
	}
	return models.Span{Start: offset(r.Start), End: offset(r.End)}
}
