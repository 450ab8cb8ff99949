package project

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/git-pkgs/gitignore"

	"motjuste/models"
)

// maxEntries stops the search of a folder that is no project, such as a whole disk.
const maxEntries = 500_000

// foreignFolders hold other people's software, with its translations.
var foreignFolders = []string{"node_modules", "site-packages", "vendor", "bower_components"}

// walk returns the names of the files that may be translations or glossaries. It leaves out what git
// ignores, what the settings exclude, hidden folders and projects of their own, and follows no link to a folder.
func (v *Inventory) walk(ctx context.Context) (names []string) {
	// With no root, the matcher does not run git to look for the user's own rules.
	ignored := gitignore.New("", gitignore.MaxIgnoreFileSize(maxSettingsSize))
	addRules := func(path, folder string) {
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && v.fence.check(path) == nil {
			ignored.AddFromFile(path, folder)
		}
	}
	addRules(filepath.Join(v.Root, ".git", "info", "exclude"), "")
	leftOut := func(name string, entry fs.DirEntry) bool {
		var why string
		switch {
		case v.excludes(name):
			why = "excluded in " + SettingsName
		case ignored.MatchPath(name, entry.IsDir()):
			why = "ignored by git"
		case entry.IsDir() && slices.Contains(foreignFolders, entry.Name()):
			why = "a folder of other people's software"
		case entry.IsDir() && hasSettings(v.path(name)):
			why = "a project of its own"
		default:
			return false
		}
		v.Ignored = append(v.Ignored, models.Problem{Path: v.path(name), Message: why})
		return true
	}
	entries := 0
	_ = fs.WalkDir(os.DirFS(v.Root), ".", func(name string, entry fs.DirEntry, err error) error { // it returns only our own errors
		path := v.path(name)
		switch entries++; {
		case ctx.Err() != nil:
			return fs.SkipAll
		case entries > maxEntries:
			v.skip(v.Root, fmt.Errorf("the search stopped after %d files; open a smaller folder, or exclude some", maxEntries))
			return fs.SkipAll
		case err != nil:
			v.skip(path, err)
		case name == ".":
			v.Folders = append(v.Folders, path)
			addRules(filepath.Join(path, ".gitignore"), "")
		case entry.IsDir():
			if entry.Name()[0] == '.' || leftOut(name, entry) {
				return fs.SkipDir
			}
			v.Folders = append(v.Folders, path)
			addRules(filepath.Join(path, ".gitignore"), name)
		case entry.Name()[0] == '.' || !findable(name) || leftOut(name, entry):
		case entry.Type()&fs.ModeSymlink != 0 && v.fence.check(path) != nil:
			v.skip(path, errOutside)
		case entry.Type()&fs.ModeSymlink != 0 && within(v.fence[0], resolved(path)):
			// What it points to is found under its own name.
		default:
			names = append(names, name)
		}
		return nil
	})
	return names
}

// excludes reports whether the settings exclude a file or a folder.
func (p *Project) excludes(name string) bool {
	return slices.ContainsFunc(p.Settings.Exclude, func(glob string) bool {
		glob = strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/")
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}

// globBase returns the file that a glob is, or else the folder that it searches.
func globBase(glob string) string {
	for below := glob; !exists(below) && below != filepath.Dir(below); below = filepath.Dir(below) {
		if strings.ContainsAny(filepath.Base(below), "*?[{") {
			glob = filepath.Dir(below)
		}
	}
	return glob
}

// expand returns the files that a listing names and the project may read.
func (v *Inventory) expand(l listing) []string {
	// Only the listing's own text is a pattern: the folder that it counts from may have brackets in its name.
	from, glob := filepath.Dir(l.file), l.Path
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(glob, "~/") {
		from, glob = home, glob[len("~/"):]
	}
	allowed := func(path string) bool { return l.trusted || v.fence.check(path) == nil }
	paths := []string{Home{Root: from}.path(glob)}
	if strings.ContainsAny(glob, "*?[{") && (!allowed(paths[0]) || !exists(paths[0])) {
		base, pattern := doublestar.SplitPattern(filepath.ToSlash(glob))
		if paths[0] = (Home{Root: from}).path(base); allowed(paths[0]) {
			base = paths[0]
			v.Folders = append(v.Folders, base)
			paths, _ = doublestar.Glob(os.DirFS(base), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // the pattern is valid
			for i, name := range paths {
				paths[i] = filepath.Join(base, name)
			}
			slices.Sort(paths)
		}
	}
	if len(paths) == 0 && !l.optional {
		v.Skipped = append(v.Skipped, l.problem("%q matches no file", l.Path))
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		if !allowed(path) {
			v.Refused = append(v.Refused, l.problem("%s %v", v.Name(path), errOutside))
			return true
		}
		v.Folders = append(v.Folders, filepath.Dir(path))
		if !exists(path) && !l.optional {
			v.Refused = append(v.Refused, l.problem("%s does not exist", v.Name(path)))
		}
		return !exists(path)
	})
}
