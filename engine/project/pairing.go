package project

import (
	"slices"

	"motjuste/engine/formats"
	"motjuste/models"
)

// Original returns the pairing in which a file is the translation. Its original may be on disk, or only open.
func (p *Project) Original(path string, isOpen func(path string) bool) (formats.Pairing, bool) {
	if p.excludes(p.Name(path)) {
		return formats.Pairing{}, false
	}
	return p.pairing(path, func(original string) bool { return isOpen(original) || p.readable(original) })
}

// pairing applies the conventions to absolute paths.
func (p *Project) pairing(path string, exists func(path string) bool) (formats.Pairing, bool) {
	conventions := formats.Conventions{
		Target:   p.Settings.Target,
		Source:   p.Settings.Source,
		Patterns: p.Settings.Pairs,
		Exists:   func(name string) bool { return exists(p.path(name)) },
	}
	pairing, ok := conventions.Original(p.Name(path))
	if ok {
		pairing.Paths = [2]string{p.path(pairing.Paths[models.Source]), path}
		pairing.Languages = p.PairOf(pairing.Languages)
	}
	return pairing, ok
}

func (p *Project) readable(path string) bool {
	if p.fence.check(path) != nil {
		return false
	}
	_, err := StampOf(path)
	return err == nil
}

// Translations returns the pairings in which a file is the original.
func (v *Inventory) Translations(path string) (pairings []formats.Pairing) {
	for _, f := range v.Files {
		if f.Original == path {
			pair := v.PairOf(models.Pair{Source: f.Header.Source, Target: f.Header.Targets[0]})
			pairings = append(pairings, formats.Pairing{Paths: f.Paths(), Languages: pair})
		}
	}
	return pairings
}

// Alone returns the pairing of an original that has no translation yet. That takes settings that
// name the languages, and a file that nothing marks as something else: most JSON is no catalog.
func (v *Inventory) Alone(path string) (formats.Pairing, bool) {
	name, pair := v.Name(path), v.PairOf(models.Pair{})
	marked := formats.LanguageInPath(name)
	switch {
	case pair.Target == "", v.excludes(name):
	case marked == "" && formats.Ext(path) == ".json":
	case marked != "" && formats.FitOf(marked, pair.Source) == formats.OtherLanguage:
	case slices.ContainsFunc(v.Files, func(f File) bool { return f.Path == path }):
	default:
		return formats.Pairing{Paths: [2]string{models.Source: path}, Languages: pair}, true
	}
	return formats.Pairing{}, false
}
