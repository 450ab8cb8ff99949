package glossary

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"motjuste/engine/formats"
	"motjuste/models"
)

// A row is one of a table that is not empty.
type row struct {
	line  int
	cells []string
}

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// at returns the cells of some columns that are not empty.
func (r row) at(columns []int) (cells []string) {
	for _, column := range columns {
		if column < len(r.cells) {
			if cell := strings.TrimSpace(r.cells[column]); cell != "" {
				cells = append(cells, unguard(cell))
			}
		}
	}
	return cells
}

// unguard removes the apostrophe that keeps a spreadsheet from taking a cell for a formula.
func unguard(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.ContainsRune("=+-@", rune(cell[1])) {
		return cell[1:]
	}
	return cell
}

// table reads rows, under a header or without one.
func (r *reader) table(rows []row) {
	l, at := r.findHeader(rows)
	first := slices.IndexFunc(rows, func(r row) bool { return r.filled() > 1 }) // what is above it is a title
	switch {
	case at >= 0:
		first = at + 1
	case first >= 0:
		if seen := r.layoutOf(rows[first]); seen.isForOtherLanguages() {
			r.report(rows[first].line, "no columns for %s; the header names %s", r.pair, strings.Join(seen.languages, ", "))
			return
		}
		l = plainLayout(rows[first:])
	case len(rows) > 0:
		l, first = plainLayout(rows), 0
	default:
		return
	}
	if len(l.languages) == 0 && !r.orient(&l, rows[first:], at < 0) {
		return
	}
	before := len(r.entries)
	for _, row := range rows[first:] {
		if at < 0 || !slices.Equal(row.cells, rows[at].cells) { // a header may be repeated on every page
			r.row(row, &l)
		}
	}
	// Under a header, an empty cell is a translation still to be done. Without one, it is a missing separator.
	added := r.entries[before:]
	if at >= 0 && len(added) > 0 && !slices.ContainsFunc(added, Entry.Binds) {
		r.report(rows[at].line, "the column for %s is empty", r.pair.Target)
	}
	for _, entry := range added {
		if at < 0 && !entry.Binds() {
			r.report(entry.Line, "%.40q has no translation; a tab, a comma or a semicolon must come before it", entry.Terms[models.Source][0].Text)
		}
	}
}

func (l *layout) isForOtherLanguages() bool {
	different := len(slices.Compact(slices.Sorted(slices.Values(l.languages))))
	return different > 1 || different == 1 && len(l.roles[sourceRole])+len(l.roles[targetRole])+len(l.roles[termRole]) > 0
}

// plainLayout is OmegaT's: source, target, note. Empty columns on the left are passed over.
func plainLayout(rows []row) layout {
	left := mostColumns
	for _, row := range rows {
		left = min(left, slices.IndexFunc(row.cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }))
	}
	return layout{terms: [2][]int{{left}, {left + 1}}, roles: map[role][]int{noteRole: {left + 2}}}
}

// languagesInName matches the end of glossary.de, terms_pt_BR, glossary-en-de and TERMS_EN_DE.
var languagesInName = regexp.MustCompile(`(?:^|[._ -])(?:([a-z]{2}[_-][A-Z]{2})|(?:([A-Za-z]{2})[._-])?([A-Za-z]{2}))$`)

