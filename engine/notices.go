package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/models"
)

// A Notice is something to tell the user about a project. An [models.Error] needs their
// attention, a [models.Warning] says what was skipped, and [models.Info] what was loaded.
type Notice struct {
	Severity models.Severity
	models.Problem
	Name string // the path as it is shown
}

func (n Notice) String() string {
	switch {
	case n.Path == "":
		return n.Message
	case n.Line == 0:
		return n.Name + ": " + n.Message
	}
	return fmt.Sprintf("%s:%d: %s", n.Name, n.Line, n.Message)
}

// A Report says what a pair has been learned from.
type Report struct {
	Pair    models.Pair
	Units   int
	Terms   int // in glossaries
	Files   []Loaded
	Skipped []Notice
	Size    int // of the stored models, in bytes
}

// Loaded is a file of a [Report].
type Loaded struct {
	Name    string
	Kind    project.Kind
	Tier    models.Tier
	Count   int  // a memory's units or a glossary's entries; -1 for other kinds, and where it is not learned yet
	Changed bool // since it was learned
}

// Empty reports whether there was nothing to learn from.
func (r Report) Empty() bool {
	return !slices.ContainsFunc(r.Files, func(f Loaded) bool { return f.Count != 0 })
}

// NothingToLearn says what to do about a report that is empty.
func (r Report) NothingToLearn() string {
	return fmt.Sprintf("found nothing to learn %s from; `motjuste add` adds a memory or a dictionary, and `motjuste add --starter` fetches free ones", r.Pair)
}

// Notices returns all that there is to tell at present, in order.
func (e *Engine) Notices() (notices []Notice) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for path := range e.refused {
		message := "too large to work on as an open document; the limit is " + humanize.IBytes(maxBufferSize)
		notices = append(notices, Notice{models.Error, models.Problem{Path: path, Message: message}, path})
	}
	for _, w := range e.workspaces {
		notices = append(notices, w.notices(models.Error, w.project.Problems)...)
		if w.inventory != nil && len(w.learners) > 0 {
			notices = append(notices, w.notices(models.Error, w.inventory.Refused)...)
		}
		for _, l := range w.learners {
			if l.done > 0 {
				notices = append(notices, l.notices()...)
			} else if !l.wanted {
				notices = append(notices, w.notices(models.Warning, l.terms.problems())...)
			}
		}
	}
	slices.SortFunc(notices, func(a, b Notice) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(notices)
}

// The rest is called under the lock.

func (w *workspace) notice(severity models.Severity, p models.Problem) Notice {
	return Notice{severity, p, w.home.Name(p.Path)}
}

func (w *workspace) notices(severity models.Severity, problems []models.Problem) []Notice {
	notices := make([]Notice, len(problems))
	for i, p := range problems {
		notices[i] = w.notice(severity, p)
	}
	return notices
}

func (l *learner) notices() []Notice {
	r := l.report()
	say := func(severity models.Severity, format string, args ...any) {
		r.Skipped = append(r.Skipped, Notice{Severity: severity, Problem: models.Problem{Message: fmt.Sprintf(format, args...)}})
	}
	switch {
	case l.failure != nil:
		say(models.Error, "could not learn %s: %v", l.pair, l.failure)
	case l.pair.Target == "":
		for paths, v := range l.workspace.views {
			if path := paths[models.Target]; v.learner == l && formats.Ext(path) != ".pot" {
				message := "states no target language; add one to it, or set target in " + project.SettingsName
				r.Skipped = append(r.Skipped, l.workspace.notice(models.Error, models.Problem{Path: path, Message: message}))
			}
		}
	case r.Empty():
		say(models.Error, "%s", r.NothingToLearn())
	default:
		say(models.Info, "%s: loaded %d units and %d glossary entries from %d files; `motjuste doctor` lists them", l.pair, r.Units, r.Terms, len(r.Files))
	}
	if err := l.unsaved(); err != nil {
		say(models.Error, "%v", err)
	}
	return r.Skipped
}

func (l *learner) unsaved() error {
	err := l.knowledge.base.Unsaved
	if err == nil && l.knowledge.guesses != nil {
		err = l.knowledge.guesses.Unsaved
	}
	if err != nil {
		return fmt.Errorf("could not keep the model of %s in the cache, so it will be learned at every start: %w", l.pair, err)
	}
	return nil
}

func (l *learner) report() Report { return l.reportOn(l.knowledge, l.knowledge.layers.inputs) }

func (l *learner) reportOn(k knowledge, changed []project.Input) Report {
	w := l.workspace
	r := Report{Pair: l.pair, Units: len(k.base.Corpus.Units), Size: k.base.Size}
	problems := slices.Concat(w.inventory.Skipped, l.inputs.Missed, k.base.Problems.All(), l.terms.problems())
	if k.guesses != nil {
		r.Size += k.guesses.Size
		problems = append(problems, k.guesses.Problems.All()...)
	}
	r.Skipped = w.notices(models.Warning, problems)
	counts := map[string]int{}
	for i, file := range k.base.Corpus.Files {
		counts[k.base.Corpus.Paths.At(i)] = file.Len()
	}
	for i, f := range l.terms.files {
		counts[f.Path()] = l.terms.counts[i]
		r.Terms += l.terms.counts[i]
	}
	for _, f := range l.inputs.Files {
		count, ok := counts[f.Path()]
		if !ok {
			count = -1
		}
		r.Files = append(r.Files, Loaded{w.home.Name(f.Path()), f.Kind, f.Tier, count, slices.Contains(changed, f)})
	}
	return r
}
