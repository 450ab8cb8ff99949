package glossary

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"motjuste/engine/formats"
	"motjuste/models"
)

const (
	// longestTerm is in bytes. A longer text is a definition in the wrong column.
	longestTerm = 500
	// mostProblems keeps a file that is no glossary from flooding the log.
	mostProblems = 20
)

var (
	tableExtensions = []string{".csv", ".tsv", ".tab", ".utf8", ".xlsx", ".xlsm"}
	glossaryName    = regexp.MustCompile(`(?i)glos+[aá]|terminolog|termbase|(?:^|[^a-z])terms(?:[^a-z]|$)|глоссарий|用語集|术语|용어집`)
)

// IsGlossary reports whether a file of a project, named relative to its root, is a glossary by its name:
// any TBX file, a table that is called one or lies in such a folder, and the text files of OmegaT's folder.
func IsGlossary(name string) bool {
	name = filepath.ToSlash(name)
	folder, file := path.Base(path.Dir(name)), path.Base(name)
	switch ext := formats.Ext(name); {
	case strings.HasPrefix(file, "~$"): // Excel's lock
		return false
	case ext == ".txt":
		return folder == "glossary" || strings.EqualFold(file, "glossary.txt")
	case slices.Contains(tableExtensions, ext):
		return glossaryName.MatchString(file) || glossaryName.MatchString(folder)
	default:
		return ext == ".tbx"
	}
}

// Read returns the entries of a glossary that are about a language pair, and what it had to skip.
// The file is TBX, an Excel workbook, or a table in text, which includes OmegaT's format.
func Read(path string, pair models.Pair) ([]Entry, []models.Problem) {
	r := &reader{path: path, pair: models.Pair{Source: formats.Language(pair.Source), Target: formats.Language(pair.Target)}}
	switch ext := formats.Ext(path); ext {
	case ".xlsx", ".xlsm":
		r.workbook()
	case ".xls", ".ods", ".sdltb":
		r.report(0, "%s files are not supported; save the glossary as XLSX, CSV or TBX", ext)
	default:
		content, err := formats.ReadFile(path)
		switch {
		case err != nil:
			r.report(0, "%v", err)
		case ext == ".tbx" || ext == ".xml":
			r.tbx(content)
		default:
			r.delimited(content)
		}
	}
	return r.entries, r.problems
}

// A reader gathers the entries and problems of one file.
type reader struct {
	path     string
	pair     models.Pair
	entries  []Entry
	problems []models.Problem
}

func (r *reader) report(line int, format string, args ...any) {
	if len(r.problems) > mostProblems {
		return
	}
	message := fmt.Sprintf(format, args...)
	if len(r.problems) == mostProblems {
		message = "further problems in this file are not listed"
	}
	r.problems = append(r.problems, models.Problem{Path: r.path, Line: line, Message: message})
}

// unmarked is the status of a term whose glossary states none, until [reader.add] settles it.
const unmarked = Forbidden + 1

// qualifier matches a remark after a term, as in "open (verb)".
var qualifier = regexp.MustCompile(`^(.*[^\s(（])\s*[(（]([^()（）]+)[)）]$`)

// add tidies an entry and keeps it, unless it is unreadable.
func (r *reader) add(entry Entry, notes []string) {
	for side, terms := range entry.Terms {
		rest := Preferred
		if slices.ContainsFunc(terms, func(t Term) bool { return t.Status == Preferred }) {
			rest = Admitted
		}
		entry.Terms[side] = nil
		for _, term := range terms {
			if !utf8.ValidString(term.Text) {
				r.report(entry.Line, "the entry is not UTF-8; save the file as UTF-8")
				return
			}
			if term.Text = tidy(term.Text); len(term.Text) > longestTerm {
				r.report(entry.Line, "%.20q… is too long for a term", term.Text)
				return
			}
			if strings.HasSuffix(term.Text, ")") || strings.HasSuffix(term.Text, "）") {
				if parts := qualifier.FindStringSubmatch(term.Text); parts != nil {
					term.Text, notes = parts[1], append(notes, term.Text)
				}
			}
			if term.Status == unmarked {
				term.Status = rest
			}
			if term.Text != "" {
				entry.Terms[side] = append(entry.Terms[side], term)
			}
		}
	}
	if len(entry.Terms[models.Source])+len(entry.Terms[models.Target]) == 0 {
		return
	}
	var kept []string
	for _, note := range notes {
		if note = tidy(strings.ToValidUTF8(note, "\uFFFD")); note != "" && (len(kept) == 0 || note != kept[len(kept)-1]) {
			kept = append(kept, note)
		}
	}
	entry.Note, entry.Path = strings.Join(kept, " · "), r.path
	r.entries = append(r.entries, entry)
}

// tidy composes accents, drops stray control characters and evens out white space.
func tidy(s string) string {
	s = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' {
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

var (
	forbiddenStatus = regexp.MustCompile(`(?i)forbid|deprecat|supersed|obsolet|prohibit|banned|reject|avoid|blacklist|(?:not|n.t) ?(?:use|recommend|allow)|verboten|interdit`)
	admittedStatus  = regexp.MustCompile(`(?i)admit|allow|accept|not approved|unapproved|synonym|draft|proposed|erlaubt|zulässig`)
	preferredStatus = regexp.MustCompile(`(?i)prefer|approved|standardi[sz]ed|bevorzugt`)
	keepMark        = regexp.MustCompile(`(?i)^\W*(?:dnt\b|do[ -]?n(?:ot|.t)[ -]translate|(?:un|non-?|not )translatable|nicht übersetzen|ne pas traduire)`)
)

// parseStatus reads TBX's administrative statuses, and the words that people type in their place.
func parseStatus(s string) Status {
	switch {
	case s == "":
	case forbiddenStatus.MatchString(s):
		return Forbidden
	case admittedStatus.MatchString(s):
		return Admitted
	case preferredStatus.MatchString(s):
		return Preferred
	}
	return unmarked
}

func isYes(s string) bool {
	return slices.Contains([]string{"yes", "y", "x", "true", "1", "ja", "oui", "wahr", "✓"}, strings.ToLower(strings.TrimSpace(s)))
}

func isNo(s string) bool {
	return slices.Contains([]string{"no", "n", "false", "0", "nein", "non", "falsch"}, strings.ToLower(strings.TrimSpace(s)))
}

// bySide returns, for each side, the places of the language tags that suit it best.
// A source's region matters little; a target's must not be another one.
func (r *reader) bySide(tags []string) (places [2][]int) {
	best := [2]formats.Fit{formats.OtherRegion, formats.Regional}
	for i, tag := range tags {
		fits := [2]formats.Fit{formats.FitOf(tag, r.pair.Source), formats.FitOf(tag, r.pair.Target)}
		side := models.Source
		if fits[models.Target] > fits[models.Source] {
			side = models.Target
		}
		if fits[side] > best[side] {
			best[side], places[side] = fits[side], nil
		}
		if fits[side] == best[side] {
			places[side] = append(places[side], i)
		}
	}
	return places
}
