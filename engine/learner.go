package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"motjuste/engine/learn"
	"motjuste/engine/project"
	"motjuste/models"
)

// idleBeforeFolding is how long nobody must have typed before grown layers are folded into a new base.
var idleBeforeFolding = time.Minute

// A learner keeps the knowledge of one language pair of one project, on a goroutine of its own.
type learner struct {
	workspace *workspace
	pair      models.Pair
	wake      chan struct{}
	cache     *learn.Cache // its goroutine's alone

	// Engine.mu guards the rest.
	inputs    *project.Inputs // nil until the project is scanned
	terms     *terminology
	knowledge knowledge // written only by its goroutine, which may therefore read it unlocked
	epoch     int       // counts the changes to anything that a snapshot of this pair holds

	wanted   bool // until then no model is loaded
	exact    bool // layers will not do
	usable   bool // the memory has been loaded
	asked    int  // updates; it is ready when done is as great
	done     int
	stage    *Stage
	failure  error              // likewise written only by its goroutine
	stopFold context.CancelFunc // nil unless it is folding
}

// knowledge is what is known of a pair from the files on disk.
type knowledge struct {
	base    *model
	layers  layers
	guesses *learn.Guesses // may be nil
}

// A model is a base with what features derive from it.
type model struct {
	*learn.Base
	derived sync.Map // see [learned]
}

// learner returns a pair's learner, starting it if need be. The caller holds the lock.
func (w *workspace) learner(pair models.Pair) *learner {
	if l := w.learners[pair]; l != nil {
		return l
	}
	l := &learner{workspace: w, pair: pair, wake: make(chan struct{}, 1), cache: w.cacheOf(pair), terms: new(terminology)}
	l.knowledge.base = &model{Base: learn.Empty(pair)}
	w.learners[pair] = l
	w.engine.background(l.run)
	w.refresh(false)
	return l
}

func (w *workspace) cacheOf(pair models.Pair) *learn.Cache {
	// A model with personal memories must never serve, even while it is replaced, where those are left out.
	cache := learn.NewCache(fmt.Sprint(w.home, w.engine.options.ProjectOnly), pair)
	cache.Thorough = !w.engine.options.Watch
	return cache
}

// want has the pair's models loaded or learned. The caller holds the lock, as for the next three.
func (l *learner) want() {
	if !l.wanted {
		l.wanted = true
		l.update()
	}
}

func (l *learner) update() {
	if l.wanted && l.inputs != nil {
		l.asked++
		l.interrupt()
		signal(l.wake)
	}
}

// interrupt gives the cores back to the user.
func (l *learner) interrupt() {
	if l.stopFold != nil {
		l.stopFold()
	}
}

func (l *learner) changed() {
	l.epoch++
	l.workspace.engine.changed()
}

// ready reports whether all that is known to have changed has been taken in.
func (l *learner) ready() bool { return l.asked > 0 && l.done == l.asked }

func (l *learner) run() {
	w, e := l.workspace, l.workspace.engine
	var idle <-chan time.Time
	for {
		folding := false
		select {
		case <-w.life.Done():
			return
		case <-l.wake:
		case <-idle:
			folding = true
		}
		ctx, cancel := context.WithCancel(w.life)
		var r round
		e.locked(func() {
			r = round{learner: l, ctx: ctx, inputs: l.inputs, asked: l.asked, exact: l.exact}
			for paths := range w.views {
				r.open = append(r.open, paths[models.Target])
			}
			if folding && time.Since(w.lastUse) >= idleBeforeFolding {
				r.exact, l.stopFold = true, cancel
			}
		})
		if !folding || r.exact {
			r.run()
		}
		cancel()
		if idle = nil; l.knowledge.layers.grown && l.failure == nil {
			idle = time.After(idleBeforeFolding)
		}
	}
}

// A round is one bringing up to date of a learner's knowledge.
type round struct {
	*learner
	ctx    context.Context
	inputs *project.Inputs
	asked  int
	exact  bool
	open   []string // the translations that are open in the editor

	starting sync.Once
	show     models.Progress
	shown    func()
}

func (r *round) run() {
	e := r.workspace.engine
	err := e.survive(r.learn)
	if r.shown != nil {
		r.shown()
	}
	// A large file is checked only now, so that a start need not wait for it. If learning
	// failed, a damaged file is the likeliest cause, and nobody should hear of the failure.
	if err != nil && r.discardDamaged() {
		return
	}
	e.locked(func() {
		if r.stage, r.stopFold = nil, nil; !errors.Is(err, context.Canceled) {
			r.done, r.failure, r.usable = r.asked, err, true
		}
		if r.shown != nil || err != nil {
			e.changed()
		}
		e.advance()
	})
	r.discardDamaged()
}

func (r *round) learn() error {
	k := r.knowledge
	if !r.usable {
		if base := r.cache.Latest(); base != nil {
			k.base, k.guesses = &model{Base: base}, r.cache.LatestGuesses()
		}
	}
	changes := r.cache.Compare(k.base.Base, r.inputs)
	// Without a watcher nothing is folded later, and a result should not depend on what the cache held.
	batch := !r.workspace.engine.options.Watch
	relearn := !changes.Exact && (r.exact || k.base.isEmpty() || batch && k.base.isSmall())
	if !relearn {
		var fit bool
		k.layers, fit = layOver(r.ctx, k.base.Corpus, changes, r.open, k.layers)
		relearn = !fit || k.layers.outgrown || batch && k.layers.grown
	}
	if relearn {
		if !batch && !r.exact && !k.base.isEmpty() { // what there is serves meanwhile
			r.publish(k)
		}
		base, err := r.cache.Base(r.ctx, r.inputs, r.progress)
		if err != nil {
			return err
		}
		k.base, k.layers = &model{Base: base}, layers{}
	}
	r.publish(k)
	var err error
	if k.guesses, err = r.cache.Guesses(r.ctx, k.base.Base, r.inputs, k.guesses, r.progress); err == nil {
		r.publish(k)
	}
	return err
}

func (r *round) publish(k knowledge) {
	e := r.workspace.engine
	e.locked(func() {
		old := r.knowledge
		if r.usable && k.base == old.base && k.guesses == old.guesses && k.layers.equal(old.layers) {
			r.knowledge = k
			return
		}
		r.knowledge, r.usable = k, true
		r.changed()
		if k.base != old.base {
			e.rebind(r.workspace) // prose aligns better with the new lexicon
		}
	})
}

// discardDamaged verifies the files in use, and starts over if one is bad.
func (r *round) discardDamaged() bool {
	if r.ctx.Err() != nil || r.cache.Verify() == nil {
		return false
	}
	r.workspace.engine.locked(func() {
		r.knowledge, r.usable = knowledge{base: &model{Base: learn.Empty(r.pair)}}, false
		r.changed()
		r.update()
	})
	return true
}

// progress passes on how far learning is. A round that only opens the cache shows nothing.
func (r *round) progress(name string, done, total int) {
	e := r.workspace.engine
	r.starting.Do(func() {
		if r.shown = func() {}; e.options.Learning != nil {
			r.show, r.shown = e.options.Learning(r.pair)
		}
	})
	e.locked(func() { r.stage = &Stage{name, done, total} })
	r.show.Report(name, done, total)
}

func (m *model) isEmpty() bool { return len(m.Corpus.Units) == 0 }

// isSmall holds for a base that is learned again in a few seconds.
func (m *model) isSmall() bool { return len(m.Corpus.Units) < 30_000 }
