package engine

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"motjuste/engine/project"
	"motjuste/models"
)

// A workspace is a project in use. Its own goroutine reads the disk for it.
type workspace struct {
	engine *Engine
	home   project.Home
	life   context.Context
	end    context.CancelFunc
	wake   chan struct{}

	// Engine.mu guards the rest.
	project   *project.Project
	inventory *project.Inventory // nil until something needs it
	stale     bool               // the disk must be read again
	asked     int                // refreshes; it is up to date when done is as great
	done      int
	waiting   int // callers in Engine.await
	learners  map[models.Pair]*learner
	views     map[[2]string]*view // by the paths of their files
	lastPair  models.Pair         // of the translation that was opened last
	lastUse   time.Time
}

// workspaceAt returns a project's workspace, opening it if need be. The caller holds the lock.
func (e *Engine) workspaceAt(home project.Home) *workspace {
	if w := e.workspaces[home]; w != nil {
		return w
	}
	w := &workspace{
		engine: e, home: home, wake: make(chan struct{}, 1),
		project:  e.load(home, nil),
		learners: map[models.Pair]*learner{},
		views:    map[[2]string]*view{},
	}
	w.life, w.end = context.WithCancel(e.life)
	e.workspaces[home] = w
	e.background(w.run)
	if e.options.Watch && w.project.Settings.Target != "" {
		w.refresh(true)
	}
	if len(w.project.Problems) > 0 {
		e.changed()
	}
	return w
}

func (e *Engine) load(home project.Home, previous *project.Project) *project.Project {
	return project.Load(home, project.Options{Languages: e.options.Languages, Impersonal: e.options.ProjectOnly}, previous)
}

// rehome finds every buffer's project again, after folders or settings files have come or gone. The caller holds the lock.
func (e *Engine) rehome() {
	if e.first = (project.Home{}); len(e.folders) > 0 {
		e.first = project.FolderHome(e.folders[0])
		e.workspaceAt(e.first)
	}
	for _, b := range e.buffers {
		if home := project.HomeOf(b.path, e.folders); home != b.workspace.home {
			e.unbind(b)
			b.workspace = e.workspaceAt(home)
			e.bind(b)
			e.changed()
		}
	}
	for _, w := range e.workspaces {
		e.release(w)
	}
}

// release closes a workspace that nothing uses. Those in opened folders stay, as their files will be opened again.
func (e *Engine) release(w *workspace) {
	if w.home == e.first || w.waiting > 0 || slices.ContainsFunc(e.folders, w.home.Within) && w.home == project.HomeOf(w.home.SettingsPath(), e.folders) {
		return
	}
	for _, b := range e.buffers {
		if b.workspace == w {
			return
		}
	}
	w.end()
	delete(e.workspaces, w.home)
}

// Reload reads a project's files again, and returns when snapshots reflect its settings, glossaries and decisions.
func (e *Engine) Reload(root string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, w := range slices.Collect(maps.Values(e.workspaces)) {
		if w.home.Root == root {
			w.refresh(true)
			_ = w.settled(e.life) // it fails only as the engine closes
		}
	}
}

// touch notes that the user is at work, and so has a better use for the cores than folding. The caller holds the lock.
func (w *workspace) touch() {
	w.lastUse = time.Now()
	for _, l := range w.learners {
		l.interrupt()
	}
}

// refresh has the learners' inputs brought up to date, after a new look at the disk if asked. The caller holds the lock.
func (w *workspace) refresh(rescan bool) {
	w.stale = w.stale || rescan || w.inventory == nil && w.asked == w.done
	w.asked++
	signal(w.wake)
}

// settled waits for the refreshes asked so far, and for the first scan. The caller holds the lock.
func (w *workspace) settled(ctx context.Context) error {
	if w.asked == 0 {
		w.refresh(true)
	}
	asked := w.asked
	return w.engine.await(ctx, w, func() bool { return w.done >= asked })
}

func (w *workspace) run() {
	e := w.engine
	watcher := &watcher{workspace: w}
	defer watcher.close()
	watcher.follow()
	for {
		select {
		case <-w.life.Done():
			return
		case <-w.wake:
		}
		var asked int
		var rescan bool
		e.locked(func() { asked, rescan, w.stale = w.asked, w.stale, false })
		_ = e.survive(func() error { // a panic is logged, and the last inventory holds
			if rescan {
				w.scan()
			}
			w.supply()
			return nil
		})
		watcher.follow()
		e.locked(func() {
			w.done = asked
			e.advance()
		})
	}
}

// scan reads the settings and lists the files. Only this goroutine writes w.project and w.inventory, so it may read them unlocked.
func (w *workspace) scan() {
	e, old := w.engine, w.inventory
	p := e.load(w.home, w.project)
	if reflect.DeepEqual(p, w.project) {
		p = w.project // so that what is kept for a document survives a save
	}
	inventory := p.Scan(w.life, old)
	if w.life.Err() != nil {
		return
	}
	e.locked(func() {
		if p != w.project || old == nil || !slices.Equal(old.Skipped, inventory.Skipped) || !slices.Equal(old.Refused, inventory.Refused) {
			e.changed()
		}
		w.project, w.inventory = p, inventory
		if !e.options.Watch {
			return
		}
		e.rehome()
		e.rebind(w)
		if pair, err := inventory.Choose(models.Pair{}); err == nil && p.Settings.Target != "" {
			w.learner(pair).want()
		}
	})
}

// supply gives each learner its inputs, and reads its glossaries and decisions.
func (w *workspace) supply() {
	e := w.engine
	var learners []*learner
	e.locked(func() { learners = slices.Collect(maps.Values(w.learners)) })
	for _, l := range learners {
		if w.inventory == nil {
			return
		}
		inputs := w.inventory.Inputs(l.pair)
		terms := readTerminology(w.home.Root, inputs, l.terms)
		e.locked(func() {
			if terms != l.terms {
				l.terms = terms
				l.changed()
			}
			if !inputs.Equal(l.inputs) {
				l.inputs = inputs
				l.update()
			}
		})
	}
}
