package engine

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/decision"
	"motjuste/engine/evidence"
	"motjuste/engine/glossary"
	"motjuste/engine/learn"
	"motjuste/engine/project"
	"motjuste/engine/synonym"
	"motjuste/models"
)

// A Snapshot is one consistent state of a document and of all that is known about its language pair.
// It is immutable and safe for concurrent use. Paths are absolute.
type Snapshot struct {
	Document *models.Document // nil in the snapshot of a pair alone
	Path     string           // the document's file that the snapshot was asked for
	Pair     models.Pair
	Root     string // the project's folder
	Settings *project.Settings

	// These three are never nil. They are empty while the pair is first learned.
	Evidence *evidence.Set
	Corpus   *corpus.Corpus
	Model    *learn.Model

	// These three may be nil, which their methods allow.
	Guesser   *synonym.Guesser
	Glossary  *glossary.Glossary
	Decisions *decision.Decisions

	layers  []*evidence.Draft // of all the pair's open and changed documents
	gone    []string
	kept    *sync.Map // see [kept]
	derived *sync.Map // see [learned]
	lent    *atomic.Int64
}

// Release promises, once, that nothing taken from a snapshot that the engine handed out will be read
// again. It is optional: while no snapshot is out, an edit can reuse the memory of an older text.
func (s *Snapshot) Release() { s.lent.Add(-1) }

// Name returns a path as it is shown: relative to the project, if it lies inside.
func (s *Snapshot) Name(path string) string { return project.Home{Root: s.Root}.Name(path) }

// Ranker returns the one ranking, on this snapshot's evidence.
func (s *Snapshot) Ranker() *choice.Ranker {
	return &choice.Ranker{
		Evidence: s.Evidence, Model: &s.Model.Choice, Glossary: s.Glossary, Guesser: s.Guesser,
		Synonyms: s.Decisions.Synonyms, Rejected: s.Decisions.Rejected,
	}
}

// WithSegments returns the snapshot of segments that are in no file. Those with a target count as translated.
func (s *Snapshot) WithSegments(units []models.Unit) *Snapshot {
	return s.WithDocument(evidence.Document(units))
}

// WithDocument returns the snapshot of a document that is not open, on the same knowledge.
func (s *Snapshot) WithDocument(d *models.Document) *Snapshot {
	with := *s
	with.Document, with.Path, with.kept = d, d.Files[models.Target].Path, new(sync.Map)
	with.Evidence = evidence.New(s.Corpus, evidence.NewDraft(s.Corpus, d, nil), s.layers, s.gone)
	return &with
}

// kept returns a feature's state for a document, which starts as T's zero value and needs its own lock.
// Later snapshots get the same for as long as nothing changes but that document.
func kept[T any](s *Snapshot) *T {
	state, ok := s.kept.Load(reflect.TypeFor[T]())
	if !ok {
		state, _ = s.kept.LoadOrStore(reflect.TypeFor[T](), new(T))
	}
	return state.(*T)
}

// learned returns what a feature derives from the model alone. It is derived once for each model and type.
func learned[T any](s *Snapshot, derive func() T) T {
	get, ok := s.derived.Load(reflect.TypeFor[T]())
	if !ok {
		get, _ = s.derived.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(derive))
	}
	return get.(func() T)()
}

// Snapshot returns the present state of an open file, or nil if it is neither a translation nor an original. It never waits.
func (e *Engine) Snapshot(path string) *Snapshot {
	e.mu.Lock()
	defer e.mu.Unlock()
	b := e.buffers[path]
	if b == nil || b.view == nil {
		return nil
	}
	v := b.view
	if v.last == nil || v.epoch != v.learner.epoch || v.last.Settings != b.workspace.project.Settings {
		s := v.learner.snapshot(v.currentDraft())
		if v.last != nil && s.sameKnowledge(v.last) {
			s.kept = v.last.kept
		}
		v.last, v.epoch = s, v.learner.epoch
	}
	s, set := *v.last, *v.last.Evidence
	set.Draft = v.currentDraft()
	s.Document, s.Path, s.Evidence = v.document, path, &set
	v.last = &s // so that no older text is held
	e.lent.Add(1)
	return &s
}

// snapshot returns the present knowledge about a draft, with no document set. The caller holds the lock.
func (l *learner) snapshot(current *evidence.Draft) *Snapshot {
	k, w := l.knowledge, l.workspace
	s := &Snapshot{
		Pair: l.pair, Root: w.home.Root, Settings: w.project.Settings,
		Corpus: k.base.Corpus, Model: k.base.Model, Glossary: l.terms.glossary, Decisions: l.terms.decisions,
		gone: k.layers.gone, kept: new(sync.Map), derived: &k.base.derived, lent: &w.engine.lent,
	}
	if k.guesses != nil {
		s.Guesser = k.guesses.Guesser
	}
	for _, v := range w.views {
		if v.learner == l && v.paths[models.Target] != "" && v.document != current.Document {
			s.layers = append(s.layers, v.currentDraft())
		}
	}
	slices.SortFunc(s.layers, func(a, b *evidence.Draft) int { return cmp.Compare(a.Path(), b.Path()) })
	s.layers = append(s.layers, k.layers.drafts...) // a buffer comes first, and so hides its file
	s.Evidence = evidence.New(s.Corpus, current, s.layers, s.gone)
	return s
}

// sameKnowledge reports whether two snapshots differ in their document at most.
func (s *Snapshot) sameKnowledge(t *Snapshot) bool {
	return s.Corpus == t.Corpus && s.Guesser == t.Guesser && s.Glossary == t.Glossary && s.Decisions == t.Decisions && s.Settings == t.Settings &&
		slices.Equal(s.Evidence.Layers, t.Evidence.Layers) && slices.Equal(s.Evidence.Masked, t.Evidence.Masked)
}
