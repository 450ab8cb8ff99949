package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"motjuste/engine/check"
	"motjuste/engine/formats"
	"motjuste/models"
)

// Settings are the keys of motjuste.toml, as docs/settings.md describes them.
type Settings struct {
	Source   string   `toml:"source"`
	Target   string   `toml:"target"`
	Variants []string `toml:"variants"` // other regions' varieties of the target to learn from

	Memories     []string `toml:"memories"`
	Glossaries   []string `toml:"glossaries"`
	Dictionaries []string `toml:"dictionaries"`
	Synonyms     []string `toml:"synonyms"`
	Vectors      []string `toml:"vectors"`
	Corpora      struct {
		Source []string `toml:"source"`
		Target []string `toml:"target"`
	} `toml:"corpora"`
	Resources []Resource `toml:"resources"`

	Exclude []string                        `toml:"exclude"`
	Pairs   []formats.Pattern               `toml:"pairs"`
	Checks  map[models.Code]models.Severity `toml:"checks"`
}

// Languages returns the pair as far as the settings name it.
func (s *Settings) Languages() models.Pair { return models.Pair{Source: s.Source, Target: s.Target} }

// A Resource is a path or a glob to learn from.
type Resource struct {
	Kind   Kind   `toml:"kind"`
	Path   string `toml:"path"`
	Source string `toml:"source,omitempty"` // with Target, the pair that it is for; empty for any
	Target string `toml:"target,omitempty"`
	Public bool   `toml:"public,omitempty"`
}

// Kind says what a resource holds.
type Kind string

// The kinds.
const (
	Memory       Kind = "memory"
	Glossary     Kind = "glossary"
	Dictionary   Kind = "dictionary"
	Synonyms     Kind = "synonyms"
	Vectors      Kind = "vectors"
	SourceCorpus Kind = "source-corpus"
	TargetCorpus Kind = "target-corpus"
)

// Kinds lists the kinds.
var Kinds = []Kind{Memory, Glossary, Dictionary, Synonyms, Vectors, SourceCorpus, TargetCorpus}

// isFor reports whether the resource is meant for a pair. What is in one language needs only that one to fit.
func (r Resource) isFor(pair models.Pair) bool {
	source := r.Source == "" || formats.FitOf(r.Source, pair.Source) >= formats.OtherRegion
	target := r.Target == "" || formats.FitOf(r.Target, pair.Target) >= formats.Regional
	switch r.Kind {
	case Synonyms, Vectors, SourceCorpus:
		return source
	case TargetCorpus:
		return target
	}
	return source && target
}

// A listing is a resource together with the place that names it.
type listing struct {
	Resource
	tier     models.Tier
	file     string
	line     int
	key      string
	trusted  bool // it is from the user's own settings, and may lie anywhere
	optional bool // it need not match any file
}

func (l listing) problem(format string, args ...any) models.Problem {
	return models.Problem{Path: l.file, Line: l.line, Message: l.key + ": " + fmt.Sprintf(format, args...)}
}

var severities = []models.Severity{models.Error, models.Warning, models.Info, models.Hint, models.Off}

// validate puts language codes in their standard form, and reports and drops the values that make no sense.
func (f *settingsFile) validate() {
	f.language("source", 0, &f.Source)
	f.language("target", 0, &f.Target)
	for i := range f.Variants {
		f.language("variants", 0, &f.Variants[i])
	}
	f.Exclude = slices.DeleteFunc(f.Exclude, func(glob string) bool { return !f.glob("exclude", 0, glob) })
	for i, p := range f.Pairs {
		if p.Source == "" || p.Target == "" || strings.Contains(p.Source, "{path}") != strings.Contains(p.Target, "{path}") {
			f.problem("pairs", i, `needs a source and a target, such as "docs/{path}.md" and "{lang}/{path}.md"`)
		}
	}
	for _, code := range slices.Sorted(maps.Keys(f.Checks)) {
		key := "checks." + string(code)
		if !oneOf(f, key, 0, code, check.Codes) || !oneOf(f, key, 0, f.Checks[code], severities) {
			delete(f.Checks, code)
		}
	}
}

// listings returns every resource that the file names.
func (f *settingsFile) listings(tier models.Tier) []listing {
	var all []listing
	add := func(key string, nth int, r Resource) {
		l := listing{Resource: r, tier: tier, file: f.path, line: f.line(key, nth), key: key, trusted: tier == models.Personal}
		if r.Public {
			l.tier = models.Public
		}
		if f.glob(key, nth, r.Path) {
			all = append(all, l)
		}
	}
	list := func(key string, kind Kind, globs []string) {
		for _, glob := range globs {
			r := Resource{Kind: kind, Path: glob, Source: f.Source, Target: f.Target}
			if kind == Memory { // it states its own languages
				r.Source, r.Target = "", ""
			}
			add(key, 0, r)
		}
	}
	list("memories", Memory, f.Memories)
	list("glossaries", Glossary, f.Glossaries)
	list("dictionaries", Dictionary, f.Dictionaries)
	list("synonyms", Synonyms, f.Synonyms)
	list("vectors", Vectors, f.Vectors)
	list("corpora.source", SourceCorpus, f.Corpora.Source)
	list("corpora.target", TargetCorpus, f.Corpora.Target)
	for i, r := range f.Resources {
		if oneOf(f, "resources", i, r.Kind, Kinds) && f.language("resources", i, &r.Source) && f.language("resources", i, &r.Target) {
			add("resources", i, r)
		}
	}
	return all
}

func (f *settingsFile) language(key string, nth int, code *string) bool {
	given := *code
	if *code = formats.Language(given); *code == "" && given != "" {
		f.problem(key, nth, "%q is not a language; use a code such as de or pt-BR", given)
		return false
	}
	return true
}

// maxBranches bounds a glob's ** and {a,b}, each of which multiplies the work of matching it.
const maxBranches = 4

func (f *settingsFile) glob(key string, nth int, glob string) bool {
	switch {
	case glob == "" || !doublestar.ValidatePathPattern(glob):
		f.problem(key, nth, "%q is not a path or a glob", glob)
	case strings.Count(glob, "**")+strings.Count(glob, "{") > maxBranches:
		f.problem(key, nth, "%q has more than %d of ** and {…}", glob, maxBranches)
	default:
		return true
	}
	return false
}

func oneOf[T ~string](f *settingsFile, key string, nth int, value T, allowed []T) bool {
	if !slices.Contains(allowed, value) {
		f.problem(key, nth, "%q is not one of %s", value, strings.ReplaceAll(strings.Trim(fmt.Sprint(allowed), "[]"), " ", ", "))
		return false
	}
	return true
}
