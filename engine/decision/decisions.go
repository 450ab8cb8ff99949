package decision

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"motjuste/engine/formats"
	"motjuste/engine/glossary"
	"motjuste/engine/text"
	"motjuste/models"
)

// Folder holds a project's decision files.
const Folder = ".motjuste"

// Path returns the file in which a project saves decisions about a language pair.
func Path(root string, pair models.Pair) string {
	return filepath.Join(root, Folder, pair.Source+"_"+pair.Target+".tsv")
}

// Decisions are those of one project and language pair. They are immutable, and nil is none.
type Decisions struct {
	source, target *text.Language
	entries        []glossary.Entry
	synonyms       map[string][]string // by the key of each member of a set
	rejected       map[[2]string]bool  // keys of source and target
	ignored        map[[5]string]bool  // the fields of the line
}

// Load reads the decisions about a pair, and after them those about a wider one:
// what is decided for pt also holds for pt-BR. A line that cannot be read is reported and skipped.
func Load(root string, pair models.Pair) (*Decisions, []models.Problem) {
	d := &Decisions{
		source: text.For(pair.Source), target: text.For(pair.Target),
		synonyms: map[string][]string{}, rejected: map[[2]string]bool{}, ignored: map[[5]string]bool{},
	}
	var problems []models.Problem
	for _, path := range files(root, pair) {
		content, err := read(path)
		if err != nil {
			problems = append(problems, models.Problem{Path: path, Message: err.Error()})
		}
		for number, line := range lines(content) {
			decision, err := parse(line)
			if err != nil {
				problems = append(problems, models.Problem{Path: path, Line: number, Message: err.Error()})
			}
			d.add(decision, path, number)
		}
	}
	return d, problems
}

// files returns the decision files that bear on a pair, its own first.
func files(root string, pair models.Pair) []string {
	paths := []string{Path(root, pair)}
	found, _ := os.ReadDir(filepath.Join(root, Folder)) // reading the pair's own file reports the cause
	for _, file := range found {
		name, isTable := strings.CutSuffix(file.Name(), ".tsv")
		source, target, _ := strings.Cut(name, "_")
		path := filepath.Join(root, Folder, file.Name())
		if isTable && path != paths[0] && formats.Serves(source, pair.Source) && formats.Serves(target, pair.Target) {
			paths = append(paths, path)
		}
	}
	return paths
}

// read returns the text of a decision file, which is empty if there is none yet.
func read(path string) (string, error) {
	if err := refuseLinks(filepath.Dir(path), path); err != nil {
		return "", err
	}
	content, err := formats.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return content, err
}

func (d *Decisions) add(decision Decision, path string, line int) {
	entry := glossary.Entry{Path: path, Line: line, Note: decision.field(2)}
	if source := decision.field(0); source != "" {
		entry.Terms[models.Source] = []glossary.Term{{Text: source}}
	}
	switch decision.kind {
	case addTerm:
		entry.Terms[models.Target] = []glossary.Term{{Text: decision.field(1)}}
		d.entries = append(d.entries, entry)
	case forbidTerm:
		entry.Terms[models.Target] = []glossary.Term{{Text: decision.field(1), Status: glossary.Forbidden}}
		d.entries = append(d.entries, entry)
	case keepTerm:
		entry.Keep, entry.Note = true, decision.field(1)
		d.entries = append(d.entries, entry)
	case addSynonym:
		for _, term := range decision.fields {
			key := d.source.Key(term)
			for _, other := range decision.fields {
				if other != term && other != "" && !slices.Contains(d.synonyms[key], other) {
					d.synonyms[key] = append(d.synonyms[key], other)
				}
			}
		}
	case reject:
		d.rejected[[2]string{d.source.Key(decision.field(0)), d.target.Key(decision.field(1))}] = true
	case ignore:
		d.ignored[d.ignoreKey(decision)] = true
	}
}

func (d *Decisions) ignoreKey(decision Decision) (key [5]string) {
	copy(key[:], decision.fields)
	key[1] = d.source.Fold(key[1])
	return key
}

// Entries returns the added, forbidden and untranslatable terms, for [glossary.Glossary.With].
func (d *Decisions) Entries() []glossary.Entry {
	if d == nil {
		return nil
	}
	return d.entries
}

// Synonyms returns the saved synonyms of a source term, in any of its inflections.
func (d *Decisions) Synonyms(term string) []string {
	if d == nil || len(d.synonyms) == 0 {
		return nil
	}
	return slices.Clip(d.synonyms[d.source.Key(term)])
}

// Rejected reports whether a translation of a term, in any inflection of either, is not to be suggested.
func (d *Decisions) Rejected(source, target string) bool {
	return d != nil && len(d.rejected) > 0 && d.rejected[[2]string{d.source.Key(source), d.target.Key(target)}]
}

// Ignored reports whether a finding is silenced. File is relative to the project; segment may be nil.
func (d *Decisions) Ignored(finding models.Finding, file string, segment *models.Segment) bool {
	if d == nil || len(d.ignored) == 0 {
		return false
	}
	if finding.Subject != "" && d.ignored[d.ignoreKey(IgnoreSubject(finding.Code, finding.Subject))] {
		return true
	}
	return segment != nil && d.ignored[d.ignoreKey(IgnoreHere(finding.Code, finding.Subject, file, segment.Context, segment.Source.Text))]
}
