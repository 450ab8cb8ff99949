// Package engine is the front of all language work. It owns the open documents,
// keeps each project's knowledge up to date, and hands out immutable snapshots.
//
// Each feature is a method of [Snapshot], in a file of its own. The rest is three levels:
// an [Engine] has a workspace for each project, and a workspace has a learner for each
// language pair in use. One lock guards them all, and nothing slow is done under it.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"go.uber.org/zap"

	"motjuste/engine/project"
	"motjuste/models"
)

// Options configure an [Engine].
type Options struct {
	// Folders are those that the user has opened. Requests that name no file are about the first.
	Folders []string
	// Languages stand in for those that a project's settings do not name.
	Languages models.Pair
	// Watch is for a server: it follows changes on disk, answers while it learns, and outlives
	// wrong settings. Without it, every answer waits until all that it rests on is learned.
	Watch bool
	// ProjectOnly is for answering strangers: it leaves out the user's own settings, and all outside a project even with consent.
	ProjectOnly bool
	// Learning, if set, is called as a run of learning starts. It returns what to tell of its progress and of its end.
	Learning func(models.Pair) (progress models.Progress, done func())
	// Log may be nil.
	Log *zap.Logger
}

// An Engine is safe for concurrent use.
type Engine struct {
	options Options
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup
	changes chan struct{}
	lent    atomic.Int64 // snapshots that have not been released; it rises only under the lock

	mu         sync.Mutex
	folders    []string
	first      project.Home // of requests that name no file
	workspaces map[project.Home]*workspace
	buffers    map[string]*buffer // by path
	refused    map[string]bool    // open files that are too large
	progressed chan struct{}      // closed and replaced when background work gets further
}

// New returns an engine, which must be closed.
func New(options Options) *Engine {
	if options.Log == nil {
		options.Log = zap.NewNop()
	}
	e := &Engine{
		options:    options,
		changes:    make(chan struct{}, 1),
		workspaces: map[project.Home]*workspace{},
		buffers:    map[string]*buffer{},
		refused:    map[string]bool{},
		progressed: make(chan struct{}),
	}
	e.life, e.end = context.WithCancel(context.Background())
	e.ChangeFolders(options.Folders, nil)
	return e
}

// Close stops the background work, and waits for it. Snapshots stay valid.
func (e *Engine) Close() {
	e.mu.Lock() // no work starts after this
	e.end()
	e.mu.Unlock()
	e.running.Wait()
}

// ChangeFolders follows the user's opening and closing of folders.
func (e *Engine) ChangeFolders(added, removed []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.folders = slices.DeleteFunc(e.folders, func(folder string) bool { return slices.Contains(removed, folder) })
	for _, folder := range added {
		e.folders = append(e.folders, project.Absolute(folder))
	}
	e.rehome()
}

// Changes is signalled whenever answers may have changed for another reason than an edit. It has one reader.
func (e *Engine) Changes() <-chan struct{} { return e.changes }

// changed signals [Engine.Changes]. The caller holds the lock.
func (e *Engine) changed() {
	signal(e.changes)
	e.advance()
}

// advance wakes those in [Engine.await]. The caller holds the lock.
func (e *Engine) advance() {
	close(e.progressed)
	e.progressed = make(chan struct{})
}

// await gives up the lock, which the caller holds, until a condition is met or work on a workspace ends.
func (e *Engine) await(ctx context.Context, w *workspace, met func() bool) error {
	w.waiting++
	defer func() { w.waiting-- }()
	for !met() {
		progressed := e.progressed
		e.mu.Unlock()
		select {
		case <-progressed:
		case <-ctx.Done():
		case <-w.life.Done():
		}
		e.mu.Lock()
		if err := cmp.Or(ctx.Err(), w.life.Err()); err != nil {
			return err
		}
	}
	return nil
}

// background starts work that [Engine.Close] waits for. The caller holds the lock.
func (e *Engine) background(work func()) {
	if e.life.Err() == nil {
		e.running.Go(work)
	}
}

// survive turns a panic in background work into an error, as one file must not take the server down.
func (e *Engine) survive(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			e.options.Log.Error("panic", zap.Any("cause", r), zap.Stack("stack"))
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return work()
}

// locked runs work under the lock, and releases it even if work panics.
func (e *Engine) locked(work func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	work()
}

// signal wakes the one goroutine that reads a channel of capacity 1.
func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
