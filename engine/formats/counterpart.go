package formats

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"motjuste/models"
)

// A Pairing is a translation and its original, in two files.
type Pairing struct {
	Paths     [2]string // by Side
	Languages models.Pair
}

// Conventions find the original of a translated file.
type Conventions struct {
	// Source is the originals' language. English is the default.
	Source string
	// Target is the language of a translation whose pattern has no {lang}. By default its path tells.
	Target string
	// Patterns are tried before the usual conventions.
	Patterns []Pattern
	// Exists reports whether there is a file at a path.
	Exists func(path string) bool
}

// A Pattern pairs files by their paths. {lang} stands for a language code, and {path} for
// any text, folders too: "docs/{path}.md" and "translations/{lang}/{path}.md".
type Pattern struct {
	Source string `toml:"source"`
	Target string `toml:"target"`
}

// Original returns the pairing in which a file is the translation. Paths are relative to the
// project, with forward slashes. A file is a translation only if its original exists.
func (c Conventions) Original(path string) (Pairing, bool) {
	if !IsMonolingual(path) {
		return Pairing{}, false
	}
	source := cmp.Or(Language(c.Source), "en")
	first := func(target string, originals []string) (Pairing, bool) {
		for _, original := range originals {
			if target != "" && target != source && original != path && c.Exists(original) {
				return Pairing{[2]string{original, path}, models.Pair{Source: source, Target: target}}, true
			}
		}
		return Pairing{}, false
	}
	for _, pattern := range c.Patterns {
		target, originals := pattern.match(path, spellings(source))
		if pairing, ok := first(cmp.Or(target, Language(c.Target), LanguageInPath(path)), originals); ok {
			return pairing, true
		}
	}
	for _, mark := range languageMarks(path) {
		if FitOf(mark.tag, source) >= General { // README.en.md is no translation of README.md
			continue
		}
		if pairing, ok := first(mark.tag, mark.originals(path, spellings(source))); ok {
			return pairing, true
		}
	}
	return Pairing{}, false
}

// match returns the language of a translation's path, and the paths that its original may have.
func (p Pattern) match(path string, sources []string) (target string, originals []string) {
	expression := strings.NewReplacer(`\{lang\}`, `(?P<lang>[\w@-]+)`, `\{path\}`, `(?P<path>.+)`).Replace(regexp.QuoteMeta(p.Target))
	pattern, err := regexp.Compile("^" + expression + "$")
	if err != nil || !pattern.MatchString(path) {
		return "", nil
	}
	part := func(name string) string {
		return string(pattern.ExpandString(nil, "$"+name, path, pattern.FindStringSubmatchIndex(path)))
	}
	for _, source := range sources {
		originals = append(originals, strings.NewReplacer("{lang}", source, "{path}", part("path")).Replace(p.Source))
	}
	if strings.Contains(p.Target, "{lang}") && Language(part("lang")) == "" {
		return "", nil
	}
	return Language(part("lang")), originals
}

// spellings returns the ways that paths write a language.
func spellings(tag string) []string {
	base, _ := language.Make(tag).Base()
	regional := base.String() + "-" + homeRegion(language.Make(tag)).String()
	var all []string
	for _, code := range []string{tag, base.String(), regional, base.ISO3()} {
		underscored := strings.ReplaceAll(code, "-", "_")
		for _, s := range []string{code, underscored, strings.ToLower(code), strings.ToLower(underscored), strings.ToUpper(code)} {
			if !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}

// A languageMark is a language code in a path: a folder, a file's name, or the end of one.
type languageMark struct {
	models.Span
	tag string
}

var codeAtEnd = regexp.MustCompile(`^[A-Za-z]{2,3}(?:[-_][A-Za-z]{4})?(?:[-_](?:[A-Za-z]{2}|\d{3}))?(?:@[a-z]+)?$`)

// languageMarks returns the language codes in a path, the nearest to its end first.
func languageMarks(path string) []languageMark {
	var marks []languageMark
	end := len(path) - len(filepath.Ext(path))
	for isName := true; end > 0; isName = false {
		start := strings.LastIndexByte(path[:end], '/') + 1
		end -= len(path[start:end]) - len(strings.TrimSuffix(path[start:end], ".lproj"))
		for at := start; at < end; at++ {
			if at > start && (!isName || !strings.ContainsRune("._-", rune(path[at-1]))) || !codeAtEnd.MatchString(path[at:end]) {
				continue
			}
			if tag := Language(path[at:end]); isCommonLanguage(tag, path[at:end]) {
				marks = append(marks, languageMark{span(at, end), tag})
			}
		}
		end = start - 1
	}
	return marks
}

// isCommonLanguage tells codes from short words. Nearly any three letters are some language's
// code, doc and src among them, so these count only for languages that software is translated into.
func isCommonLanguage(tag, code string) bool {
	if tag == "" {
		return false
	}
	base, _ := language.Make(tag).Base()
	return display.Self.Name(base) != "" && (strings.HasPrefix(strings.ToLower(code), base.String()) || len(code) == 2 || slices.Contains(subtitleCodes, strings.ToLower(code)))
}

var (
	// subtitleCodes are the three-letter codes that files are commonly named by.
	subtitleCodes = strings.Fields("eng ger deu fre fra spa ita jpn chi zho rus kor dut nld swe tur ukr")
	// These codes are likelier to be a word, as in how-to.md and user-id.md, or jargon, as in api/ml/.
	wordCodes   = strings.Fields("am as be he hi id in is it my no or so to")
	jargonCodes = strings.Fields("lb mk ml ms os ps rm sh")
)

// originals returns the paths that the original may have: with the source's code in place of the mark, or with none.
func (m languageMark) originals(path string, sources []string) []string {
	before, after := path[:m.Start], path[m.End:]
	var originals []string
	for _, source := range sources {
		originals = append(originals, before+source+after)
	}
	switch rest, isFolder := strings.CutPrefix(after, "/"); {
	case m.doubtful(path):
	case isFolder:
		originals = append(originals, before+rest)
		for _, folder := range []string{"i18n/", "l10n/", "locales/", "translations/"} {
			if outside, ok := strings.CutSuffix(before, folder); ok {
				docs := strings.Replace(rest, "docusaurus-plugin-content-docs/current/", "docs/", 1)
				originals = append(originals, outside+docs, outside+"docs/"+rest)
			}
		}
	case before != "" && !strings.HasSuffix(before, "/"):
		originals = append(originals, before[:len(before)-1]+after)
	}
	return originals
}

// doubtful reports whether a code in the path of a monolingual file is likelier to be something else.
// It then counts only beside a file that has the source's code in its place.
func (m languageMark) doubtful(path string) bool {
	code := strings.ToLower(m.In(path))
	name := path[strings.LastIndexByte(path[:m.Start], '/')+1 : m.Start]
	switch {
	case !IsMonolingual(path) || strings.HasSuffix(name, "."):
		return false
	case name == "":
		return slices.Contains(jargonCodes, code)
	}
	return name != strings.ToUpper(name) && (slices.Contains(wordCodes, code) || slices.Contains(jargonCodes, code))
}

// LanguageInPath returns the language that a file is named for, as in de.po, app_de.ts or de/LC_MESSAGES/app.po.
func LanguageInPath(path string) string {
	// Folders further up, such as a user's home, say nothing of the file.
	const nearFolders = 2
	path = uncompressed(filepath.ToSlash(path))
	if marks := languageMarks(path); len(marks) > 0 && !marks[0].doubtful(path) && Ext(path) != ".pot" && strings.Count(path[marks[0].End:], "/") <= nearFolders {
		return marks[0].tag
	}
	return ""
}
