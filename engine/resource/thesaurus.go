package resource

import (
	"errors"
	"fmt"
	"hash/fnv"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Thesaurus yields the sets of synonyms in a file, each of two terms or more.
func Thesaurus(path, language string) iter.Seq2[[]string, error] {
	info, err := Recognize(path)
	switch {
	case err != nil:
		return failure[[]string](err)
	case info.Kind == Synonyms && !speaks(info.Languages.Source, language):
		return failure[[]string](fmt.Errorf("%s: %w (%s)", path, ErrOtherLanguages, info.Languages.Source))
	case info.Format == MyThes:
		return func(yield func([]string, error) bool) { eachLine(path, info.charset, newMyThes())(yield) }
	case info.Format == WordNet:
		return eachLine(path, "", parseWordNet)
	case info.Format == OpenThesaurus:
		return eachLine(path, "", parseOpenThesaurus)
	}
	return eachLine(path, "", parseSynonyms)
}

func asSet(terms []string) [][]string {
	if len(terms) < 2 {
		return nil
	}
	return [][]string{terms}
}

// parseSynonyms reads terms with commas between them, or what a spreadsheet or a CJK keyboard puts in their place.
func parseSynonyms(line string) ([][]string, error) {
	if isComment(line) {
		return nil, nil
	}
	var set []string
	for cell := range strings.FieldsFuncSeq(norm.NFC.String(line), func(r rune) bool { return strings.ContainsRune(",;\t、，،", r) }) {
		if term := unquote(cell); term != "" {
			set = append(set, term)
		}
	}
	if len(set) == 1 {
		return nil, errors.New("expected two or more terms with commas between them")
	}
	return asSet(set), nil
}

func parseOpenThesaurus(line string) ([][]string, error) {
	if isComment(line) {
		return nil, nil
	}
	return asSet(terms(withoutLabels(line), ";")), nil
}

// parseWordNet reads a synset of a data file, as wndb(5) describes it:
// offset, file, type, the number of words in hexadecimal, then each word and its id.
func parseWordNet(line string) ([][]string, error) {
	if line == "" || line[0] == ' ' { // the licence
		return nil, nil
	}
	synset, _, _ := strings.Cut(line, "|")
	fields := strings.Fields(synset)
	if len(fields) < 4 {
		return nil, errors.New("expected a synset")
	}
	count, err := strconv.ParseUint(fields[3], 16, 8)
	if err != nil || len(fields) < 4+2*int(count) {
		return nil, errors.New("the synset has fewer words than it says")
	}
	set := make([]string, count)
	for i := range set {
		set[i] = strings.ReplaceAll(withoutLabels(fields[4+2*i]), "_", " ")
	}
	return asSet(set), nil
}

// otherRelation matches the labels that MyThes files give to words that are related, but no synonyms.
var otherRelation = regexp.MustCompile(`(?i)\((?:[^()]* term|ant[oó]n[^()]*|антоним[^()]*|(?:ober|unter)begriff|pojęcie [^()]*|(?:сходный|связанный) термин|hi?y?per[oó]n[^()]*)\)`)

// newMyThes returns a parser for LibreOffice's thesauri: after the line that names the
// encoding, "headword|number of senses", then a line "(part of speech)|word|word" for each sense.
// A set stands under each of its words, and is returned only once.
func newMyThes() func(string) ([][]string, error) {
	var headword string
	senses, seen := 0, map[uint64]bool{}
	return func(line string) ([][]string, error) {
		first, rest, ok := strings.Cut(line, "|")
		if count, err := strconv.Atoi(strings.TrimSpace(rest)); err == nil && senses == 0 {
			headword, senses = withoutLabels(first), max(0, count)
			return nil, nil
		}
		if !ok || senses == 0 {
			return nil, nil
		}
		senses--
		words := slices.DeleteFunc(strings.Split(rest, "|"), func(w string) bool {
			return strings.HasSuffix(w, ")") && otherRelation.MatchString(w[max(0, strings.LastIndexByte(w, '(')):])
		})
		set := terms(withoutLabels(strings.Join(words, "|")), "|")
		if !slices.ContainsFunc(set, func(w string) bool { return strings.EqualFold(w, headword) }) {
			set = append(terms(headword, "|"), set...)
		}
		var key uint64 // the same for any order and letter case
		for _, word := range set {
			hash := fnv.New64a()
			hash.Write([]byte(strings.ToLower(word)))
			key += hash.Sum64()
		}
		if seen[key] {
			return nil, nil
		}
		seen[key] = true
		return asSet(set), nil
	}
}
