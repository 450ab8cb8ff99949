package resource

import (
	"path/filepath"
	"regexp"
	"strings"

	"motjuste/engine/formats"
	"motjuste/models"
)

// A Kind is what a resource is good for.
type Kind string

// The kinds.
const (
	Translations Kind = "dictionary"
	Synonyms     Kind = "thesaurus"
	Text         Kind = "corpus"
	WordVectors  Kind = "vectors"
)

// A Format is a way in which resources are published.
type Format string

// The formats.
const (
	FreeDict      Format = "FreeDict"
	FreeDictTEI   Format = "FreeDict TEI"
	Ding          Format = "Ding"
	EDICT         Format = "EDICT"
	TSV           Format = "tab-separated"
	MyThes        Format = "MyThes"
	OpenThesaurus Format = "OpenThesaurus"
	WordNet       Format = "WordNet"
	SynonymList   Format = "comma-separated"
	PlainText     Format = "plain text"
	Markdown      Format = "Markdown"
	HTML          Format = "HTML"
	TextVectors   Format = "word2vec text"
	BinaryVectors Format = "word2vec binary"
)

// Info is what the name and the start of a file tell of it.
type Info struct {
	Kind      Kind
	Format    Format
	Languages models.Pair // where the file tells; a monolingual one has only a source

	charset string
}

// Serves reports whether the resource is of use for a pair, as far as its languages are known.
func (i Info) Serves(pair models.Pair) bool {
	from, to := i.Languages.Source, i.Languages.Target
	return speaks(from, pair.Source) && speaks(to, pair.Target) ||
		i.Kind != Synonyms && speaks(from, pair.Target) && speaks(to, pair.Source)
}

// signatures tell a format by the start of a file's text. The first that matches decides.
var signatures = []struct {
	Info
	pattern *regexp.Regexp
}{
	{Info{Kind: Translations, Format: FreeDictTEI}, regexp.MustCompile(`<TEI[\s>]`)},
	{Info{Kind: Text, Format: HTML}, regexp.MustCompile(`(?i)\A\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)`)},
	{Info{Kind: Synonyms, Format: MyThes}, regexp.MustCompile(`\A[\w-]+ *\n[^|\n]*\|\d+ *\n`)},
	{Info{Kind: Synonyms, Format: WordNet, Languages: models.Pair{Source: "en"}}, regexp.MustCompile(`(?m)^\d{8} \d\d [nvasr] [0-9a-f]{2} `)},
	{Info{Kind: Synonyms, Format: OpenThesaurus}, regexp.MustCompile(`\A# OpenThesaurus`)},
	{Info{Kind: WordVectors, Format: TextVectors}, regexp.MustCompile(`\A(?:\d+ \d+ *\n)?\S+(?: -?\d+(?:\.\d+)?(?:e[-+]?\d+)?){2,} *(?:\n|\z)`)},
	{Info{Kind: WordVectors, Format: BinaryVectors}, regexp.MustCompile(`\A\d+ \d+\n\S+ `)},
	{Info{Kind: Translations, Format: Ding, Languages: models.Pair{Source: "de", Target: "en"}}, regexp.MustCompile(`\A(?:#.*\n|\n)*[^#\t\n][^\t\n]* :: `)},
	{Info{Kind: Translations, Format: EDICT, Languages: models.Pair{Source: "ja", Target: "en"}}, regexp.MustCompile(`\A[^\s/]+(?: \[[^\s\]]+\])? /.*/(?:\n|\z)`)},
	{Info{Kind: Translations, Format: TSV}, regexp.MustCompile(`\A(?:#.*\n|\s*\n)*[^\t\n]+\t.*(?:\n+|\z)(?:[^\t\n]+\t|#|\z)`)},
	{Info{Kind: Synonyms, Format: SynonymList}, regexp.MustCompile(`\A(?:(?:#.*|[^\n,.。]{1,40}(?:,[^\n,.。]{1,40})+|)\n){3}`)},
}

var (
	// freedict-deu-eng.index, deu-eng.tei, Ding's es-de
	pairInName = regexp.MustCompile(`^(?:freedict-|dict-)?([a-z]{2,3})-([a-z]{2,3})(?:\.|$)`)
	// th_de_DE_v2.dat, thes_fr.dat, fastText's cc.de.300.vec and wiki.de.vec
	languageInName = regexp.MustCompile(`^(?:th_|thes_|cc\.|wiki\.)([a-z]{2,3})[_.]`)
)

// Recognize tells what a file holds. What it cannot place is plain text.
func Recognize(path string) (Info, error) {
	name := strings.ToLower(filepath.Base(path))
	info := Info{Kind: Text, Format: PlainText}
	start, err := head(path)
	if err != nil {
		return info, err
	}
	switch formats.Ext(name) {
	case ".index", ".dict":
		info = Info{Kind: Translations, Format: FreeDict}
	case ".md", ".markdown", ".mdx":
		info.Format = Markdown
	case ".html", ".htm", ".xhtml":
		info.Format = HTML
	default:
		for _, signature := range signatures {
			if signature.pattern.MatchString(start) {
				info = signature.Info
				break
			}
		}
	}
	if info.Format == MyThes {
		info.charset = strings.TrimSpace(start[:strings.IndexByte(start, '\n')])
	}
	if info.Format == OpenThesaurus && strings.Contains(start, "German Thesaurus") {
		info.Languages.Source = "de"
	}
	if m := pairInName.FindStringSubmatch(name); m != nil && info.Kind == Translations && info.Format != TSV {
		info.Languages = models.Pair{Source: formats.Language(m[1]), Target: formats.Language(m[2])}
	} else if m := languageInName.FindStringSubmatch(name); m != nil && info.Kind != Translations {
		info.Languages.Source = formats.Language(m[1])
	}
	return info, nil
}
