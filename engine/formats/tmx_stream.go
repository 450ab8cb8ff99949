package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"motjuste/engine/formats/xmltree"
	"motjuste/engine/text"
	"motjuste/models"
)

const (
	// chunkSize is how much of a memory is scanned at a time: it stays in the processor's cache.
	chunkSize = 256 << 10
	// maxUnitSize bounds the text that is held while a unit's end is sought.
	maxUnitSize = 16 << 20
)

// A tmxStream reads a memory in chunks that end with a unit.
type tmxStream struct {
	chooser variantChooser
	report  func(line int, message string)
	yield   func(models.Unit) bool

	line           int    // at which the chunk starts, from 0
	document       string // the last one, which outlives its chunk
	units, lacking int
	ended          bool
}

// streamTMX yields the finished units of a memory in a pair of languages.
func streamTMX(file io.Reader, pair models.Pair, report func(line int, message string), yield func(models.Unit) bool) {
	t := tmxStream{chooser: variantChooser{pair: pair}, report: report, yield: yield}
	buffer := make([]byte, 0, chunkSize)
	for {
		n, err := fill(file, buffer[len(buffer):cap(buffer)])
		buffer = buffer[:len(buffer)+n]
		end := len(buffer)
		if err == nil {
			if end = bytes.LastIndex(buffer, []byte("</tu>")); end >= 0 {
				end += len("</tu>")
			} else if len(buffer) < maxUnitSize {
				buffer = slices.Grow(buffer, len(buffer))
				continue
			} else {
				end = len(buffer)
				report(t.line+1, fmt.Sprintf("skipped a unit that is %v", tooLarge(maxUnitSize)))
			}
		}
		if !t.scan(string(buffer[:end])) {
			return
		}
		if buffer = buffer[:copy(buffer, buffer[end:])]; err != nil {
			t.finish(err)
			return
		}
	}
}

// fill is io.ReadFull, but keeps the end of a file apart from a compressed stream that was cut short.
func fill(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	return n, err
}

func (t *tmxStream) scan(chunk string) bool {
	lines, flawed, valid := Lines{Text: chunk}, false, utf8.ValidString(chunk)
	s := xmltree.Scanner{Text: chunk, Report: func(at models.Span, message string) {
		if !flawed {
			t.report(t.line+lines.At(at.Start), message)
		}
		flawed = true
	}}
	for tag, ok := s.Next(); ok; tag, ok = s.Next() {
		if tag.Name != "tu" || tag.Kind != xmltree.Start {
			t.ended = t.ended || tag.Name == "tmx" && tag.Kind != xmltree.Start
			continue
		}
		flawed = false
		tu := s.Element(tag)
		variants := t.chooser.choose(tu)
		if t.units++; flawed {
			continue
		}
		if variants[models.Source] == nil || variants[models.Target] == nil {
			t.lacking++
			continue
		}
		u, finished := tuDetails(tu, variants[models.Target])
		source := variants[models.Source].Child("seg")
		u.Source, u.Target = memoryText(source), memoryText(variants[models.Target].Child("seg"))
		u.Line = t.line + lines.At(source.Inner.Start)
		if u.Document != t.document {
			t.document = strings.Clone(u.Document)
		}
		u.Document = t.document
		if !valid && !utf8.ValidString(tu.Inner.In(chunk)) {
			t.report(u.Line, notUTF8)
		} else if max(len(u.Source), len(u.Target)) > maxSegmentSize {
			t.report(u.Line, tooLong)
		} else if finished && u.Source != "" && u.Target != "" && u.Source != u.Target && !t.yield(u) {
			return false
		}
	}
	t.line += lines.At(len(chunk)) - 1
	return true
}

func (t *tmxStream) finish(err error) {
	switch {
	case !errors.Is(err, io.EOF):
		t.report(t.line+1, "cannot be read past here: "+err.Error())
	case !t.ended:
		t.report(t.line+1, "the file ends before </tmx>")
	}
	if t.lacking > 0 {
		codes := slices.Sorted(maps.Keys(t.chooser.spellings))
		t.report(0, fmt.Sprintf("skipped %d of %d units that lack %s or %s; the file's languages are %q",
			t.lacking, t.units, t.chooser.pair.Source, t.chooser.pair.Target, codes))
	}
}

// memoryText returns a segment's text. An inline code stands as the original document had it,
// such as <b> or %s, where that is known for a code, and else as an empty tag.
func memoryText(e *xmltree.Element) string {
	if e.First == nil {
		return e.Text()
	}
	var out strings.Builder
	for before, child := range e.Content() {
		out.WriteString(xmltree.Unescape(before.In(e.Source)))
		switch {
		case child == nil:
		case child.Kind != xmltree.Empty && !slices.Contains(nativeCode, child.Name):
			out.WriteString(memoryText(child))
		case isCode(child.Text()):
			out.WriteString(child.Text())
		default:
			out.WriteString("<" + child.Name + "/>")
		}
	}
	return out.String()
}

func isCode(s string) bool {
	covered := 0
	for _, code := range text.Codes(s) {
		covered += code.Span.Len()
	}
	return covered == len(s) && s != ""
}
