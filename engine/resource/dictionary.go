package resource

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"motjuste/engine/text"
	"motjuste/models"
)

// An Entry is one translation of one term.
type Entry struct{ Source, Target string }

// Dictionary yields the entries of a dictionary, in the file's order, which is mostly that
// of importance among a term's senses. One that is published for the opposite direction is
// turned round. An entry may come more than once.
func Dictionary(path string, pair models.Pair) iter.Seq2[Entry, error] {
	info, err := Recognize(path)
	if err != nil {
		return failure[Entry](err)
	}
	headwords := models.Source
	if !speaks(info.Languages.Source, pair.Source) || !speaks(info.Languages.Target, pair.Target) {
		if headwords = models.Target; !info.Serves(pair) {
			return failure[Entry](fmt.Errorf("%s: %w (%s)", path, ErrOtherLanguages, info.Languages))
		}
	}
	var entries iter.Seq2[Entry, error]
	switch info.Format {
	case FreeDict:
		entries = freeDict(path)
	case FreeDictTEI:
		entries = tei(path)
	case Ding:
		entries = ding(path, headwords)
	case EDICT:
		entries = eachLine(path, edictCharset(path), parseEDICT)
	default:
		entries = eachLine(path, "", parseTSV)
	}
	if headwords == models.Source {
		return entries
	}
	return func(yield func(Entry, error) bool) {
		for entry, err := range entries {
			if !yield(Entry{entry.Target, entry.Source}, err) {
				return
			}
		}
	}
}

// speaks reports whether a resource's language, which may be unknown, is the one wanted.
// Regions do not count: a dictionary is only advice.
func speaks(language, wanted string) bool {
	return language == "" || wanted == "" || text.For(language) == text.For(wanted)
}

// parseTSV reads "source<TAB>target". Further columns are ignored.
func parseTSV(line string) ([]Entry, error) {
	if isComment(line) {
		return nil, nil
	}
	source, rest, _ := strings.Cut(norm.NFC.String(line), "\t")
	target, _, _ := strings.Cut(rest, "\t")
	entry := Entry{unquote(source), unquote(target)}
	if entry.Source == "" || entry.Target == "" {
		return nil, errors.New("expected a term, a tab and its translation")
	}
	return []Entry{entry}, nil
}

// unquote trims a cell, and takes off the quotes that a spreadsheet may have put around it.
func unquote(cell string) string {
	cell = strings.TrimSpace(cell)
	if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		return strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
	}
	return cell
}

// edictCharset returns the encoding that EDICT is defined in. Its UTF-8 editions are named for it.
func edictCharset(path string) string {
	if utf8Edition.MatchString(filepath.Base(path)) {
		return ""
	}
	return "EUC-JP"
}

var (
	utf8Edition   = regexp.MustCompile(`(?i)edict2?u|utf`)
	edictSequence = regexp.MustCompile(`/EntL\d+X?/$`)
)

// parseEDICT reads "漢字;other spelling [かな] /(tags) gloss/gloss/".
// A reading counts as a term only where the tag (uk) says that the word is usually written so.
func parseEDICT(line string) ([]Entry, error) {
	if isComment(line) || strings.HasPrefix(strings.TrimSpace(line), "？？？") {
		return nil, nil
	}
	heads, glosses, ok := strings.Cut(edictSequence.ReplaceAllString(line, "/"), " /")
	if !ok {
		return nil, errors.New(`expected a word, then its glosses between slashes`)
	}
	if strings.Contains(glosses, "(uk)") {
		heads = strings.NewReplacer("[", ";", "]", "").Replace(heads)
	}
	return pairs(terms(withoutLabels(heads), ";"), bareInfinitives(terms(withoutLabels(glosses), "/"))), nil
}
