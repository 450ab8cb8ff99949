package glossary

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"motjuste/engine/text"
)

// A Fit says how closely a text spells a term.
type Fit uint8

// The fits, worst first.
const (
	none       Fit = iota
	InCompound     // inside a longer word, which may mean something else: Bank in Datenbank
	Inflected
	Recased // the same but for letter case, width or hyphens
	Exact
)

// morphology narrows or widens the general rule of [script.inflects] for one language.
type morphology struct {
	// endings matches "ROOT/TERM/WORD", two words' common beginning and their remainders,
	// where those are inflections. It replaces the stemmer, which also joins derived words.
	endings *regexp.Regexp
	// proclitics matches the articles, conjunctions and prepositions written onto a word's front.
	proclitics *regexp.Regexp
	// agglutinates says that endings pile up, to more letters than longestEnding.
	agglutinates bool
}

var morphologies = map[string]morphology{
	"ar": {
		proclitics: regexp.MustCompile(`^[وف]?(?:[بك]?ال|لل|[بكل])?$`),
		endings:    regexp.MustCompile(`.../ة?/(?:ات|ان|ين|ون|ا|ت|ة)?(?:ي|ك|كم|ه|ها|هم|نا)?$`),
	},
	"az": {agglutinates: true},
	"de": {endings: regexp.MustCompile(`.../(?:e?n|[eoas]|u[ms])?/(?:e?(?:[nrsm]|rn|ns|s?t|te[nrsm]?)?|[sn]en?|a)$`)},
	"en": {endings: regexp.MustCompile(`..//(?:s|[bdglmnprt]?(?:ed|ing))$|.e//d$|.[sxzho]//es$|../(?:e/ing|y/ie[sd]|e?s/|ies/y|fe?/ves|[ei]x/ices|is/es)$`)},
	"et": {agglutinates: true},
	"eu": {agglutinates: true},
	"fi": {agglutinates: true},
	"he": {
		proclitics: regexp.MustCompile(`^ו?(?:כ?ש)?(?:מ?ה|[בכלמ])?$`),
		endings:    regexp.MustCompile(`.../[הת]?/(?:ימ|ות|י|ת|ה)?(?:ו|כ|נו|יו|יה|יכ)?$`),
	},
	"hu": {agglutinates: true},
	"ko": {endings: regexp.MustCompile(`.//들?(?:[이가을를은는의에와과도만로나며]|으로|부터|까지|보다|처럼|마다|서|게|라|란|고)*(?:[하합했할한함해되됩됐될된됨돼입인일].*)?$|./하?다/.`)},
	"ta": {agglutinates: true},
	"tr": { // plural, possessor, case and copula; or any form of an infinitive
		agglutinates: true,
		endings: regexp.MustCompile(`.../(?:/|p/b|k/g|t/d)(?:l[ae]r)?(?:[ıiu]?[mn](?:[ıiu]z)?|s?[ıiu])?` +
			`(?:n?[ıiu]n|[yn]?[ıiuae]|n?[dt][ae](?:n|ki)?|y?l[ae])?(?:[dt][ıiu]r)?$|../m[ae]k/`),
	},
}

// The lengths, in letters, by which words are taken for forms of each other.
const (
	shortestRoot     = 4 // below it, unrelated words share a beginning too often
	longestEnding    = 3
	longestEndings   = 9 // Turkish dosya-larınızda
	longestProclitic = 4
	shortestPart     = 3  // of a compound: Tür, Weg
	longestWord      = 80 // bytes; a longer one is a code, and is matched only whole
)

// fit compares one word of a term with one of a text.
func (s *script) fit(term, w *word) Fit {
	switch {
	case term.fold != w.fold && (s.Unspaced || term.Kind != text.Word || w.Kind != text.Word):
		return none
	case isAcronym(term.Form) && !strings.Contains(w.Form, term.Form):
		return none
	case term.Form == w.Form, s.Unspaced:
		return Exact
	case term.fold == w.fold:
		return Recased
	}
	if s.CapitalNouns && text.IsCapitalized(term.Form) && !text.IsCapitalized(w.Form) {
		return none // Größe is no form of groß
	}
	for _, host := range s.hosts(w.fold) {
		if s.inflects(term.fold, host) {
			return Inflected
		}
	}
	return none
}

