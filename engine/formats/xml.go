package formats

import (
	"slices"
	"strings"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// rootIs returns a test for the name of an XML file's root element.
func rootIs(name string) func(head string) bool {
	return func(head string) bool {
		if !startsAsXML(head) {
			return false
		}
		for s := (xmltree.Scanner{Text: head}); ; {
			if tag, ok := s.Next(); !ok || tag.Kind != xmltree.Comment {
				return tag.Name == name
			}
		}
	}
}

func startsAsXML(head string) bool { return strings.HasPrefix(head[skipBlank(head, 0):], "<") }

// scanXML returns a scanner at r.start that reports to the document.
func (r *reading) scanXML() *xmltree.Scanner {
	return &xmltree.Scanner{Text: r.Text, Offset: r.start, Report: func(at models.Span, message string) { r.problem(at, "%s", message) }}
}

// xmlUnit reads the element at r.start.
func (r *reading) xmlUnit() *xmltree.Element {
	s := r.scanXML()
	tag, _ := s.Next()
	return s.Element(tag)
}

// editable returns the part of a unit's element that can be read again on its own.
func editable(unit *xmltree.Element) models.Span { return span(unit.Span.End, unit.Outer.End) }

// checkEnd reports a file that was cut short.
func (r *reading) checkEnd(root string) {
	if !strings.Contains(r.Text[max(0, len(r.Text)-headSize):], root+">") {
		r.problem(span(len(r.Text), len(r.Text)), "the file ends before </%s>", root)
	}
}

// nativeCode names the inline elements whose content is code of the original document, not prose.
var nativeCode = []string{"ph", "bpt", "ept", "it", "ut"}

// xmlPassage decodes the content of an element. Its inline elements stand as they are written.
func (r *reading) xmlPassage(e *xmltree.Element) models.Passage {
	if e.Kind == xmltree.Empty {
		return r.absentAt(e.Span.End)
	}
	text := r.decodeFrom(e.Inner.Start)
	r.xmlContent(&text, e)
	return text.until(e.Inner.End)
}

func (r *reading) xmlContent(text *decoding, e *xmltree.Element) {
	for before, child := range e.Content() {
		r.xmlText(text, before, false)
		switch {
		case child == nil || child.Kind == xmltree.Comment:
		case child.Kind == xmltree.CDATA:
			r.xmlText(text, child.Data(), true)
		case child.Kind == xmltree.Empty && controlCharacter(child) != "":
			text.put(controlCharacter(child), child.Outer)
		case child.Kind == xmltree.Empty || slices.Contains(nativeCode, child.Name):
			text.tag(child.Outer)
		default:
			text.tag(child.Span)
			r.xmlContent(text, child)
			if child.Outer.End > child.Inner.End {
				text.tag(span(child.Inner.End, child.Outer.End))
			}
		}
	}
}

// controlCharacter decodes the elements by which XLIFF 2 and Qt write what XML forbids.
func controlCharacter(e *xmltree.Element) (character string) {
	switch e.Name {
	case "cp":
		character, _ = xmltree.Escape("&#x" + e.Attr("hex") + ";")
	case "byte":
		character, _ = xmltree.Escape("&#" + e.Attr("value") + ";")
	}
	return character
}

func (r *reading) xmlText(text *decoding, raw models.Span, isData bool) {
	for raw.Len() > 0 {
		n := xmltree.IndexEscape(raw.In(r.Text))
		if n < 0 {
			text.copy(raw)
			return
		}
		at := raw.Start + n
		text.copy(span(raw.Start, at))
		value, size := xmltree.Escape(r.Text[at:raw.End])
		if size == 0 || isData && r.Text[at] == '&' {
			if value, size = "&", 1; !isData {
				r.problem(span(at, at+1), "this & starts no known entity; in text it is written &amp;")
			}
		}
		raw.Start = at + size
		text.put(value, span(at, raw.Start))
	}
}
