package engine

import (
	"cmp"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/models"
)

// A view is an open document. The buffers of an original and of its translation share one. Engine.mu guards it.
type view struct {
	paths    [2]string // by side
	learner  *learner
	document *models.Document
	options  formats.Options
	stamp    project.Stamp // of the file that was read from disk, if one was
	lexicon  *model        // what prose was aligned with
	users    int           // buffers
	pages    pages

	draft *evidence.Draft // of this document or an earlier one
	last  *Snapshot       // nil until one is taken
	epoch int             // the learner's, up to which only this document has changed since last
}

// All that follows is called under the lock.

func (v *view) edit(path string, edit models.Edit) {
	var edited *models.Document
	if v.paths == [2]string{path, path} {
		unread := v.learner.workspace.engine.lent.Load() == 0
		edited = formats.Typed(v.document, edit, v.pages.turn(v.document.Files[models.Target].Text, edit, unread))
	}
	if edited == nil {
		v.pages, edited = pages{}, formats.Edited(v.document, path, edit, v.options)
	}
	v.document = edited
	v.learner.epoch++
	v.epoch++
}

func (v *view) currentDraft() *evidence.Draft {
	if c := v.learner.knowledge.base.Corpus; v.draft == nil || v.draft.Document != v.document || v.draft.Corpus != c {
		v.draft = evidence.NewDraft(c, v.document, v.draft)
	}
	return v.draft
}

// bind gives a buffer the view that it should have now, and reports whether that is another.
func (e *Engine) bind(b *buffer) bool {
	w, old := b.workspace, b.view
	var v *view
	_ = e.survive(func() error { // a file that breaks its parser is logged, and gets no answers
		if formats.IsBilingual(b.path) {
			v = w.bilingualView(b)
		} else if pairing, ok := w.pairingOf(b.path); ok {
			v = w.pairedView(pairing)
		}
		return nil
	})
	if v == old {
		return false
	}
	e.unbind(b)
	if b.view = v; v != nil {
		w.views[v.paths] = v
		v.users++
		v.learner.epoch++
		v.learner.want()
	}
	return true
}

func (e *Engine) unbind(b *buffer) {
	if v := b.view; v != nil {
		b.view = nil
		if v.users--; v.users == 0 {
			b.workspace.drop(v)
		}
	}
}

func (w *workspace) drop(v *view) {
	if w.views[v.paths] == v {
		delete(w.views, v.paths)
		v.learner.epoch++
		if slices.Contains(v.learner.knowledge.layers.deferred, v.paths[models.Target]) {
			v.learner.update()
		}
	}
}

// dropViewsOf forgets the documents that hold another text of a file than they now should.
func (w *workspace) dropViewsOf(path string) {
	for _, v := range w.views {
		if slices.Contains(v.paths[:], path) {
			w.drop(v)
		}
	}
}

// rebind binds a workspace's buffers again, after its files, settings or models have changed.
func (e *Engine) rebind(w *workspace) {
	for _, b := range e.buffers {
		if b.workspace == w && e.bind(b) {
			e.changed()
		}
	}
}

// rebindAround binds the buffers whose counterpart may be one that has been opened or closed.
func (e *Engine) rebindAround(b *buffer) {
	if formats.IsMonolingual(b.path) {
		e.rebind(b.workspace)
	}
}

func (w *workspace) bilingualView(b *buffer) *view {
	paths := [2]string{b.path, b.path}
	options := formats.Options{Languages: w.project.Settings.Languages()}
	if v := w.views[paths]; v != nil && v.options.Languages == options.Languages && v.learner.pair == w.project.PairOf(v.document.Languages) {
		return v
	}
	file := models.File{Path: b.path, Text: b.text}
	d := formats.Parse([2]models.File{file, file}, options)
	if d == nil {
		return nil
	}
	return &view{paths: paths, learner: w.learner(w.project.PairOf(d.Languages)), document: d, options: options}
}

// pairingOf returns the document that a file of one language is part of.
func (w *workspace) pairingOf(path string) (formats.Pairing, bool) {
	isOpen := func(path string) bool { b := w.engine.buffers[path]; return b != nil && b.workspace == w }
	if pairing, ok := w.project.Original(path, isOpen); ok {
		return pairing, true
	}
	if w.inventory == nil {
		if w.asked == 0 {
			w.refresh(true)
		}
		return formats.Pairing{}, false
	}
	// An original goes with the translation that the user is most likely at work on.
	pairings := w.inventory.Translations(path)
	for _, v := range w.views {
		if v.paths[models.Source] == path && isOpen(v.paths[models.Target]) {
			pairings = append(pairings, formats.Pairing{Paths: v.paths, Languages: v.learner.pair})
		}
	}
	slices.SortFunc(pairings, func(a, b formats.Pairing) int { return cmp.Compare(a.Paths[models.Target], b.Paths[models.Target]) })
	target := w.project.Settings.Target
	for _, likely := range []func(formats.Pairing) bool{
		func(p formats.Pairing) bool { return isOpen(p.Paths[models.Target]) && p.Languages == w.lastPair },
		func(p formats.Pairing) bool { return isOpen(p.Paths[models.Target]) },
		func(p formats.Pairing) bool { return p.Languages.Target == cmp.Or(target, w.lastPair.Target) },
		func(formats.Pairing) bool { return len(pairings) == 1 && target == "" },
	} {
		if i := slices.IndexFunc(pairings, likely); i >= 0 {
			return pairings[i], true
		}
	}
	return w.inventory.Alone(path)
}

// pairedView returns the view of a file pair, each of whose files is a buffer or else is read from disk.
func (w *workspace) pairedView(pairing formats.Pairing) *view {
	v := &view{paths: pairing.Paths, learner: w.learner(pairing.Languages)}
	var files [2]models.File
	onDisk := -1
	for side, path := range v.paths {
		if b := w.engine.buffers[path]; b != nil && b.workspace == w {
			files[side] = models.File{Path: path, Text: b.text}
		} else if path != "" {
			onDisk = side
			v.stamp, _ = project.StampOf(path) // reading it fails too
		}
	}
	v.lexicon = v.learner.knowledge.base
	if old := w.views[v.paths]; old != nil && old.learner == v.learner && old.stamp == v.stamp && old.lexicon == v.lexicon {
		return old
	}
	if onDisk >= 0 {
		if v.stamp.Size > maxBufferSize {
			return nil
		}
		text, err := formats.ReadFile(v.paths[onDisk])
		if err != nil {
			return nil
		}
		files[onDisk] = models.File{Path: v.paths[onDisk], Text: text}
	}
	v.options = formats.Options{Languages: pairing.Languages, Lexicon: lexiconOf(v.lexicon.Corpus)}
	if v.document = formats.Parse(files, v.options); v.document == nil {
		return nil
	}
	return v
}

// lexiconOf returns the likely translations of stems, by which prose is aligned.
func lexiconOf(c *corpus.Corpus) func(stem string) []string {
	const likely = 0.1 // below this, a link is more often noise than a translation
	return func(stem string) (stems []string) {
		if id, ok := c.Sides[models.Source].StemNames.Find(stem); ok {
			for _, t := range c.Aligner.Translations(id) {
				if t.Forward >= likely {
					stems = append(stems, c.Sides[models.Target].StemNames.At(int(t.Word)))
				}
			}
		}
		return stems
	}
}
