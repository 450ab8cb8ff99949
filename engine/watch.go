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
const settleTime = 150 * time.Millisecond

// A watcher has a workspace refreshed when its files change on disk. A nil watcher does nothing.
type watcher struct {
	*fsnotify.Watcher
	workspace *workspace
}

// watch returns nil outside a server, and where the system allows no more watchers: saving a file still refreshes.
func (w *workspace) watch() *watcher {
	if !w.engine.options.Watch {
		return nil
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		w.engine.options.Log.Warn("changes on disk will be noticed only on saving", zap.Error(err))
		return nil
	}
	watcher := &watcher{events, w}
	w.engine.locked(func() { w.engine.background(watcher.listen) })
	watcher.follow()
	return watcher
}

func (t *watcher) close() {
	if t != nil {
		t.Close()
	}
}

// follow watches the folders that matter now. Until a translation is in use, only the settings do.
func (t *watcher) follow() {
	if t == nil {
		return
	}
	w := t.workspace
	wanted := map[string]bool{w.home.Root: true, project.PersonalFolder(): true}
	w.engine.locked(func() {
		if w.inventory != nil && len(w.learners) > 0 {
			wanted[filepath.Join(w.home.Root, decision.Folder)] = true
			for _, folder := range w.inventory.Folders {
				wanted[folder] = true
			}
		}
	})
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
	if added && w.inventory != nil { // what changed between the scan and now was not seen
		time.AfterFunc(settleTime, t.refresh)
	}
}

func (t *watcher) refresh() { t.workspace.engine.locked(func() { t.workspace.refresh(true) }) }

func (t *watcher) listen() {
	var settled <-chan time.Time
	for {
		select {
		case event, ok := <-t.Events:
			if !ok {
				return
			}
			if event.Op != fsnotify.Chmod && t.matters(event.Name) {
				settled = time.After(settleTime)
			}
		case <-t.Errors: // events were lost
			settled = time.After(settleTime)
		case <-settled:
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
