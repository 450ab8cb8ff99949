package formats

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/bitext"
	"motjuste/models"
)

// A block is a paragraph, heading, list item or table cell, or a run of lines that are no prose.
type block struct {
	kind  bitext.Kind
	lines []models.Span // without markers, and without white space at either end
}

func (b *block) raw() models.Span { return span(b.lines[0].Start, b.lines[len(b.lines)-1].End) }

// prose is the sentences of one file of a pair.
type prose struct {
	text      string
	sentences []bitext.Sentence
	places    []sentencePlace
	joints    []models.Span      // line breaks, with the markers after them, that read as a space
	pieces    map[string][]piece // by a block's text: splitting is what takes time, so edits reuse it
	closed    map[string]bool    // an original's sentences that end in punctuation
}

type sentencePlace struct {
	raw, block models.Span
}

// A piece is a sentence of a block's text.
type piece struct {
	models.Span
	wording *bitext.Wording
}

// read returns the sentences of a file's blocks of prose. The lines between these become verbatim blocks.
func (s splitter) read(r *reading, blocks []block) *prose {
	p := &prose{text: r.Text, pieces: make(map[string][]piece, len(blocks)), closed: map[string]bool{}}
	p.sentences, p.places = make([]bitext.Sentence, 0, 2*len(blocks)), make([]sentencePlace, 0, 2*len(blocks))
	at := skipBlank(r.Text, 0)
	for _, b := range blocks {
		p.addVerbatim(s, span(at, lineStart(r.Text, b.raw().Start, at)))
		p.add(s, r, b)
		_, at = lineAt(r.Text, b.raw().End)
	}
	p.addVerbatim(s, span(at, len(r.Text)))
	return p
}

// lineStart returns where the line that holds an offset starts, but no less than a floor.
func lineStart(text string, offset, floor int) int {
	return floor + strings.LastIndexAny(text[floor:max(floor, offset)], "\r\n") + 1
}

// markers are what a line holds that has been begun as a block, but has no text yet.
const markers = "#>*+-.)0123456789 \t\r\n"

func (p *prose) addVerbatim(s splitter, raw models.Span) {
	raw = trimmed(p.text, raw)
	lines := raw.In(p.text)
	if strings.Trim(lines, markers) == "" && !strings.Contains(lines, "---") {
		return
	}
	// A marker on the last line belongs to what is about to be typed.
	if last := lineStart(lines, len(lines), 0); last > 0 && len(lines)-last < len("---") && strings.Trim(lines[last:], markers) == "" {
		raw = trimmed(p.text, span(raw.Start, raw.Start+last))
	}
	wording := p.split(s, raw.In(p.text), true)[0].wording
	p.sentences = append(p.sentences, bitext.Sentence{Wording: wording, Kind: bitext.Verbatim, Starts: true})
	p.places = append(p.places, sentencePlace{raw, raw})
}

func (p *prose) add(s splitter, r *reading, b block) {
	raw, joins := b.raw(), false
	if n := len(p.places); n > 0 && b.kind == bitext.Prose && p.sentences[n-1].Kind == b.kind {
		gap := span(p.places[n-1].raw.End, raw.Start)
		if joins = strings.TrimSpace(gap.In(p.text)) == ""; joins {
			p.joints = append(p.joints, gap)
		}
	}
	for i := 1; i < len(b.lines); i++ {
		p.joints = append(p.joints, span(b.lines[i-1].End, b.lines[i].Start))
	}
	whole := p.passage(raw)
	r.checkUTF8(whole.Text, raw)
	for i, sentence := range p.split(s, whole.Text, false) {
		at := whole.Locate(sentence.Span).Shift(raw.Start)
		if sentence.Len() > maxSegmentSize {
			r.problem(span(at.Start, at.Start), tooLong)
			joins = false
			continue
		}
		p.sentences = append(p.sentences, bitext.Sentence{Wording: sentence.wording, Kind: b.kind, Starts: i == 0, Joins: joins})
		joins = true
		if s.original == nil && sentence.wording.Ended() {
			p.closed[sentence.In(whole.Text)] = true
		}
		p.places = append(p.places, sentencePlace{at, raw})
	}
}

func (p *prose) split(s splitter, block string, verbatim bool) (pieces []piece) {
	key := block
	if verbatim {
		key = "\n" + block // which no block of prose starts with
	}
	for _, known := range s.known {
		if pieces, ok := known.pieces[key]; ok {
			p.pieces[key] = pieces
			return pieces
		}
	}
	if verbatim {
		pieces = []piece{{wording: bitext.ReadVerbatim(block)}}
	} else {
		for _, whole := range s.sentences(block) {
			for _, sentence := range s.partFromCopy(block, whole) {
				pieces = append(pieces, piece{sentence, bitext.Read(s.language, sentence.In(block)[:min(sentence.Len(), maxSegmentSize)], s.lexicon)})
			}
		}
	}
	p.pieces[key] = pieces
	return pieces
}

// passage decodes a span of the file, counting from its start.
func (p *prose) passage(raw models.Span) models.Passage {
	d := decoding{file: p.text, base: raw.Start, next: raw.Start}
	first := sort.Search(len(p.joints), func(i int) bool { return p.joints[i].Start >= raw.Start })
	for _, joint := range p.joints[first:] {
		if joint.End > raw.End {
			break
		}
		d.copy(span(d.next, joint.Start))
		if isUnspaced(p.text[:joint.Start], p.text[joint.End:]) {
			d.put("", span(joint.End, joint.End))
		} else {
			d.put(" ", joint)
		}
	}
	d.copy(span(d.next, raw.End))
	return d.until(raw.End)
}

// rawOf returns where a run of sentences stands in the file.
func (p *prose) rawOf(run models.Span) models.Span {
	return span(p.places[run.Start].raw.Start, p.places[run.End-1].raw.End)
}

// change finds the sentences that differ after an edit.
func (p *prose) change(after *prose, e models.Edit) (old, edited models.Span) {
	same := func(i, j, growth int) bool {
		a, b := p.sentences[i], after.sentences[j]
		a.Wording = b.Wording // the text is the same where the place is
		return a == b && p.places[i].raw.Shift(growth) == after.places[j].raw
	}
	first, i, j := 0, len(p.places), len(after.places)
	for first < min(i, j) && p.places[first].raw.End <= e.Span.Start && same(first, first, 0) {
		first++
	}
	if first > 0 && !p.sentences[first-1].Ended() && strings.Trim(p.text[p.places[first-1].raw.End:e.Span.Start], " ") == "" {
		first-- // a space goes on with it
	}
	for min(i, j) > first && p.places[i-1].raw.Start >= e.Span.End && same(i-1, j-1, len(e.Text)-e.Span.Len()) {
		i, j = i-1, j-1
	}
	return span(first, i), span(first, j)
}

func (p *prose) hasWords(run models.Span) bool {
	return slices.ContainsFunc(p.sentences[run.Start:run.End], func(s bitext.Sentence) bool { return s.HasWords })
}

// trimmed returns a span of a text without the white space at its ends.
func trimmed(text string, s models.Span) models.Span {
	s.End = s.Start + len(strings.TrimRightFunc(s.In(text), unicode.IsSpace))
	return span(s.End-len(strings.TrimLeftFunc(s.In(text), unicode.IsSpace)), s.End)
}

// isUnspaced reports whether two texts meet without a space, as in Chinese and Japanese.
func isUnspaced(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return isWide(last) && (isWide(first) || after == "")
}

func isWide(r rune) bool {
	return r >= 0x2E80 && columns(string(r)) == 2 && !unicode.Is(unicode.Hangul, r)
}
