package engine

import (
	"unsafe"

	"motjuste/models"
)

// pages hold a document's text while it is typed in. A new string for each keystroke would
// cost more than all else in a large file, and keep the garbage collector running. So two arrays
// take turns, and the older is written over from the first byte that differs, if nobody can still read it.
type pages struct {
	shown, spare []byte // the present text and the one before; nil where that was an ordinary string
	same         int    // bytes at the start of spare that equal the present text's
}

// roomToType is how much a text can grow before it needs new pages.
const roomToType = 16 << 10

// turn returns text after an edit. Text is the result of the last turn, if there was one.
// With reuse, the result of the turn before that changes, and must not be read again.
func (p *pages) turn(text string, e models.Edit, reuse bool) string {
	next := p.spare[:min(p.same, e.Span.Start, len(p.spare))]
	if size := len(text) - e.Span.Len() + len(e.Text); !reuse || cap(next) < size {
		next = make([]byte, 0, size+roomToType)
	}
	next = append(next, text[len(next):e.Span.Start]...)
	next = append(append(next, e.Text...), text[e.Span.End:]...)
	p.shown, p.spare, p.same = next, p.shown, e.Span.Start
	return unsafe.String(unsafe.SliceData(next), len(next))
}
