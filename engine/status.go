package engine

import (
	"cmp"

	"motjuste/models"
)

// A Status says how far the engine is with a language pair, and the translator with a file.
type Status struct {
	Ready     bool         `json:"ready"` // every file that is known to have changed has been taken in
	Languages *models.Pair `json:"languages,omitempty"`
	Units     int          `json:"units"`
	Learning  *Stage       `json:"learning,omitempty"`
	Progress  *Tally       `json:"progress,omitempty"`
}

// A Stage is a step of learning.
type Stage struct {
	Name  string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// A Tally counts a document's segments by state. Locked ones do not count.
type Tally struct {
	Total        int `json:"total"`
	Translated   int `json:"translated"`
	Review       int `json:"review"`
	Untranslated int `json:"untranslated"`
}

// Status returns the status of a pair of the first folder, and starts to load it. With no
// pair it is ready when all those in use are, and describes the project's own if it has one.
func (e *Engine) Status(given models.Pair) (Status, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	status, named := Status{Ready: true}, given != models.Pair{}
	switch w := e.defaultWorkspace(); {
	case w == nil:
	case w.inventory == nil && named && w.asked == 0:
		w.refresh(true)
	case w.inventory != nil:
		pair, err := w.inventory.Choose(given)
		if named && err != nil {
			return status, err
		} else if named {
			w.learner(pair).want()
			return w.learners[pair].status(), nil
		}
		if l := cmp.Or(w.learners[pair], w.learners[w.lastPair]); l != nil {
			status = l.status()
		}
	}
	for _, w := range e.workspaces {
		status.Ready = status.Ready && w.done == w.asked
		for _, l := range w.learners {
			status.Ready = status.Ready && (!l.wanted || l.ready())
		}
	}
	return status, nil
}

// FileStatus returns the status of an open file. One that is no translation has no languages.
func (e *Engine) FileStatus(path string) Status {
	e.mu.Lock()
	defer e.mu.Unlock()
	b := e.buffers[path]
	if b == nil || b.view == nil {
		return Status{Ready: b == nil || b.workspace.done == b.workspace.asked}
	}
	status, t := b.view.learner.status(), new(Tally)
	for _, s := range b.view.document.Segments {
		switch s.State {
		case models.Translated:
			t.Translated++
		case models.Review:
			t.Review++
		case models.Untranslated:
			t.Untranslated++
		}
	}
	t.Total = t.Translated + t.Review + t.Untranslated
	status.Progress = t
	return status
}

func (l *learner) status() Status {
	ready := l.ready() && l.workspace.done == l.workspace.asked
	return Status{Ready: ready, Languages: new(l.pair), Units: len(l.knowledge.base.Corpus.Units), Learning: l.stage}
}
