package resource

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"

	"motjuste/engine/formats"
)

// An article is where one entry lies in a dictd database's text.
type article struct{ offset, length int }

// longestArticle is far above any real one, and bounds what a damaged index can ask for.
const longestArticle = 1 << 20

var dictdEnding = regexp.MustCompile(`\.(?:index|dict|dict\.dz)$`)

// dictdFiles returns the two files of a dictd database, given either.
func dictdFiles(path string) (index, body string) {
	base := dictdEnding.ReplaceAllString(path, "")
	if _, err := os.Stat(base + ".dict"); err == nil {
		return base + ".index", base + ".dict"
	}
	return base + ".index", base + ".dict.dz"
}

// freeDict reads a dictionary in dictd's format: an index, and articles in plain text.
func freeDict(path string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		index, body := dictdFiles(path)
		var articles []article
		for a, err := range eachLine(index, "", parseIndex) {
			if err == nil {
				articles = append(articles, a)
			} else if !yield(Entry{}, err) {
				return
			}
		}
		slices.SortFunc(articles, func(a, b article) int { return a.offset - b.offset })
		file, err := formats.Open(body, "")
		if err != nil {
			yield(Entry{}, err)
			return
		}
		defer file.Close()
		r, at := bufio.NewReaderSize(file, longestArticle), 0
		for _, a := range articles {
			if a.offset < at { // several headwords share an article
				continue
			}
			_, err := r.Discard(a.offset - at)
			content, _ := r.Peek(a.length)
			if err != nil || len(content) < a.length {
				yield(Entry{}, fmt.Errorf("%s is damaged, or ends before its index does", body))
				return
			}
			for _, entry := range parseArticle(string(content)) {
				if !yield(entry, nil) {
					return
				}
			}
			_, _ = r.Discard(a.length) // they are in the buffer
			at = a.offset + a.length
		}
	}
}

// parseIndex reads "headword<TAB>offset<TAB>length", whose numbers are in base 64.
func parseIndex(line string) ([]article, error) {
	if line == "" || strings.HasPrefix(line, "00database") || strings.HasPrefix(line, "00-database") {
		return nil, nil
	}
	if fields := strings.Split(line, "\t"); len(fields) >= 3 {
		if a := (article{base64Number(fields[1]), base64Number(fields[2])}); a.offset >= 0 && a.length >= 0 && a.length <= longestArticle {
			return []article{a}, nil
		}
	}
	return nil, errors.New("expected a headword, an offset and a length")
}

// base64Number returns -1 for what is no number, or is above 2³⁶.
func base64Number(s string) int {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	n := 0
	for i := range len(s) {
		digit := strings.IndexByte(digits, s[i])
		if digit < 0 || i >= 6 {
			return -1
		}
		n = n*64 + digit
	}
	return n
}

var (
	senseNumber = regexp.MustCompile(`^(?:(?:\d+|[IVX]+|[a-z])\.\s+(?:<[^>]*>\s*)?)+`)
	nextNumber  = regexp.MustCompile(` \d+\.$`)
	// The Japanese dictionaries run a sense's note and its glosses together.
	gluedNote = regexp.MustCompile(`^Note: (?:word usually written using kana alone|abbreviation|colloquialism)`)
)

// parseArticle reads a headword line and senses. The first line of a sense that
// is not a label or a remark lists its translations; definitions and examples follow it.
func parseArticle(content string) []Entry {
	first, rest, _ := strings.Cut(content, "\n")
	var targets []string
	wanted := true
	for line := range strings.Lines(rest) {
		line = strings.TrimSpace(line)
		if dot := strings.Index(line, ". "); 0 < dot && dot <= len("VIII") {
			if number := senseNumber.FindString(line); number != "" {
				line, wanted = line[len(number):], true
			}
		}
		if !wanted {
			continue
		}
		if strings.HasPrefix(line, "Note: ") {
			line = gluedNote.ReplaceAllString(line, "")
		}
		if strings.HasSuffix(line, ".") {
			line = nextNumber.ReplaceAllString(line, "")
		}
		if line = strings.TrimSpace(withoutLabels(line)); line != "" && !isRemark(line) {
			targets, wanted = append(targets, bareInfinitives(terms(withoutSounds(line), ",;"))...), false
		}
	}
	return pairs(terms(withoutLabels(withoutSounds(first)), ","), targets)
}

func isRemark(line string) bool {
	label, _, _ := strings.Cut(line, ":")
	return line[0] == '"' || label == "Note" || label == "see" || label == "Synonym" || label == "Synonyms"
}

// withoutSounds removes pronunciations, which stand between slashes after a space.
func withoutSounds(s string) string {
	var kept strings.Builder
	for {
		before, after, ok := strings.Cut(s, " /")
		_, rest, closed := strings.Cut(after, "/")
		if !ok || !closed || after[0] == ' ' {
			return kept.String() + s
		}
		kept.WriteString(before)
		s = rest
	}
}

// teiSense is an entry, a homograph or a sense: each may hold translations and further senses.
type teiSense struct {
	Citations []struct {
		Type   string   `xml:"type,attr"`
		Quotes []string `xml:"quote"`
	} `xml:"cit"`
	Senses     []teiSense `xml:"sense"`
	Homographs []teiSense `xml:"hom"`
}

func (s *teiSense) translations(all []string) []string {
	for _, citation := range s.Citations {
		if citation.Type == "trans" || citation.Type == "translation" {
			all = append(all, citation.Quotes...)
		}
	}
	for _, inner := range slices.Concat(s.Homographs, s.Senses) {
		all = inner.translations(all)
	}
	return all
}

// tei reads the XML in which FreeDict's dictionaries are written.
func tei(path string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		file, err := formats.Open(path, "")
		if err != nil {
			yield(Entry{}, err)
			return
		}
		defer file.Close()
		decoder := xml.NewDecoder(file)
		decoder.Strict = false
		decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is text already
		for {
			var entry struct {
				Headwords []string `xml:"form>orth"`
				teiSense
			}
			token, err := decoder.Token()
			if start, ok := token.(xml.StartElement); ok && start.Name.Local == "entry" {
				err = decoder.DecodeElement(&entry, &start)
			}
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Entry{}, fmt.Errorf("%s: %w", path, err))
				}
				return
			}
			list := func(all []string) []string { return terms(withoutLabels(strings.Join(all, ";")), ";") }
			for _, e := range pairs(list(entry.Headwords), bareInfinitives(list(entry.translations(nil)))) {
				if !yield(e, nil) {
					return
				}
			}
		}
	}
}
