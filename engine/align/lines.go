package align

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"motjuste/engine/text"
	"motjuste/models/flat"
)

// longestLine is the most bytes that [ReadLines] takes in one line.
const longestLine = 16 << 20

// ReadLines reads tokenised "source ||| target" lines, as fast_align does, and stems their words.
// A blank line is an empty pair.
func ReadLines(r io.Reader, languages [2]*text.Language) (Bitext, error) {
	var (
		bitext Bitext
		forms  [2]flat.Vocabulary
	)
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		side, blank := 0, true
		for form := range strings.FieldsFuncSeq(lines.Text(), func(r rune) bool { return r == ' ' || r == '\t' }) {
			if blank = false; form == "|||" && side == 0 {
				side = 1
				continue
			}
			id, _ := forms[side].Add(form)
			bitext.Words[side].Items = append(bitext.Words[side].Items, id)
		}
		if side == 0 && !blank {
			return Bitext{}, fmt.Errorf(`line %d: no " ||| " between source and target`, bitext.Words[0].Len()+1)
		}
		bitext.Words[0].Close()
		bitext.Words[1].Close()
	}
	if err := lines.Err(); err != nil {
		return Bitext{}, fmt.Errorf("line %d: %w", bitext.Words[0].Len()+1, err)
	}
	for side, language := range languages {
		bitext.Spellings[side] = stem(bitext.Words[side].Items, &forms[side].Strings, language)
	}
	return bitext, nil
}

// stem replaces the ids of forms with those of their stems, which it returns.
func stem(words []uint32, forms *flat.Strings, language *text.Language) *flat.Strings {
	spelled := make([]string, forms.Len())
	for id := range spelled {
		spelled[id] = forms.At(id)
	}
	language = language.WithEndings(language.LearnEndings(spelled))
	var stems flat.Vocabulary
	ids := make([]uint32, len(spelled))
	for id, form := range spelled {
		ids[id], _ = stems.Add(language.Stem(text.Token{Form: form, Lemma: form}))
	}
	for i, form := range words {
		words[i] = ids[form]
	}
	return &stems.Strings
}

// WriteLines writes each pair's links as a line of "source-target" positions, counted from 0.
func WriteLines(w io.Writer, links *flat.Lists[Link]) error {
	out := bufio.NewWriter(w)
	var line []byte
	for i := range links.Len() {
		line = line[:0]
		for k, link := range links.At(i) {
			if k > 0 {
				line = append(line, ' ')
			}
			line = append(strconv.AppendUint(line, uint64(link.Source), 10), '-')
			line = strconv.AppendUint(line, uint64(link.Target), 10)
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