// orient checks a table that names no language against the name of its file and against its scripts.
// It swaps the columns where they are the other way round, and reports false if they are for another pair.
func (r *reader) orient(l *layout, rows []row, headless bool) bool {
	name := strings.TrimSuffix(filepath.Base(r.path), filepath.Ext(r.path))
	swapped := false
	if m := languagesInName.FindStringSubmatch(name); m != nil {
		from, to := formats.Language(m[2]), formats.Language(m[1]+m[3])
		isSource := formats.FitOf(to, r.pair.Source) > formats.OtherLanguage
		if to != "" && !isSource && formats.FitOf(to, r.pair.Target) < formats.Regional {
			r.report(0, "skipped for %s, since its name says %s; to use it, name the languages in a header", r.pair, to)
			return false
		}
		swapped = isSource && formats.FitOf(from, r.pair.Target) > formats.FitOf(from, r.pair.Source)
	}
	if scripts := [2]*unicode.RangeTable{scriptOf(r.pair.Source), scriptOf(r.pair.Target)}; headless && scripts[0] != scripts[1] {
		votes := 0 // for the columns as they stand
		for _, row := range rows {
			for side, columns := range l.terms {
				cell := strings.Join(row.at(columns), "")
				for other, script := range scripts {
					if strings.ContainsFunc(cell, func(c rune) bool { return unicode.Is(script, c) }) {
						votes += 1 - 2*(side^other)
					}
				}
			}
		}
		swapped = votes < 0
	}
	if swapped {
		slices.Reverse(l.terms[:])
		slices.Reverse(l.synonyms[:])
	}
	return true
}

// scripts are by ISO 15924 code. Those that are missing count as Latin, which then tells nothing.
var scripts = map[string]*unicode.RangeTable{
	"Arab": unicode.Arabic, "Cyrl": unicode.Cyrillic, "Deva": unicode.Devanagari, "Grek": unicode.Greek, "Hebr": unicode.Hebrew,
	"Hans": unicode.Han, "Hant": unicode.Han, "Jpan": unicode.Han, "Kore": unicode.Hangul, "Thai": unicode.Thai,
}

func scriptOf(tag string) *unicode.RangeTable {
	code, _ := language.Make(tag).Script()
	if script, ok := scripts[code.String()]; ok {
		return script
	}
	return unicode.Latin
}

// row reads one entry.
func (r *reader) row(row row, l *layout) {
	entry, notes := Entry{Line: row.line}, row.at(l.roles[noteRole])
	for side := range entry.Terms {
		entry.Terms[side] = splitTerms(row.at(l.terms[side]), unmarked)
	}
	targets := entry.Terms[models.Target]
	for _, cell := range row.at(l.roles[statusRole]) {
		statuses := strings.Split(cell, "|") // one for all the translations, or one each
		for i := range targets {
			targets[i].Status = parseStatus(statuses[min(i, len(statuses)-1)])
		}
	}
	for side := range entry.Terms {
		entry.Terms[side] = append(entry.Terms[side], splitTerms(row.at(l.synonyms[side]), Admitted)...)
	}
	// The column either ticks the row or lists terms.
	for _, cell := range row.at(l.roles[forbiddenRole]) {
		switch targets := entry.Terms[models.Target]; {
		case isYes(cell):
			for i := range targets {
				targets[i].Status = Forbidden
			}
		case !isNo(cell):
			entry.Terms[models.Target] = append(targets, splitTerms([]string{cell}, Forbidden)...)
		}
	}
	if targets := entry.Terms[models.Target]; len(targets) == 1 && keepMark.MatchString(targets[0].Text) {
		entry.Keep, entry.Terms[models.Target] = true, nil
	}
	entry.Keep = entry.Keep || slices.ContainsFunc(slices.Concat(notes, row.at(l.roles[statusRole])), keepMark.MatchString) ||
		slices.ContainsFunc(row.at(l.roles[keepRole]), isYes) || slices.ContainsFunc(row.at(l.roles[translatableRole]), isNo)

	if len(entry.Terms[models.Source]) > 0 || slices.ContainsFunc(entry.Terms[models.Target], func(t Term) bool { return t.Status == Forbidden }) {
		r.add(entry, notes)
	} else if len(entry.Terms[models.Target]) > 0 {
		r.report(row.line, "%.40q has no source term", entry.Terms[models.Target][0].Text)
	}
}

// splitTerms reads cells that may each list synonyms.
func splitTerms(cells []string, status Status) (terms []Term) {
	for _, cell := range cells {
		for term := range strings.FieldsFuncSeq(strings.ReplaceAll(cell, " / ", "|"), func(r rune) bool { return strings.ContainsRune("|;；\n", r) }) {
			terms = append(terms, Term{term, status})
		}
	}
	return terms
}
