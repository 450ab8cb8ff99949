package project

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// consentName is the file, among the user's own settings, that lists what each
// project may read outside itself: a project's root, a tab and a path on each line.
const consentName = "consent.tsv"

var errOutside = errors.New("leads outside the project; to allow that, name it to `motjuste add`")

// A fence holds the files and folders that a project may read, with links resolved. The first is its root.
type fence []string

func newFence(root string) fence {
	f := fence{resolved(root)}
	if PersonalFolder() == "" {
		return f
	}
	consent, _ := os.ReadFile(filepath.Join(PersonalFolder(), consentName)) // without it there is no consent
	for line := range strings.Lines(string(consent)) {
		if project, path, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t"); project == f[0] && path != "" {
			f = append(f, path)
		}
	}
	return f
}

// check returns an error unless a path, with all its links followed, ends inside the fence.
func (f fence) check(path string) error {
	// On Windows, merely looking at another machine's path uses the network.
	remote := len(filepath.VolumeName(path)) > len("C:")
	if remote && !slices.ContainsFunc(f, func(allowed string) bool { return filepath.VolumeName(allowed) == filepath.VolumeName(path) }) {
		return errOutside
	}
	if real := resolved(path); !slices.ContainsFunc(f, func(allowed string) bool { return within(allowed, real) }) {
		return errOutside
	}
	return nil
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(resolved(dir), filepath.Base(path))
	}
	return path
}

// within reports whether path is folder or lies below it.
func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
