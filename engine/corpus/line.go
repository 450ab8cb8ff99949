package corpus

import (
	"math"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/text"
	"motjuste/models"
)

// MostWords is the number of tokens of a segment that are read; positions must fit a link.
const MostWords = math.MaxUint16 / 8

// A Word is a token with the corpus's numbers for it.
type Word struct {
	Start, End int32 // in its line's text
	Form, Stem ID
	Kind       text.Kind
	Content    bool
}

// Span returns where the word stands in its line's text.
func (w Word) Span() models.Span { return models.Span{Start: int(w.Start), End: int(w.End)} }

// A Line is one side of a segment, split into words.
type Line struct {
	Text  string
	Words []Word
	// NewStems spells the stems that the corpus does not know.
	NewStems map[ID]string
}

// Span returns where the words [from, to) stand in the text.
func (l Line) Span(from, to int) models.Span {
	return models.Span{Start: int(l.Words[from].Start), End: int(l.Words[to-1].End)}
}

// EndsSentence reports whether a word of the line is a full stop, a colon or the like.
func (l Line) EndsSentence(w Word) bool {
	r, _ := utf8.DecodeRuneInString(l.Text[w.Start:])
	return w.Kind == text.Punctuation && (r == ':' || unicode.Is(unicode.Sentence_Terminal, r))
}

// Closes reports whether the line ends as a sentence does.
func (l Line) Closes() bool {
	for i := len(l.Words) - 1; i >= 0 && l.Words[i].Kind != text.Word; i-- {
		if l.EndsSentence(l.Words[i]) {
			return true
		}
	}
	return false
}

// Stems returns each word's stem, as the aligner takes them.
func (l Line) Stems() []ID {
	stems := make([]ID, len(l.Words))
	for i, w := range l.Words {
		stems[i] = w.Stem
	}
	return stems
}

// Read splits any text of one of the corpus's languages.
func (c *Corpus) Read(side models.Side, s string) Line {
	var buffer [64]text.Token
	language, known := c.Languages[side], &c.Sides[side]
	tokens := language.AppendTokens(buffer[:0], s)
	words := make([]Word, min(len(tokens), MostWords))
	var newStems map[ID]string
	for i := range words {
		t := &tokens[i]
		if form, ok := known.FormNames.Find(t.Form); ok {
			words[i] = known.word(form)
		} else {
			stem := language.Stem(*t)
			words[i] = Word{Form: unknown(t.Form), Stem: c.StemID(side, stem), Kind: t.Kind, Content: language.IsContent(*t)}
			if id := words[i].Stem; !Known(id) && t.Kind == text.Word {
				if newStems == nil {
					newStems = map[ID]string{}
				}
				newStems[id] = stem
			}
		}
		words[i].Start, words[i].End = int32(t.Span.Start), int32(t.Span.End)
	}
	return Line{s, words, newStems}
}

// StemName spells the stem of word i of a line.
func (l Line) StemName(c *Corpus, side models.Side, i int) string {
	if stem := l.Words[i].Stem; Known(stem) {
		return c.Sides[side].StemNames.At(int(stem))
	}
	return l.NewStems[l.Words[i].Stem]
}

// StemID returns the number of a stem.
func (c *Corpus) StemID(side models.Side, stem string) ID {
	if id, ok := c.Sides[side].StemNames.Find(stem); ok {
		return id
	}
	return unknown(stem)
}

// Line returns one side of a unit. It splits the text again, for the offsets.
func (c *Corpus) Line(side models.Side, unit uint32) Line {
	return c.Read(side, c.Sides[side].Text.At(int(unit)))
}

// AppendWords appends the words of a unit, without their offsets. It is much cheaper than [Corpus.Line].
func (s *Side) AppendWords(words []Word, unit uint32) []Word {
	for _, form := range s.Words.At(int(unit)) {
		words = append(words, s.word(form))
	}
	return words
}

// IsContent reports whether a known stem is that of a content word.
func (s *Side) IsContent(stem ID) bool { return s.Forms[s.Stems[stem].Form].Content }

func (s *Side) word(form ID) Word {
	f := &s.Forms[form]
	return Word{Form: form, Stem: f.Stem, Kind: f.Kind, Content: f.Content}
}

// Plain returns the words [from, to) of a line as they would stand in the middle of a
// sentence: without accelerator marks, and without a capital that is due to their place.
func (c *Corpus) Plain(side models.Side, l Line, from, to int) string {
	known, plain := &c.Sides[side], ""
	for i := from; i < to; i++ {
		w := l.Words[i]
		if i > from && l.Words[i-1].End < w.Start && !c.Languages[side].Unspaced {
			plain += " "
		}
		if Known(w.Form) {
			plain += known.FormNames.At(int(known.Forms[w.Form].Plain))
		} else if tokens := c.Languages[side].Tokens(w.Span().In(l.Text)); len(tokens) == 1 {
			plain += tokens[0].Form
		} else {
			plain += w.Span().In(l.Text)
		}
	}
	return plain
}
