package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"motjuste/engine/evidence"
	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/models"
)

// This file holds the snapshots that are not of an open buffer. They wait for what they need.

// Pair returns a snapshot of a language pair, with no document. What the pair leaves empty is the project's.
func (e *Engine) Pair(ctx context.Context, pair models.Pair) (*Snapshot, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	l, err := e.choose(ctx, pair)
	if err != nil {
		return nil, err
	}
	l.want()
	l.workspace.touch()
	return l.await(ctx)
}

// Inputs returns the files that a pair learns from, without learning.
func (e *Engine) Inputs(ctx context.Context, pair models.Pair) (*project.Inputs, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	l, err := e.choose(ctx, pair)
	if err != nil {
		return nil, err
	}
	return l.workspace.inventory.Inputs(l.pair), nil
}

// Learn brings a pair's stored models up to date with every file, and reports on them.
func (e *Engine) Learn(ctx context.Context, pair models.Pair) (Report, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	l, err := e.choose(ctx, pair)
	if err != nil {
		return Report{}, err
	}
	l.exact, l.wanted = true, true
	l.update()
	if err := e.await(ctx, l.workspace, l.ready); err != nil {
		return Report{}, err
	}
	l.exact = false
	return l.report(), cmp.Or(l.failure, l.unsaved())
}

// Examine reports on a pair and on what the cache holds of it, without learning, even if the settings have mistakes.
func (e *Engine) Examine(ctx context.Context, pair models.Pair) (Report, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	w := e.workspaceAt(e.first)
	l := w.learner(pair)
	if err := w.settled(ctx); err != nil {
		return Report{}, err
	}
	cache := w.cacheOf(pair)
	base := cache.Latest()
	if base == nil {
		return l.report(), nil
	}
	return l.reportOn(knowledge{base: &model{Base: base}, guesses: cache.LatestGuesses()}, cache.Compare(base, l.inputs).Changed), nil
}

// File returns the snapshot of a document on disk, which may lie outside the opened folders.
// Pair stands in for the languages that the file does not state.
func (e *Engine) File(ctx context.Context, path string, pair models.Pair) (*Snapshot, error) {
	return e.file(ctx, project.Absolute(path), pair, true)
}

// Unlearned is [Engine.File] with settings, glossaries and decisions, but no model loaded or learned.
func (e *Engine) Unlearned(ctx context.Context, path string, pair models.Pair) (*Snapshot, error) {
	return e.file(ctx, project.Absolute(path), pair, false)
}

