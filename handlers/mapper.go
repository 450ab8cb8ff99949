package handlers

import (
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"motjuste/models"
)

// A mapper converts between the coordinates of one text. There are three kinds:
//
//   - An offset counts bytes of the file's UTF-8 text, from 0.
//   - A [protocol.Position] counts lines from 0, and columns from 0 in the units agreed
//     with the client: UTF-16 code units or bytes. A line ends in LF, CRLF or a bare CR.
//   - A [models.Place] counts bytes of a segment's decoded text. The document
//     converts it to and from an offset, so the mapper never sees one.
//
// The mapper knows the position of a landmark every few hundred bytes, and walks on from the
// nearest. So a conversion costs the same in any file, even one that is a single line.
// It is immutable.
type mapper struct {
	text      string
	utf8      bool       // columns count bytes
	landmarks []landmark // in order; the first is the start of the text
}

// A landmark is never inside a character or a CRLF.
type landmark struct{ offset, line, column int32 }

// stride weighs a walk (half of this, on average) against the landmarks that an edit must move.
const stride = 512

func newMapper(text string, utf8 bool) *mapper {
	m := &mapper{text: text, utf8: utf8, landmarks: make([]landmark, 1, 1+len(text)/stride)}
	m.survey(len(text))
	return m
}

// survey adds landmarks up to an offset, and returns the position there.
func (m *mapper) survey(end int) landmark {
	at := m.landmarks[len(m.landmarks)-1]
	for int(at.offset)+stride+utf8.UTFMax < end {
		at = m.walk(at, int(at.offset)+stride)
		m.landmarks = append(m.landmarks, at)
	}
	return m.walk(at, end)
}

// walk goes on from a landmark to the first boundary at or after an offset.
func (m *mapper) walk(at landmark, end int) landmark {
	for int(at.offset) < end {
		if c := m.text[at.offset]; '\r' < c && c < utf8.RuneSelf {
			at.offset++
			at.column++
		} else {
			at = m.step(at)
		}
	}
	return at
}

// step passes one character or line end.
func (m *mapper) step(at landmark) landmark {
	rest := m.text[at.offset:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == '\r' && len(rest) > 1 && rest[1] == '\n':
		return landmark{at.offset + 2, at.line + 1, 0}
	case r == '\r' || r == '\n':
		return landmark{at.offset + 1, at.line + 1, 0}
	case m.utf8:
		return landmark{at.offset + int32(size), at.line, at.column + int32(size)}
	}
	return landmark{at.offset + int32(size), at.line, at.column + int32(utf16.RuneLen(r))}
}

// before returns how many landmarks lie before an offset.
func (m *mapper) before(offset int) int {
	return sort.Search(len(m.landmarks), func(i int) bool { return int(m.landmarks[i].offset) >= offset })
}

// edited returns the mapper of text, which is m's text after the edit.
func (m *mapper) edited(edit models.Edit, text string) *mapper {
	// A landmark at either end of the edit goes too: it could end up inside a CRLF.
	kept, moved := m.landmarks[:max(1, m.before(edit.Span.Start))], m.landmarks[m.before(edit.Span.End+1):]
	next := &mapper{text: text, utf8: m.utf8}
	next.landmarks = append(make([]landmark, 0, len(m.landmarks)+2), kept...)
	if len(moved) == 0 {
		next.survey(len(text))
		return next
	}
	was := moved[0]
	now := next.survey(int(was.offset) + len(text) - len(m.text))
	next.landmarks = slices.Grow(next.landmarks, len(moved))
	for _, l := range moved {
		if l.line == was.line {
			l.column += now.column - was.column
		}
		next.landmarks = append(next.landmarks, landmark{l.offset + now.offset - was.offset, l.line + now.line - was.line, l.column})
	}
	return next
}

// reach walks to an offset from the nearest landmark, or from a point already found if that is nearer.
func (m *mapper) reach(found landmark, offset int) landmark {
	offset = min(max(offset, 0), len(m.text))
	if nearest := m.landmarks[m.before(offset+1)-1]; nearest.offset > found.offset || int(found.offset) > offset {
		found = nearest
	}
	return m.walk(found, offset)
}

func (l landmark) position() protocol.Position {
	return protocol.Position{Line: uint32(l.line), Character: uint32(l.column)}
}

func (m *mapper) rangeOf(span models.Span) protocol.Range {
	start := m.reach(landmark{}, span.Start)
	return protocol.Range{Start: start.position(), End: m.reach(start, span.End).position()}
}

// offset returns a position's offset. As the protocol asks, a column past its line's end means that end.
// A line past the last gives the end of the text, and false.
func (m *mapper) offset(p protocol.Position) (int, bool) {
	past := func(l landmark) bool {
		return uint32(l.line) > p.Line || uint32(l.line) == p.Line && uint32(l.column) > p.Character
	}
	at := m.landmarks[sort.Search(len(m.landmarks), func(i int) bool { return past(m.landmarks[i]) })-1]
	for int(at.offset) < len(m.text) {
		next := m.step(at)
		if past(next) {
			break
		}
		at = next
	}
	return int(at.offset), uint32(at.line) == p.Line
}

func (m *mapper) span(r protocol.Range) models.Span {
	start, _ := m.offset(r.Start)
	end, _ := m.offset(r.End)
	return models.Span{Start: min(start, end), End: max(start, end)}
}
