package formats

import "motjuste/models"

// A decoding builds a passage from pieces of a file, in order.
// A passage of one plain piece shares the file's bytes.
type decoding struct {
	file    string
	base    int // the file offset that the passage counts from
	next    int // the file offset that the text so far runs up to
	buffer  []byte
	passage models.Passage
}

// decodeFrom starts a passage of the unit at hand.
func (r *reading) decodeFrom(start int) decoding {
	return decoding{file: r.Text, base: r.start, next: start, passage: models.Passage{Span: span(start, start).Shift(-r.start)}}
}

func (d *decoding) len() int { return len(d.passage.Text) + len(d.buffer) }

// copy adds a piece of the file as it stands.
func (d *decoding) copy(raw models.Span) { d.put(raw.In(d.file), raw) }

// tag adds a piece of the file that is markup.
func (d *decoding) tag(raw models.Span) {
	d.passage.Tags = append(d.passage.Tags, span(d.len(), d.len()+raw.Len()))
	d.copy(raw)
}

// put adds the text that a piece of the file stands for.
func (d *decoding) put(text string, raw models.Span) {
	if raw.Start != d.next {
		d.anchor(d.next)
		d.anchor(raw.Start)
	}
	switch {
	case d.len() == 0:
		d.passage.Text = text
	case text != "":
		d.buffer = append(append(d.buffer, d.passage.Text...), text...)
		d.passage.Text = ""
	}
	if d.next = raw.End; len(text) != raw.Len() {
		d.anchor(raw.End)
	}
}

func (d *decoding) anchor(offset int) {
	a := models.Anchor{Text: int32(d.len()), File: int32(offset - d.base)}
	if n := len(d.passage.Anchors); n == 0 || d.passage.Anchors[n-1] != a {
		d.passage.Anchors = append(d.passage.Anchors, a)
	}
}

// until ends the passage at a file offset.
func (d *decoding) until(end int) models.Passage {
	if d.buffer != nil {
		d.passage.Text = string(d.buffer)
	}
	d.passage.Span.End = end - d.base
	return d.passage
}

// absentAt returns a passage that the file has no place for yet, but would have near an offset.
func (r *reading) absentAt(offset int) models.Passage {
	return models.Passage{Absent: true, Span: span(offset, offset).Shift(-r.start)}
}

// quoted decodes a string with backslash escapes, from an offset to the closing quote, or to the end of the line.
func (r *reading) quoted(text *decoding, at int, unescape func(string) (value string, size int)) {
	for {
		end := at
		for end < len(r.Text) && !endsPlainText[r.Text[end]] {
			end++
		}
		text.copy(span(at, end))
		if end == len(r.Text) || r.Text[end] != '\\' {
			return
		}
		value, size := unescape(r.Text[end:])
		if size == 0 {
			value, size = `\`, 1
			r.problem(span(end, end+1), `unknown escape; a backslash is written \\`)
		}
		at = end + size
		text.put(value, span(end, at))
	}
}

var endsPlainText = [256]bool{'"': true, '\\': true, '\n': true, '\r': true}
