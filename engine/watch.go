package engine

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/zap"

	"motjuste/engine/decision"
	"motjuste/engine/project"
)

// settleTime is how long the disk must be quiet before it is read, as a branch switch is many changes.
// Should something never stop writing, it is read after longestWait all the same.
const (
	settleTime  = 150 * time.Millisecond
	longestWait = 10 * time.Second
)

// A watcher has a workspace refreshed when its files change on disk. It belongs to the workspace's goroutine.
type watcher struct {
	*fsnotify.Watcher // nil until there is something to watch: systems allow a user only so many
	workspace         *workspace
}

func (t *watcher) close() {
	if t.Watcher != nil {
		t.Close()
	}
}

// follow watches the folders that matter now. Until a translation is in use, only the settings do.
func (t *watcher) follow() {
	w, e := t.workspace, t.workspace.engine
	wanted := map[string]bool{w.home.Root: true, project.PersonalFolder(): true}
	inUse := false
	e.locked(func() { inUse = w.inventory != nil && len(w.learners) > 0 })
	if !e.options.Watch || !inUse && w.home.Lone != "" {
		return
	}
	if inUse {
		wanted[filepath.Join(w.home.Root, decision.Folder)] = true
		for _, folder := range w.inventory.Folders {
			wanted[folder] = true
		}
	}
	if t.Watcher == nil {
		var err error
		if t.Watcher, err = fsnotify.NewWatcher(); err != nil {
			e.options.Log.Warn("changes on disk will be noticed only on saving", zap.Error(err))
			return
		}
		e.locked(func() { e.background(t.listen) })
	}
	for _, folder := range t.WatchList() {
		if !wanted[folder] {
			_ = t.Remove(folder) // it may be gone
		}
		delete(wanted, folder)
	}
	added := false
	for folder := range wanted {
		added = folder != "" && t.Add(folder) == nil || added // it may not exist yet
	}
	if added && w.inventory != nil { // what changed between the last look and now was not seen
		time.AfterFunc(settleTime, t.refresh)
	}
}

func (t *watcher) refresh() { t.workspace.engine.locked(func() { t.workspace.refresh(true) }) }

func (t *watcher) listen() {
	var settled <-chan time.Time
	var since time.Time // of the first change that has not been read
	stir := func() {
		if settled == nil {
			since = time.Now()
		}
		if time.Since(since) < longestWait {
			settled = time.After(settleTime)
		}
	}
	for {
		select {
		case event, ok := <-t.Events:
			if !ok {
				return
			}
			if event.Op != fsnotify.Chmod && t.matters(event.Name) {
				stir()
			}
		case <-t.Errors: // events were lost
			stir()
		case <-settled:
			settled = nil
			t.refresh()
		}
	}
}

func (t *watcher) matters(path string) bool {
	w := t.workspace
	if project.Configures(path) {
		return true
	}
	var inventory *project.Inventory
	w.engine.locked(func() {
		if len(w.learners) > 0 {
			inventory = w.inventory
		}
	})
	if inventory == nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || filepath.Base(filepath.Dir(path)) == decision.Folder || slices.Contains(inventory.Folders, path) || inventory.Concerns(path)
}
