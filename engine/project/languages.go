package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"motjuste/engine/formats"
	"motjuste/models"
)

// defaultSource is the source language that nothing states.
const defaultSource = "en"

// PairOf returns the pair of a document that states these languages. The settings fill in what it
// leaves out, and lend their spelling to what it has in common with them, so that they share a model.
func (p *Project) PairOf(stated models.Pair) models.Pair {
	s := p.Settings
	pair := models.Pair{Source: stated.Source, Target: cmp.Or(stated.Target, s.Target)}
	if sameVariety(pair.Target, s.Target) {
		pair.Target = s.Target
	}
	base, _, _ := strings.Cut(pair.Source, "-")
	switch {
	case sameVariety(pair.Source, s.Source), pair.Source == "" && s.Source != "" && !sameVariety(s.Source, pair.Target):
		pair.Source = s.Source
	case pair.Source == "":
		pair.Source = defaultSource
	case sameVariety(pair.Source, base):
		pair.Source = base
	}
	return pair
}

// sameVariety holds for de and de-DE, but not for de and de-CH.
func sameVariety(a, b string) bool { return formats.Serves(a, b) && formats.Serves(b, a) }

// ErrNoPair says that nothing in a project tells its languages.
var ErrNoPair = errors.New("found no translated files or memories, and no languages: name them in " + SettingsName + ", or with --source and --target")

// ParsePair puts the codes of a pair that the user gave, either of which may be empty, in their standard form.
func ParsePair(given models.Pair) (models.Pair, error) {
	for _, code := range []string{given.Source, given.Target} {
		if code != "" && formats.Language(code) == "" {
			return given, fmt.Errorf("%q is not a language; use a code such as de or pt-BR", code)
		}
	}
	return models.Pair{Source: formats.Language(given.Source), Target: formats.Language(given.Target)}, nil
}

// Choose completes a pair that the user gave in part or not at all: from the settings, else from the only one that fits.
func (v *Inventory) Choose(given models.Pair) (models.Pair, error) {
	want, err := ParsePair(given)
	if err != nil {
		return want, err
	}
	want = models.Pair{Source: cmp.Or(want.Source, v.Settings.Source), Target: cmp.Or(want.Target, v.Settings.Target)}
	if want.Source != "" && want.Target != "" {
		return v.PairOf(want), nil
	}
	fitting := slices.DeleteFunc(v.Pairs(), func(pair models.Pair) bool {
		return want.Source != "" && !formats.Serves(pair.Source, want.Source) || want.Target != "" && !sameVariety(pair.Target, want.Target)
	})
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) == 0 && want.Target != "":
		return v.PairOf(want), nil
	case len(fitting) == 0:
		return want, ErrNoPair
	}
	names := make([]string, len(fitting))
	for i, pair := range fitting {
		names[i] = pair.String()
	}
	return want, fmt.Errorf("this project has several language pairs (%s): name one with --source and --target, or in %s", strings.Join(names, ", "), SettingsName)
}

// Pairs returns the language pairs of the project's own files, in order.
func (v *Inventory) Pairs() []models.Pair {
	seen := map[models.Pair]bool{}
	for _, f := range v.Files {
		for _, target := range f.Header.Targets {
			if f.Tier == models.Project && target != f.Header.Source {
				seen[v.PairOf(models.Pair{Source: f.Header.Source, Target: target})] = true
			}
		}
	}
	var pairs []models.Pair
	for _, pair := range slices.SortedFunc(maps.Keys(seen), func(a, b models.Pair) int { return cmp.Compare(a.String(), b.String()) }) {
		same := func(other models.Pair) bool {
			return other.Source == pair.Source && sameVariety(other.Target, pair.Target)
		}
		if pair.Source != pair.Target && !slices.ContainsFunc(pairs, same) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}