// hosts returns a folded word, and what remains of it after each possible proclitic.
func (s *script) hosts(fold string) []string {
	hosts := []string{fold}
	if s.proclitics == nil {
		return hosts
	}
	for at := range fold {
		if letters(fold[:at]) > longestProclitic || letters(fold[at:]) < shortestPart {
			break
		}
		if at > 0 && s.proclitics.MatchString(fold[:at]) {
			hosts = append(hosts, fold[at:])
		}
	}
	return hosts
}

// inflects reports whether one folded word is a form of another, the term.
func (s *script) inflects(term, fold string) bool {
	if term == fold {
		return true
	}
	root, termEnding, ending := diverge(s.plain(term), s.plain(fold))
	switch {
	case root == "" || !s.isContent(term, fold):
		return false
	case s.endings != nil:
		return s.endings.MatchString(root + "/" + termEnding + "/" + ending)
	case letters(termEnding) > longestEnding || letters(ending) > s.longestEnding():
		return false
	case s.stem(term) == s.stem(fold):
		return true
	}
	// Stemmers miss much, and many languages have none.
	pair := root + "/" + termEnding + "/" + ending
	return usualEndings.MatchString(pair) || s.agglutinates && letters(root) >= shortestRoot && termEnding == ""
}

const (
	vowels = "aeiouyıаеиоуыэюяіїєйьαεηιουω" // as they are without accents
	vowel  = "[" + vowels + "]"
)

// usualEndings matches as [morphology.endings] does, by what inflection is like in most languages of Europe.
var usualEndings = regexp.MustCompile(`..../` + vowel + `{0,2}[sσ]?/(?:` + vowel + `.*|s)?$` + // one ending for another
	`|...` + vowel + `//` + // an ending after a vowel
	`|..../(?:k.?/c|[gh].?/z|t.?/ci|к.?/ц)` + // a softened consonant: složka, složce
	`|.../(?:[kcкц]./[eео][kcкц]|[eео][kcкц]/[kcкц].+)$`) // a fleeting vowel: папка, папок

func (s *script) longestEnding() int {
	if s.agglutinates {
		return longestEndings
	}
	return longestEnding
}

func (s *script) stem(fold string) string { return s.Stem(text.Token{Form: fold, Lemma: fold}) }

func (s *script) isContent(a, b string) bool {
	return s.IsContent(text.Token{Form: a}) && s.IsContent(text.Token{Form: b})
}

// Hebrew letters take another shape at a word's end, and so change when an ending is added.
var finalLetters = strings.NewReplacer("ך", "כ", "ם", "מ", "ן", "נ", "ף", "פ", "ץ", "צ")

// plain drops the differences that inflection brings about inside a word, such as the umlaut of Bäume.
func (s *script) plain(fold string) string {
	if s.proclitics != nil {
		return finalLetters.Replace(fold)
	}
	return text.Unaccent(fold)
}

// diverge splits two words into their common beginning and what remains of each.
func diverge(a, b string) (root, restA, restB string) {
	at := 0
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	for at > 0 && at < len(a) && !utf8.RuneStart(a[at]) {
		at--
	}
	return a[:at], a[at:], b[at:]
}

// roots returns the beginnings of a folded word that lack at most cut letters and have at least least bytes.
// Two words that [script.inflects] joins have a root in common.
func (s *script) roots(fold string, cut, least int) []string {
	fold = s.plain(fold)
	roots := []string{fold}
	for range cut {
		_, size := utf8.DecodeLastRuneInString(fold)
		if fold = fold[:len(fold)-size]; len(fold) < least {
			break
		}
		roots = append(roots, fold)
	}
	return roots
}
