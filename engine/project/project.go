// Package project finds out what there is to learn from: it reads a project's settings
// and the user's own, and discovers the translated files, memories and glossaries.
//
// A project may be a stranger's repository. Nothing that it names or links to is read
// unless it lies inside the project, or the user has consented to that path.
package project

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"motjuste/engine/formats"
	"motjuste/models"
)

// SettingsName is the name of the settings file, in a project's root and in [PersonalFolder].
const SettingsName = "motjuste.toml"

// A Home is where a project is.
type Home struct {
	Root string
	// Lone is the only file of a project that is no folder. Its neighbours,
	// as in a downloads folder, may be other clients' texts.
	Lone string
}

// Absolute returns a path in the one spelling that the engine knows it by.
func Absolute(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if volume := filepath.VolumeName(path); len(volume) == len("c:") { // editors disagree on a drive letter's case
		return strings.ToUpper(volume) + path[len(volume):]
	}
	return path
}

// HomeOf returns the project of a file, given the folders that the user has opened: the nearest
// folder with settings in the same repository, else the opened folder, else the repository.
func HomeOf(path string, opened []string) Home {
	fallback := ""
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if hasSettings(dir) {
			return Home{Root: dir}
		}
		if fallback == "" && slices.Contains(opened, dir) {
			fallback = dir
		}
		if isRepository(dir) {
			for _, folder := range opened { // a submodule is part of the folder that holds it
				if fallback == "" && within(folder, dir) {
					return FolderHome(folder)
				}
			}
			return Home{Root: cmp.Or(fallback, dir)}
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if fallback == "" {
		return Home{Root: filepath.Dir(path), Lone: path}
	}
	return Home{Root: fallback}
}

// FolderHome returns the project that an opened folder is, or is part of.
func FolderHome(folder string) Home {
	return HomeOf(filepath.Join(folder, SettingsName), []string{folder})
}

func hasSettings(dir string) bool {
	return exists(filepath.Join(dir, SettingsName)) && dir != PersonalFolder() || exists(filepath.Join(dir, omegaTName))
}

// isRepository is false for the user's home, where a repository keeps their configuration and not one client's work.
func isRepository(dir string) bool {
	home, _ := os.UserHomeDir()
	return dir != home && exists(filepath.Join(dir, ".git"))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// PersonalFolder returns the folder of the user's own settings, or "" if the system names none.
func PersonalFolder() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "motjuste")
}

// A Project is a home with its settings. It is immutable.
type Project struct {
	Home
	// Settings are the project's, with the user's own checks and variants where it has none.
	Settings *Settings
	// Problems are the mistakes in the settings. The rest of them still holds.
	Problems []models.Problem

	own      *settingsFile // the last one that could be read
	listings []listing
	fence    fence
	omegaT   bool
}

// Options say how a project is loaded.
type Options struct {
	Languages  models.Pair // stand in for those that the settings do not name
	Impersonal bool        // leaves out the user's own settings and consent
}

// Load reads a project's settings.
// While the settings file cannot be read at all, those of the previous load hold, if there was one.
func Load(home Home, options Options, previous *Project) *Project {
	p := &Project{Home: home, fence: newFence(home.Root), own: new(settingsFile)}
	if options.Impersonal {
		p.fence = p.fence[:1]
	}
	if path := home.SettingsPath(); home.Lone == "" && p.mayRead(path) {
		file := readSettings(path)
		if p.own = file; file.broken && previous != nil {
			p.own = &settingsFile{Settings: previous.own.Settings, path: path, keys: previous.own.keys}
			p.Problems = append(p.Problems, file.problems...)
		}
	}
	p.listings = p.own.listings(models.Project)
	p.Problems = append(p.Problems, p.own.problems...)
	settings := p.own.Settings
	p.Settings = &settings
	p.loadOmegaT()
	if !options.Impersonal {
		p.loadPersonal()
	}
	settings.Source = cmp.Or(settings.Source, formats.Language(options.Languages.Source))
	settings.Target = cmp.Or(settings.Target, formats.Language(options.Languages.Target))
	return p
}

// mayRead reports whether one of the project's own files exists and is not a link out of it.
func (p *Project) mayRead(path string) bool {
	if !exists(path) {
		return false
	}
	if err := p.fence.check(path); err != nil {
		p.Problems = append(p.Problems, problemOf(path, err))
		return false
	}
	return true
}

func (p *Project) loadPersonal() {
	if PersonalFolder() == "" {
		return
	}
	personal := readSettings(filepath.Join(PersonalFolder(), SettingsName))
	p.listings = append(p.listings, personal.listings(models.Personal)...)
	p.Problems = append(p.Problems, personal.problems...)
	s := p.Settings
	if s.Variants == nil {
		s.Variants = personal.Variants
	}
	s.Exclude = slices.Concat(s.Exclude, personal.Exclude)
	if personal.Checks != nil {
		maps.Copy(personal.Checks, s.Checks)
		s.Checks = personal.Checks
	}
}

// Name returns a path as it is shown: relative to the root and with slashes, if it lies inside.
func (h Home) Name(path string) string {
	if relative, err := filepath.Rel(h.Root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

// path undoes [Home.Name].
func (h Home) path(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(h.Root, name)
}

// Within reports whether the project is a folder or lies below it.
func (h Home) Within(folder string) bool { return within(folder, h.Root) }

// SettingsPath returns where the project's settings file is, or would be.
func (h Home) SettingsPath() string { return filepath.Join(h.Root, SettingsName) }
