// Package library gets a translator something to learn from: it tells what a file is good for,
// finds the dictionaries and catalogs that are installed, and downloads public ones.
//
// It is the only package that uses the network, and only the add command calls it.
package library

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"motjuste/engine/formats"
	"motjuste/engine/glossary"
	"motjuste/engine/project"
	"motjuste/engine/resource"
	"motjuste/engine/text"
	"motjuste/models"
)

// An Item is a resource that is ready to be recorded in the settings.
type Item struct {
	project.Resource
	Description string // such as "FreeDict dictionary"
	Skipped     []models.Problem
}

// ErrNeedsLanguages says that a file cannot be used unless its languages are given.
var ErrNeedsLanguages = errors.New("the file does not tell which languages it is for")

// Identify tells what a file is good for, and checks that something can be read from it.
// Kind may be empty, or overrule what the file looks like; pair is empty if it is not known.
func Identify(path string, kind project.Kind, pair models.Pair) (Item, error) {
	info, err := resource.Recognize(path)
	if err != nil {
		return Item{}, err
	}
	item := Item{Resource: project.Resource{Kind: cmp.Or(kind, kindOf(path, info)), Path: path, Source: pair.Source, Target: pair.Target}}
	statesLanguages := info.Languages.Source != "" || item.Kind == project.Memory || formats.Ext(path) == ".tbx"
	switch {
	case pair.Target == "" && !statesLanguages:
		return item, fmt.Errorf("%s: %w", path, ErrNeedsLanguages)
	case !info.Serves(pair):
		return item, fmt.Errorf("%s is for %s, not for %s", path, strings.TrimSuffix(info.Languages.String(), " → "), pair)
	case item.Kind == "":
		if item.Kind, err = corpusKind(path, pair); err != nil {
			return item, err
		}
	}
	switch item.Kind {
	case project.Memory:
		return identifyMemory(item, pair)
	case project.Glossary:
		return identifyGlossary(item, pair)
	case project.Dictionary:
		item.Description, err = describe(info, resource.Translations), tryReading(path, resource.Dictionary(path, pair))
	case project.Synonyms:
		item.Description, err = describe(info, resource.Synonyms), tryReading(path, resource.Thesaurus(path, pair.Source))
	case project.Vectors:
		item.Description, err = describe(info, resource.WordVectors), tryReading(path, resource.Vectors(path))
	case project.SourceCorpus:
		item.Description, err = "reference text in "+pair.Source, tryReading(path, resource.Corpus(path))
	case project.TargetCorpus:
		item.Description, err = "reference text in "+pair.Target, tryReading(path, resource.Corpus(path))
	}
	return item, err
}

// kindOf returns "" for running text, whose kind depends on its language.
func kindOf(path string, info resource.Info) project.Kind {
	switch {
	case formats.IsBilingual(path):
		return project.Memory
	case glossary.IsGlossary(path), slices.Contains([]string{".csv", ".xlsx", ".xls", ".ods", ".sdltb"}, formats.Ext(path)):
		return project.Glossary
	}
	return map[resource.Kind]project.Kind{
		resource.Translations: project.Dictionary, resource.Synonyms: project.Synonyms, resource.WordVectors: project.Vectors,
	}[info.Kind]
}

func describe(info resource.Info, kind resource.Kind) string {
	if info.Kind != kind {
		return string(kind)
	}
	return string(info.Format) + " " + string(kind)
}

// tryReading returns the first error of a file whose start yields nothing else.
func tryReading[T any](path string, items iter.Seq2[T, error]) error {
	const patience = 20 // bad lines
	var failures []error
	for _, err := range items {
		if err == nil {
			return nil
		}
		if failures = append(failures, err); len(failures) == patience {
			break
		}
	}
	if len(failures) == 0 {
		return fmt.Errorf("%s holds nothing to learn from", path)
	}
	return failures[0]
}

func identifyMemory(item Item, pair models.Pair) (Item, error) {
	header, err := formats.Sniff(item.Path)
	if err != nil {
		return item, err
	}
	item.Description = header.Format + " memory"
	if len(header.Targets) == 0 {
		if pair.Target == "" {
			return item, fmt.Errorf("%s: %w", item.Path, ErrNeedsLanguages)
		}
		return item, nil
	}
	languages := strings.TrimSpace(header.Source + " → " + strings.Join(header.Targets, ", "))
	item.Source, item.Target, item.Description = "", "", item.Description+", "+languages
	if pair.Target != "" && !header.Holds(pair) {
		item.Skipped = []models.Problem{{Path: item.Path, Message: fmt.Sprintf("it will not be used for %s", pair)}}
	}
	return item, nil
}

func identifyGlossary(item Item, pair models.Pair) (Item, error) {
	if item.Description = "glossary"; formats.Ext(item.Path) == ".tbx" {
		item.Source, item.Target = "", ""
	}
	if pair.Target == "" {
		return item, nil
	}
	entries, problems := glossary.Read(item.Path, pair)
	entries = slices.DeleteFunc(entries, func(e glossary.Entry) bool { return !e.Binds() })
	if len(entries) == 0 && len(problems) > 0 {
		return item, fmt.Errorf("%s: %s", item.Path, problems[0].Message)
	}
	item.Description, item.Skipped = fmt.Sprintf("glossary with %d entries for %s", len(entries), pair), problems
	return item, nil
}

// corpusKind tells which of a pair's languages a text is in, by its function words.
func corpusKind(path string, pair models.Pair) (project.Kind, error) {
	const (
		sampleSize = 20_000 // bytes
		margin     = 2      // related languages share many short words
		leastShare = 0.15   // in any language's own text, a third of the words are function words
	)
	if err := tryReading(path, resource.Corpus(path)); err != nil {
		return "", err
	}
	var sample strings.Builder
	for paragraphs := range resource.Corpus(path) {
		if sample.WriteString(strings.Join(paragraphs, "\n") + "\n"); sample.Len() >= sampleSize {
			break
		}
	}
	var share [2]float64
	for side, code := range [...]string{pair.Source, pair.Target} {
		language, words := text.For(code), 0.0
		for _, token := range language.Tokens(sample.String()[:min(sample.Len(), sampleSize)]) {
			if token.Kind == text.Word && len(token.Form) > 1 {
				if words++; !language.IsContent(token) {
					share[side]++
				}
			}
		}
		share[side] /= max(words, 1)
	}
	for side, kind := range [...]project.Kind{project.SourceCorpus, project.TargetCorpus} {
		if share[side] >= max(leastShare, margin*share[1-side]) {
			return kind, nil
		}
	}
	return "", fmt.Errorf("%s is no dictionary, thesaurus or memory of a known format, nor clearly text in %s or %s; say what it is with --kind", path, pair.Source, pair.Target)
}
