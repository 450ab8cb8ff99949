package glossary

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"motjuste/engine/formats"
	"motjuste/models"
)

// A layout says which columns of a table hold what.
type layout struct {
	terms, synonyms [2][]int // by Side
	roles           map[role][]int
	languages       []string // those that the header names
}

// A role is what a header's cell calls its column.
type role int

const (
	otherRole role = iota
	sourceRole
	targetRole
	termRole // in whichever language no other column has
	synonymRole
	forbiddenRole
	statusRole
	keepRole
	translatableRole
	noteRole
)

// roleNames are tried on a cell without the name of its language.
var roleNames = map[role]*regexp.Regexp{
	sourceRole:       cellNamed(`source|src|original|quelle|quelltext|ausgangs\pL+|origen|原文|源`),
	targetRole:       cellNamed(`target|tgt|translations?|translated|ziel\pL*|übersetzung|traduction|traducción|cible|перевод|訳語|訳文|译文`),
	termRole:         cellNamed(`(?:preferred )?(?:terms?|word|begriff|benennung|terme|término|термин|用語|术语)`),
	synonymRole:      cellNamed(`(?:source |target )?(?:synonym(?:e|s|es)?|variants?|alternatives?|admitted)`),
	forbiddenRole:    cellNamed(`forbidden|deprecated|avoid|banned|do not use|don't use|verboten|interdit`),
	statusRole:       cellNamed(`(?:term |usage |target )?(?:status|approved|usage)`),
	keepRole:         cellNamed(`dnt|do not translate|don't translate|untranslatable|non translatable`),
	translatableRole: cellNamed(`translatable|translate`),
	noteRole:         cellNamed(`(?:usage )?(?:notes?|comments?|definitions?|descriptions?|explanation|remarks?|context|kommentar|anmerkung(?:en)?|bemerkung(?:en)?|hinweis|commentaires?|remarques?|notas?|備考|备注)`),
}

func cellNamed(names string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + names + `)(?: (?:terms?|text|language|translations?))?$`)
}

// headerRows is how far down a header is looked for, under titles and dates.
const headerRows = 12

// findHeader returns the layout of the first row that names a column for each language, and its place, or -1.
func (r *reader) findHeader(rows []row) (layout, int) {
	for at, row := range rows[:min(len(rows), headerRows)] {
		if l := r.layoutOf(row); len(l.terms[models.Source]) > 0 && len(l.terms[models.Target]) > 0 {
			return l, at
		}
	}
	return layout{}, -1
}

func (r *reader) layoutOf(header row) layout {
	cells := header.cells[:min(len(header.cells), mostColumns)]
	l := layout{roles: map[role][]int{}}
	termTags, synonymTags := make([]string, len(cells)), make([]string, len(cells))
	for i, cell := range cells {
		role, tag := r.heading(cell)
		switch {
		case tag == "":
			if role != otherRole {
				l.roles[role] = append(l.roles[role], i)
			}
		case i == 0 && tag == "id" && len(cells) > 2: // an identifier, not Indonesian
		case role <= termRole:
			termTags[i], l.languages = tag, append(l.languages, tag)
		case role == synonymRole:
			synonymTags[i] = tag
		case formats.FitOf(tag, r.pair.Target) >= formats.Regional, role == noteRole && formats.FitOf(tag, r.pair.Source) > formats.OtherLanguage:
			l.roles[role] = append(l.roles[role], i)
		}
	}
	l.terms, l.synonyms = r.bySide(termTags), r.bySide(synonymTags)
	unclaimed := l.roles[termRole]
	for side, named := range [...]role{sourceRole, targetRole} {
		if len(l.terms[side]) == 0 {
			l.terms[side] = l.roles[named]
		}
		// "Term" stands for the language that the header does not name: among several, English.
		// Beside "Source", it is a translation in a table that has no header.
		code := [...]string{r.pair.Source, r.pair.Target}[side]
		mayClaim := len(l.languages) < 2 || formats.FitOf("en", code) > formats.OtherLanguage
		if len(l.terms[side]) == 0 && len(unclaimed) > 0 && mayClaim && (named == sourceRole || len(l.languages) > 0) {
			l.terms[side], unclaimed = unclaimed[:1], nil
		}
	}
	// Synonyms of no stated language belong to the nearest column of terms on their left.
	for _, column := range l.roles[synonymRole] {
		for left := column - 1; left >= 0; left-- {
			if side := slices.IndexFunc(l.terms[:], func(c []int) bool { return slices.Contains(c, left) }); side >= 0 {
				l.synonyms[side] = append(l.synonyms[side], column)
				break
			}
		}
	}
	return l
}