func (e *Engine) file(ctx context.Context, path string, given models.Pair, withModel bool) (*Snapshot, error) {
	given, err := project.ParsePair(given)
	if err != nil {
		return nil, err
	}
	if _, err := project.StampOf(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	w, pairing, err := e.locate(ctx, path, given)
	if err != nil {
		return nil, err
	}
	d, err := formats.Load(pairing.Paths, formats.Options{Languages: pairing.Languages})
	if err != nil {
		return nil, err
	}
	var s *Snapshot
	e.locked(func() {
		pair := pairing.Languages
		if formats.IsBilingual(path) {
			pair = w.project.PairOf(models.Pair{Source: cmp.Or(d.Languages.Source, given.Source), Target: cmp.Or(d.Languages.Target, given.Target)})
		}
		l := w.learner(pair)
		if withModel {
			l.want()
		}
		s, err = l.await(ctx)
	})
	if err != nil {
		return nil, err
	}
	if formats.IsMonolingual(path) { // align it as an editor would
		d = formats.Parse(d.Files, formats.Options{Languages: pairing.Languages, Lexicon: lexiconOf(s.Corpus)})
	}
	s = s.WithDocument(d)
	s.Path = path
	return s, nil
}

// locate returns a file's project and the files of its document. A file in no project is taken as one of the first folder's.
func (e *Engine) locate(ctx context.Context, path string, given models.Pair) (*workspace, formats.Pairing, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	home := project.HomeOf(path, e.folders)
	if home.Lone != "" && e.first.Root != "" && formats.IsBilingual(path) {
		home = e.first
	}
	w := e.workspaceAt(home)
	if err := w.open(ctx); err != nil {
		return nil, formats.Pairing{}, err
	}
	if !formats.IsMonolingual(path) {
		s := w.project.Settings
		languages := models.Pair{Source: cmp.Or(given.Source, s.Source), Target: cmp.Or(given.Target, s.Target)}
		return w, formats.Pairing{Paths: [2]string{path, path}, Languages: languages}, nil
	}
	pairing, ok := w.pairingOf(path)
	if !ok {
		return nil, pairing, fmt.Errorf("%s: found no original that this file translates; name it under [[pairs]] in %s", home.Name(path), project.SettingsName)
	}
	return w, pairing, nil
}

// Documents returns the paths of the first folder's own translations, leaving out memories and compiled catalogs.
// Where the pair names a language, only the files in it count.
func (e *Engine) Documents(ctx context.Context, pair models.Pair) ([]string, error) {
	pair, err := project.ParsePair(pair)
	if err != nil {
		return nil, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	w, err := e.firstWorkspace(ctx)
	if err != nil {
		return nil, err
	}
	return w.inventory.Documents(pair), nil
}

// Inventory returns what the first folder's project holds, even if its settings have mistakes.
func (e *Engine) Inventory(ctx context.Context) (*project.Inventory, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	w := e.workspaceAt(e.first)
	err := w.settled(ctx)
	return w.inventory, err
}

// The rest is called under the lock.

// firstWorkspace returns the project of requests that name no file. With no folder, that of the only open files will do.
func (e *Engine) firstWorkspace(ctx context.Context) (*workspace, error) {
	w := e.defaultWorkspace()
	if w == nil {
		return nil, errors.New("no folder is open; name a textDocument")
	}
	return w, w.open(ctx)
}

func (e *Engine) defaultWorkspace() *workspace {
	if len(e.workspaces) == 1 {
		for _, w := range e.workspaces {
			return w
		}
	}
	return e.workspaces[e.first]
}

// open waits for a project's first scan. Outside a server, mistakes in its settings are an error.
func (w *workspace) open(ctx context.Context) error {
	if w.inventory == nil {
		if err := w.settled(ctx); err != nil {
			return err
		}
	}
	if w.inventory == nil {
		return fmt.Errorf("%s could not be searched", w.home.Root)
	}
	var mistakes []error
	if !w.engine.options.Watch {
		for _, p := range slices.Concat(w.project.Problems, w.inventory.Refused) {
			mistakes = append(mistakes, errors.New(w.notice(models.Error, p).String()))
		}
	}
	return errors.Join(mistakes...)
}

func (e *Engine) choose(ctx context.Context, given models.Pair) (*learner, error) {
	w, err := e.firstWorkspace(ctx)
	if err != nil {
		return nil, err
	}
	pair, err := w.inventory.Choose(given)
	if err != nil && given == (models.Pair{}) && w.lastPair.Target != "" {
		pair, err = w.lastPair, nil // the one that the user is at work on
	}
	if err != nil {
		return nil, err
	}
	return w.learner(pair), nil
}

// await returns the pair's snapshot once its terminology is read and, if they are wanted, its models:
// in a server, the memory's is enough.
func (l *learner) await(ctx context.Context) (*Snapshot, error) {
	e := l.workspace.engine
	loaded := func() bool {
		return l.inputs != nil && (!l.wanted || l.ready() || e.options.Watch && l.usable)
	}
	if err := e.await(ctx, l.workspace, loaded); err != nil {
		return nil, err
	}
	if l.failure != nil && !e.options.Watch {
		return nil, l.failure
	}
	e.lent.Add(1)
	return l.snapshot(evidence.NewDraft(l.knowledge.base.Corpus, evidence.Document(nil), nil)), nil
}
