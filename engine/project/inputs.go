package project

import (
	"cmp"
	"slices"
	"strings"

	"motjuste/engine/formats"
	"motjuste/models"
)

// Inputs are the files that one language pair learns from.
type Inputs struct {
	Pair  models.Pair
	Files []Input
	// Untranslated are the project's source texts that have no file for this pair: templates and originals.
	Untranslated []string
	// Missed are the files that the user may expect among them, with the reason why they are not.
	Missed []models.Problem
}

// An Input is a [File] as one pair reads it.
type Input struct {
	Kind      Kind
	Paths     [2]string // by side; the same but for a file pair
	Tier      models.Tier
	Languages models.Pair // to ask the file for
	Stamp     Stamp
}

// Path returns the file that the input is known by.
func (in Input) Path() string { return in.Paths[models.Target] }

// Of returns the inputs of a kind.
func (in *Inputs) Of(kind Kind) []Input {
	return slices.DeleteFunc(slices.Clone(in.Files), func(f Input) bool { return f.Kind != kind })
}

// Equal reports whether nothing has changed. Other may be nil.
func (in *Inputs) Equal(other *Inputs) bool {
	return other != nil && slices.Equal(in.Files, other.Files) && slices.Equal(in.Untranslated, other.Untranslated) && slices.Equal(in.Missed, other.Missed)
}

// Inputs returns what a pair learns from.
func (v *Inventory) Inputs(pair models.Pair) *Inputs {
	in := &Inputs{Pair: pair}
	taken := map[string]bool{}
	var sources []string
	for _, f := range v.Files {
		input, ok := v.input(f, pair)
		switch {
		case ok && !taken[string(f.Kind)+f.Path]:
			taken[string(f.Kind)+f.Path], taken[f.Original] = true, true
			in.Files = append(in.Files, input)
		case f.Original != "" && formats.Serves(f.Header.Source, pair.Source):
			sources = append(sources, f.Original)
		case formats.Ext(f.Path) == ".pot" && v.PairOf(models.Pair{Source: f.Header.Source}).Source == pair.Source:
			sources = append(sources, f.Path)
		}
	}
	slices.Sort(sources)
	in.Untranslated = slices.DeleteFunc(slices.Compact(sources), func(path string) bool { return taken[path] })

	// A project's compiled catalogs repeat its PO files, and may be older.
	is := func(ext string) func(Input) bool {
		return func(f Input) bool { return f.Tier == models.Project && formats.Ext(f.Path()) == ext }
	}
	if slices.ContainsFunc(in.Files, is(".po")) {
		listed := func(f Input) bool {
			return slices.ContainsFunc(v.Files, func(g File) bool { return g.Listed && g.Path == f.Path() })
		}
		in.Files = slices.DeleteFunc(in.Files, func(f Input) bool { return is(".mo")(f) && !listed(f) })
	}
	in.Missed = v.unused(false, in)
	return in
}

func (v *Inventory) input(f File, pair models.Pair) (Input, bool) {
	input := Input{Kind: f.Kind, Paths: f.Paths(), Tier: f.Tier, Languages: pair, Stamp: f.Stamp}
	if f.Kind != Memory || pair.Target == "" {
		return input, f.isFor(pair) && pair.Target != ""
	}
	if formats.Ext(f.Path) == ".pot" {
		return input, false
	}
	header := v.completed(f)
	if f.Listed && len(header.Targets) == 1 && !header.Holds(pair) { // a memory that the user has named serves either way round
		header.Source, header.Targets = header.Targets[0], []string{header.Source}
	}
	for _, target := range append([]string{pair.Target}, v.Settings.Variants...) {
		input.Languages.Target = target
		if formats.FitOf(target, pair.Target) == formats.OtherLanguage || !header.Holds(input.Languages) {
			continue
		}
		// Another variety fills gaps: pt must not outvote the project's pt-BR.
		own := func(have string) bool {
			return formats.FitOf(have, pair.Target) == formats.Regional || sameVariety(have, pair.Target)
		}
		if !own(header.Source) && !slices.ContainsFunc(header.Targets, own) {
			input.Tier = max(input.Tier, models.Personal)
		}
		return input, true
	}
	return input, false
}

// completed fills in the languages that a file leaves out. The project's settings speak only for its own files.
func (v *Inventory) completed(f File) formats.Header {
	h := f.Header
	if len(h.Targets) == 0 && (f.Target != "" || f.Tier == models.Project) {
		h.Targets = []string{cmp.Or(f.Target, v.Settings.Target)}
	}
	if h.Source = cmp.Or(h.Source, f.Source); h.Source == "" && len(h.Targets) == 1 {
		if h.Source = defaultSource; f.Tier == models.Project {
			h.Source = v.PairOf(models.Pair{Target: h.Targets[0]}).Source
		}
	}
	return h
}

// Unused returns the files that none of the pairs learns from, with the reason.
func (v *Inventory) Unused(pairs []models.Pair) []models.Problem {
	used := make([]*Inputs, len(pairs))
	for i, pair := range pairs {
		used[i] = v.Inputs(pair)
	}
	return v.unused(true, used...)
}

// unused leaves out, unless all are asked for, the files that the user has no reason to expect.
func (v *Inventory) unused(all bool, used ...*Inputs) (unused []models.Problem) {
	taken := map[string]bool{}
	for _, in := range used {
		for _, f := range in.Files {
			taken[f.Path()] = true
		}
	}
	own := slices.ContainsFunc(used, func(in *Inputs) bool { return in.Pair.Target == v.Settings.Target })
	for _, f := range v.Files {
		h, why, expected := v.completed(f), "for other languages", own && f.Listed && f.Tier == models.Project
		switch {
		case taken[f.Path] || formats.Ext(f.Path) == ".pot":
			continue
		case f.Kind != Memory:
		case strings.Join(h.Targets, "") == "":
			why, expected = "states no target language", f.Tier == models.Project
		case slices.ContainsFunc(used, func(in *Inputs) bool { return h.Holds(in.Pair) }):
			why = "compiled, and the project has the PO files"
		default:
			why += " (" + strings.TrimSpace(h.Source+" → "+strings.Join(h.Targets, ", ")) + ")"
		}
		if all || expected {
			unused = append(unused, models.Problem{Path: f.Path, Message: why})
		}
	}
	return unused
}

// Documents returns the project's own translations, without its memories and compiled
// catalogs. Where the pair names a language, it returns only the files in that language.
func (v *Inventory) Documents(pair models.Pair) (paths []string) {
	for _, f := range v.Files {
		if f.Kind != Memory || f.Tier != models.Project || slices.Contains([]string{".tmx", ".mo", ".pot"}, formats.Ext(f.Path)) {
			continue
		}
		h := v.completed(f)
		into := func(target string) bool { return sameVariety(target, pair.Target) }
		if (pair.Source == "" || formats.Serves(h.Source, pair.Source)) && (pair.Target == "" || slices.ContainsFunc(h.Targets, into)) {
			paths = append(paths, f.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