var (
	wordBreaks = strings.NewReplacer("(", " ", ")", " ", "[", " ", "]", " ", ":", " ", "*", " ")
	joiners    = strings.NewReplacer("_", " ", "-", " ")
	regionCode = regexp.MustCompile(`^[a-z]{2}(?:[-_][a-z0-9]{2,4}){0,2}$`)
)

// heading reads a cell such as "Source", "de-DE", "German (Germany)", "Term [fr]" or "notes_en".
func (r *reader) heading(cell string) (role, string) {
	const longestHeading = 60
	if cell = strings.ToLower(tidy(cell)); cell == "" || len(cell) > longestHeading {
		return otherRole, ""
	}
	if role := roleOf(cell); role != otherRole {
		return role, ""
	}
	if tag := r.languageOf(cell); tag != "" {
		return termRole, tag
	}
	for at, c := range cell {
		if !strings.ContainsRune(" _-([:", c) {
			continue
		}
		for _, parts := range [...][2]string{{cell[:at], cell[at+1:]}, {cell[at+1:], cell[:at]}} {
			if role, tag := roleOf(parts[0]), r.languageOf(strings.Trim(parts[1], " ()[]:")); role != otherRole && tag != "" {
				return role, tag
			}
		}
	}
	return otherRole, ""
}

func roleOf(name string) role {
	name = strings.Join(strings.Fields(joiners.Replace(wordBreaks.Replace(name))), " ")
	for role := sourceRole; role <= noteRole && name != ""; role++ {
		if roleNames[role].MatchString(name) {
			return role
		}
	}
	return otherRole
}

// languageOf returns the tag of a language's code or name, in lower case, or "".
func (r *reader) languageOf(name string) string {
	name, variety, _ := strings.Cut(name, "(")
	name, variety = strings.TrimSpace(name), strings.Trim(variety, " )")
	if regionCode.MatchString(variety) && len(variety) > 2 {
		return formats.Language(variety) // German (de-AT)
	}
	tag := formats.Language(name)
	for _, wanted := range [...]string{r.pair.Source, r.pair.Target} {
		base, _ := language.Make(wanted).Base()
		for _, in := range [...]string{r.pair.Source, r.pair.Target} { // Englisch, anglais
			if namer := display.Languages(language.Make(in)); namer != nil && strings.EqualFold(namer.Name(base), name) {
				tag = base.String()
			}
		}
	}
	// Most words of three letters are some language's code.
	if base, _, _ := strings.Cut(tag, "-"); len(base) > 2 && len(name) < 4 && formats.FitOf(tag, r.pair.Source)+formats.FitOf(tag, r.pair.Target) == 0 {
		return ""
	}
	if code, ok := varieties[variety]; ok && tag != "" {
		return formats.Language(tag + "-" + code)
	}
	return tag
}

// varieties are those that headers name in words, where one table often holds two.
var varieties = map[string]string{
	"brazil": "BR", "brasil": "BR", "br": "BR", "portugal": "PT", "pt": "PT", "simplified": "Hans", "traditional": "Hant", "taiwan": "TW",
	"us": "US", "united states": "US", "uk": "GB", "gb": "GB", "united kingdom": "GB", "canada": "CA", "france": "FR",
	"spain": "ES", "mexico": "MX", "latin america": "419", "germany": "DE", "austria": "AT", "switzerland": "CH",
}
