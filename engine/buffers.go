package engine

import (
	"slices"

	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/models"
)

// maxBufferSize is the largest file that is worked on as an open document. A memory may be far larger.
const maxBufferSize = 64 << 20

// A buffer is a file that is open in the editor.
type buffer struct {
	path, text string
	workspace  *workspace
	view       *view // nil unless it is a translation or an original
}

// Open starts to follow a buffer, which counts in place of its file. It reports false if the file can never be of interest.
func (e *Engine) Open(path, text string) bool {
	if !formats.IsBilingual(path) && !formats.IsMonolingual(path) {
		return false
	}
	e.Forget(path)
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(text) > maxBufferSize {
		if formats.IsBilingual(path) {
			e.refused[path] = true
			e.changed()
		}
		return false
	}
	b := &buffer{path: path, text: text, workspace: e.workspaceAt(project.HomeOf(path, e.folders))}
	e.buffers[path] = b
	b.workspace.dropViewsOf(path)
	e.bind(b)
	if b.view != nil && b.view.paths[models.Target] == path {
		b.workspace.lastPair = b.view.learner.pair
	}
	e.rebindAround(b)
	return true
}

// Edit changes an open buffer, and returns its new text, which is valid until the edit after the next, or while a snapshot of it is.
func (e *Engine) Edit(path string, edit models.Edit) string {
	e.mu.Lock()
	defer e.mu.Unlock()
	b := e.buffers[path]
	w, edited, relabelled := b.workspace, false, false
	w.touch()
	failure := e.survive(func() error {
		for _, v := range w.views {
			if side := slices.Index(v.paths[:], path); side >= 0 {
				stated := v.document.Languages
				v.edit(path, edit)
				b.text, edited = v.document.Files[side].Text, true
				relabelled = relabelled || v.document.Languages != stated
			}
		}
		return nil
	})
	if !edited { // whatever a parser does, the text must stay in step with the editor's
		b.text = edit.Apply(b.text)
	}
	if failure != nil || relabelled || b.view == nil && formats.IsBilingual(path) {
		w.dropViewsOf(path)
		e.bind(b)
		e.rebindAround(b)
	}
	return b.text
}

// Saved tells that a buffer has been written to its file.
func (e *Engine) Saved(path string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if b := e.buffers[path]; b != nil && b.view != nil {
		b.workspace.refresh(true)
	}
}

// Forget closes a buffer. What was not saved no longer counts.
func (e *Engine) Forget(path string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.refused, path)
	if b := e.buffers[path]; b != nil {
		delete(e.buffers, path)
		b.workspace.dropViewsOf(path)
		e.rebindAround(b)
		e.release(b.workspace)
	}
}

// Counterparts returns the other open files that share a document with an open file.
func (e *Engine) Counterparts(path string) (paths []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if formats.IsBilingual(path) {
		return nil
	}
	for _, b := range e.buffers {
		if b.path != path && b.view != nil && slices.Contains(b.view.paths[:], path) {
			paths = append(paths, b.path)
		}
	}
	return paths
}
