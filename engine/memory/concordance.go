package memory

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

// A Hit is a place where a text is used: the words [From, To) of one side of an entry.
type Hit struct {
	Draft    *evidence.Draft // nil for the corpus
	Unit     uint32          // or the draft's row, which may be unfinished
	From, To int
}

// Find returns up to limit uses of a word or phrase, in any inflection and case and with any
// punctuation: first those in documents, then those of the corpus by tier. If it is nowhere a
// whole word, Find returns the words that contain it, as compounds and unspaced scripts need.
func Find(set *evidence.Set, side models.Side, phrase string, limit int) []Hit {
	f := finder{set: set, side: side, limit: limit, pattern: counted(set.Corpus.Read(side, phrase).Words)}
	if len(f.pattern) == 0 {
		return nil
	}
	f.inDrafts(func(line corpus.Line) (int, int) { return f.byStems(line.Words) })
	f.byWords()
	if len(f.hits) == 0 {
		phrase = strings.TrimSpace(phrase)
		f.inDrafts(func(line corpus.Line) (int, int) { return containing(line, phrase) })
		f.byBytes(phrase)
	}
	return f.hits
}

type finder struct {
	set     *evidence.Set
	side    models.Side
	pattern []corpus.Word
	limit   int
	hits    []Hit
}

func (f *finder) add(d *evidence.Draft, unit, from, to int) {
	if from < to && len(f.hits) < f.limit {
		f.hits = append(f.hits, Hit{d, uint32(unit), from, to})
	}
}

func (f *finder) inDrafts(find func(corpus.Line) (from, to int)) {
	for _, d := range drafts(f.set) {
		if d.Path() == "" {
			continue // loose text, which is in no file
		}
		for i, row := range d.Rows {
			from, to := find(LineOf(row, f.side))
			f.add(d, i, from, to)
		}
	}
}

// LineOf returns the side of a row whose words a [Hit] counts.
func LineOf(row *evidence.Row, side models.Side) corpus.Line {
	if side == models.Source {
		return row.Source().Line
	}
	return row.Translation().Line
}

// byStems returns the first run of words that has the pattern's stems, or an empty one.
func (f *finder) byStems(words []corpus.Word) (from, to int) {
	for from := range words {
		matched := 0
		for to := from; to < len(words); to++ {
			if words[to].Stem == f.pattern[matched].Stem {
				if matched++; matched == len(f.pattern) {
					return from, to + 1
				}
			} else if matched == 0 || !isPunctuation(words[to]) {
				break
			}
		}
	}
	return 0, 0
}

// byWords reads through the corpus's word numbers for the pattern's rarest stem.
// That takes milliseconds for a million units, and spares an index of both sides.
func (f *finder) byWords() {
	side := &f.set.Corpus.Sides[f.side]
	if slices.ContainsFunc(f.pattern, func(w corpus.Word) bool { return !corpus.Known(w.Stem) }) {
		return
	}
	uses := func(w corpus.Word) uint32 { return side.Forms[side.Stems[w.Stem].Form].Count }
	rarest := slices.MinFunc(f.pattern, func(a, b corpus.Word) int { return cmp.Compare(uses(a), uses(b)) }).Stem
	wanted := make([]bool, len(side.Forms))
	for i := range wanted {
		wanted[i] = side.Forms[i].Stem == rarest
	}
	var words []corpus.Word
	for at := 0; len(f.hits) < f.limit; {
		skipped := slices.IndexFunc(side.Words.Items[at:], func(form corpus.ID) bool { return wanted[form] })
		if skipped < 0 {
			return
		}
		unit, _ := slices.BinarySearch(side.Words.Ends, uint32(at+skipped+1))
		if at = int(side.Words.Ends[unit]); f.set.Visible(uint32(unit)) {
			words = side.AppendWords(words[:0], uint32(unit))
			from, to := f.byStems(words)
			f.add(nil, unit, from, to)
		}
	}
}

// byBytes reads through the corpus's text.
func (f *finder) byBytes(phrase string) {
	c := f.set.Corpus
	texts, needle := &c.Sides[f.side].Text.Bytes, []byte(phrase)
	for at := 0; len(f.hits) < f.limit; {
		skipped := bytes.Index(texts.Items[at:], needle)
		if skipped < 0 {
			return
		}
		unit, _ := slices.BinarySearch(texts.Ends, uint32(at+skipped+1))
		if at = int(texts.Ends[unit]); f.set.Visible(uint32(unit)) {
			from, to := containing(c.Line(f.side, uint32(unit)), phrase)
			f.add(nil, unit, from, to)
		}
	}
}

// containing returns the words that the first occurrence of a text overlaps, or an empty run.
func containing(line corpus.Line, phrase string) (from, to int) {
	start := strings.Index(line.Text, phrase)
	if start < 0 {
		return 0, 0
	}
	span := models.Span{Start: start, End: start + len(phrase)}
	if at := positions(line.Words, func(w corpus.Word) bool { return w.Span().Overlaps(span) }); len(at) > 0 {
		return at[0], at[len(at)-1] + 1
	}
	return 0, 0
}
