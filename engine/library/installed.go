package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/dustin/go-humanize/english"

	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/engine/resource"
	"motjuste/models"
)

// ShareFolders returns where this system keeps the data of installed programs.
func ShareFolders() []string {
	if listed := os.Getenv("XDG_DATA_DIRS"); listed != "" {
		return filepath.SplitList(listed)
	}
	folders := []string{"/usr/local/share", "/usr/share", "/opt/homebrew/share", "/opt/local/share", "/Applications/LibreOffice.app/Contents/Resources"}
	if programs := os.Getenv("ProgramFiles"); programs != "" {
		return []string{filepath.Join(programs, "LibreOffice", "share")}
	}
	return append(folders, matches([]string{"/opt"}, "libreoffice*/share")...)
}

// The places of resources in a share folder, the better first.
var (
	dictionaryPlaces = []string{"trans/*-*", "edict/edict", "dictd/freedict-*.index"}
	thesaurusPlaces  = []string{"{mythes,myspell,myspell/dicts}/th*.dat", "extensions/dict-*/th*.dat", "openthesaurus*/openthesaurus.txt", "wordnet/data.*"}
)

// largeDictionary is in bytes. Smaller dictionaries complete each other, as FreeDict's two directions
// of a pair do; the large ones are editions of the same data, and a second would only slow learning.
const largeDictionary = 4 << 20

// Installed returns the dictionaries, the thesaurus and the gettext catalogs in some share folders that serve a pair.
func Installed(folders []string, pair models.Pair) []Item {
	var items []Item
	var size int64
	for _, item := range candidates(matches(folders, dictionaryPlaces...), project.Dictionary, pair) {
		if info, err := os.Stat(item.Path); err == nil && size < largeDictionary {
			items, size = append(items, item), size+info.Size()
		}
	}
	if items = append(items, catalogs(folders, pair)...); len(items) == 0 {
		return nil // synonyms are of no use without translations
	}
	thesauri := candidates(matches(folders, thesaurusPlaces...), project.Synonyms, pair)
	for i, item := range thesauri {
		// One is enough, but WordNet comes as a file for each part of speech.
		if i == 0 || strings.HasPrefix(item.Description, string(resource.WordNet)) && filepath.Dir(item.Path) == filepath.Dir(thesauri[0].Path) {
			items = append(items, item)
		}
	}
	return items
}

// matches returns each file once, under its real name: most of Debian's thesauri are links.
func matches(folders []string, patterns ...string) []string {
	var paths []string
	for _, pattern := range patterns {
		for _, folder := range folders {
			names, _ := doublestar.Glob(os.DirFS(folder), pattern) // a folder that cannot be read has none
			for _, name := range slices.Sorted(slices.Values(names)) {
				if path, err := filepath.EvalSymlinks(filepath.Join(folder, name)); err == nil && !slices.Contains(paths, path) {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

// candidates returns the files that say that they serve a pair, those made for its direction first.
func candidates(paths []string, kind project.Kind, pair models.Pair) []Item {
	var forward, backward []Item
	for _, path := range paths {
		info, err := resource.Recognize(path)
		if err != nil || info.Languages.Source == "" {
			continue
		}
		item, err := Identify(path, kind, pair)
		switch item.Public = true; {
		case err != nil:
		case formats.FitOf(info.Languages.Source, pair.Source) > formats.OtherLanguage:
			forward = append(forward, item)
		default:
			backward = append(backward, item)
		}
	}
	return append(forward, backward...)
}

// catalogNames leaves out iso_639.mo and its like: long lists of countries and languages, which mislead.
const catalogNames = "LC_MESSAGES/{[!i]*,i[!s]*}.mo"

// catalogs returns the translations of installed programs, as a glob for each folder. They are all from English.
func catalogs(folders []string, pair models.Pair) []Item {
	var items []Item
	for _, locale := range matches(folders, "{locale,locale-langpack}/*") {
		header := formats.Header{Format: "mo", Source: "en", Targets: []string{formats.Language(filepath.Base(locale))}}
		if !header.Holds(pair) || formats.FitOf(header.Targets[0], header.Source) > formats.OtherLanguage {
			continue
		}
		if count := len(matches([]string{locale}, catalogNames)); count > 0 {
			items = append(items, Item{
				Resource:    project.Resource{Kind: project.Memory, Path: filepath.Join(locale, catalogNames), Public: true},
				Description: english.Plural(count, "gettext catalog", ""),
			})
		}
	}
	return items
}
