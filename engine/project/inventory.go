package project

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"motjuste/engine/formats"
	"motjuste/engine/glossary"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// An Inventory is what a project held at one moment, in all its languages. It is immutable.
type Inventory struct {
	*Project
	Files   []File           // those that the settings name, then the others by path
	Folders []string         // where a change may matter
	Refused []models.Problem // paths in the settings that cannot be used
	Skipped []models.Problem // files that could not be read
	Ignored []models.Problem // files and folders that were left out on purpose
}

// A File is something to learn from.
type File struct {
	Resource // Path is absolute, and for a file pair it is the translation's
	Tier     models.Tier
	Listed   bool           // the settings name it
	Original string         // of a file pair
	Header   formats.Header // of a memory or a translated file
	Stamp    Stamp
}

// Paths returns the files that hold the sources and the targets.
func (f File) Paths() [2]string { return [2]string{cmp.Or(f.Original, f.Path), f.Path} }

// A Stamp changes whenever a file does.
type Stamp struct{ Size, Time int64 }

// StampOf returns one stamp for a document's files. An empty path is no file.
func StampOf(paths ...string) (stamp Stamp, err error) {
	for _, path := range slices.Compact(slices.Clone(paths)) {
		if path == "" {
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return Stamp{}, err
		}
		if info.IsDir() {
			return Stamp{}, errors.New("is a folder; name its files with a glob, such as tm/*.tmx")
		}
		if !info.Mode().IsRegular() {
			return Stamp{}, errors.New("not a regular file")
		}
		stamp = Stamp{stamp.Size + info.Size(), 31*stamp.Time + info.ModTime().UnixNano()}
	}
	return stamp, nil
}

// findable reports whether a file of this name may be found as a translation, an original or a glossary.
func findable(name string) bool {
	return formats.IsBilingual(name) || formats.IsMonolingual(name) || glossary.IsGlossary(name)
}

// Configures reports whether a file of this name decides what a project is made of.
func Configures(path string) bool {
	return slices.Contains([]string{SettingsName, omegaTName, consentName, ".gitignore"}, filepath.Base(path))
}

// Concerns reports whether a change to a file may change the inventory.
func (v *Inventory) Concerns(path string) bool {
	return findable(v.Name(path)) && (v.Lone == "" || formats.Ext(path) == formats.Ext(v.Lone)) ||
		slices.ContainsFunc(v.listings, func(l listing) bool {
			return doublestar.MatchUnvalidated(filepath.Base(l.Path), filepath.Base(path)) || filepath.Base(l.Path) == filepath.Base(path)
		})
}

// Scan lists the project's files. It reads only the heads of those that are new since the previous scan, which may be nil.
func (p *Project) Scan(ctx context.Context, previous *Inventory) *Inventory {
	v := &Inventory{Project: p}
	seen := map[Resource]bool{}
	listed := map[string]bool{}
	for _, l := range p.listings {
		for _, l.Path = range v.expand(l) {
			if key := (Resource{Kind: l.Kind, Path: l.Path, Source: l.Source, Target: l.Target}); !seen[key] {
				seen[key], listed[l.Path] = true, true
				v.Files = append(v.Files, File{Resource: l.Resource, Tier: l.tier, Listed: true})
			}
		}
	}
	names := []string{p.Name(p.Lone)}
	switch {
	case p.omegaT:
		names = nil
	case p.Lone == "":
		names = v.walk(ctx)
	case !exists(p.Lone):
		names = nil
	}
	found := make(map[string]bool, len(names))
	for _, name := range names {
		found[p.path(name)] = true
	}
	for _, name := range names {
		f := File{Resource: Resource{Kind: Memory, Path: p.path(name)}}
		switch {
		case listed[f.Path]:
			continue
		case glossary.IsGlossary(name):
			f.Kind, f.Target = Glossary, formats.LanguageInPath(name)
		case formats.IsMonolingual(name):
			pairing, ok := p.pairing(f.Path, func(path string) bool { return found[path] || p.Lone != "" && p.readable(path) })
			if !ok {
				continue
			}
			f.Original = pairing.Paths[models.Source]
			f.Header = formats.Header{Source: pairing.Languages.Source, Targets: []string{pairing.Languages.Target}}
		}
		v.Files = append(v.Files, f)
	}
	v.examine(ctx, previous)
	if len(v.Folders) > maxFolders {
		v.Folders = nil
		for _, f := range v.Files {
			v.Folders = append(v.Folders, filepath.Dir(f.Path), filepath.Dir(filepath.Dir(f.Path)), filepath.Dir(f.Paths()[models.Source]))
		}
	}
	v.Folders = slices.Compact(slices.Sorted(slices.Values(append(v.Folders, p.Root))))
	return v
}

// maxFolders is how many are all worth watching. Systems limit that, so in a larger tree only those near a known file are.
const maxFolders = 2000

// examine stamps the files and reads their languages, dropping those that cannot be read.
func (v *Inventory) examine(ctx context.Context, previous *Inventory) {
	known := map[string]*File{}
	if previous != nil {
		for i, f := range previous.Files {
			if f.Kind == Memory {
				known[f.Path] = &previous.Files[i]
			}
		}
	}
	failures := make([]error, len(v.Files))
	_ = parallel.Chunks(ctx, len(v.Files), 32, func(_, from, to int) { // a cancelled scan is not used
		for i := from; i < to; i++ {
			f := &v.Files[i]
			if f.Stamp, failures[i] = StampOf(f.Original, f.Path); failures[i] != nil || f.Kind != Memory || f.Original != "" {
				continue
			}
			if old := known[f.Path]; old != nil && old.Stamp == f.Stamp {
				f.Header = old.Header
			} else {
				f.Header, failures[i] = formats.Sniff(f.Path)
			}
		}
	})
	readable := v.Files[:0]
	for i, f := range v.Files {
		switch err := failures[i]; {
		case err == nil:
			readable = append(readable, f)
		case f.Listed || formats.Ext(f.Path) != ".ts" || !errors.Is(err, formats.ErrUnknownFormat): // TypeScript is no news
			v.skip(f.Path, err)
		}
	}
	v.Files = readable
}

func (v *Inventory) skip(path string, err error) { v.Skipped = append(v.Skipped, problemOf(path, err)) }
