package formats

import (
	"fmt"
	"strings"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// escapeXML returns text as it is typed into a target.
func escapeXML(at target, text string) string {
	if raw := at.raw().In(at.Text); strings.HasPrefix(raw, "<![CDATA[") && strings.HasSuffix(raw, "]]>") {
		return strings.ReplaceAll(text, "]]>", "]]]]><![CDATA[>")
	}
	return at.markup(text, at.tagsIn(text))
}

// xmlContent returns text as a target's whole content. Tags that do not pair up become text, so that it is well-formed.
func (t target) xmlContent(text string) string {
	tags := t.tagsIn(text)
	paired := make([]bool, len(tags))
	var open []int
	for i, tag := range tags {
		switch n := len(open); {
		case tag.Kind == xmltree.Start:
			open = append(open, i)
		case tag.Kind == xmltree.Empty:
			paired[i] = true
		case n > 0 && tags[open[n-1]].Name == tag.Name:
			paired[i], paired[open[n-1]], open = true, true, open[:n-1]
		}
	}
	var kept []xmltree.Tag
	for i, tag := range tags {
		if paired[i] {
			kept = append(kept, tag)
		}
	}
	return t.markup(text, kept)
}

// tagsIn finds the segment's own tags in text. An element of native code counts as one empty tag.
func (t target) tagsIn(text string) []xmltree.Tag {
	var found []xmltree.Tag
	scanner := xmltree.Scanner{Text: text}
	for tag, ok := scanner.Next(); ok; tag, ok = scanner.Next() {
		if own := t.tagAt(text[tag.Span.Start:]); len(own) >= len(tag.Raw) {
			if len(own) > len(tag.Raw) {
				tag.Kind, tag.Span.End = xmltree.Empty, tag.Span.Start+len(own)
			}
			found, scanner.Offset = append(found, tag), tag.Span.End
		} else {
			scanner.Offset = tag.Span.Start + 1 // what looks like a comment is text, and may hold tags
		}
	}
	return found
}

// tagAt returns the tag of the segment that text starts with, or "".
func (t target) tagAt(text string) string {
	for _, p := range [...]*models.Passage{&t.Source, &t.Target} {
		for _, tag := range p.Tags {
			if strings.HasPrefix(text, tag.In(p.Text)) {
				return tag.In(p.Text)
			}
		}
	}
	return ""
}

// markup escapes text, but for the tags given.
func (t target) markup(text string, tags []xmltree.Tag) string {
	// Some tools write quotes as entities; the unit shows which kind wrote this file.
	source := t.Source.Span.Shift(t.start).In(t.Text)
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case len(tags) > 0 && i == tags[0].Span.Start:
			out.WriteString(tags[0].Span.In(text))
			i, tags = tags[0].Span.End-1, tags[1:]
		case xmlEntities[c] != "" && (c != '"' && c != '\'' || strings.Contains(source, xmlEntities[c])):
			out.WriteString(xmlEntities[c])
		case c == '\n':
			out.WriteString(lineEnd(t.Text))
		case c < ' ' && c != '\t':
			fmt.Fprintf(&out, t.controlForm(c), c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// controlForm returns how the file writes a control character. TMX and XLIFF 1.2 have no
// way that XML 1.0 allows, and their tools use references.
func (t target) controlForm(c byte) string {
	switch {
	case c == '\r':
	case t.document.Format == "qt":
		return `<byte value="x%X"/>`
	case t.reading().xmlUnit().Name == "unit":
		return `<cp hex="%04X"/>`
	}
	return "&#x%X;"
}

var xmlEntities = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;", '"': "&quot;", '\'': "&apos;"}

// fullName returns a tag's name with its namespace prefix.
func fullName(tag *xmltree.Tag) string { return tag.Raw[1:strings.IndexAny(tag.Raw, " \t\r\n/>")] }

// setContent returns the edit that gives an element new content, which is markup.
func setContent(e *xmltree.Element, content string) models.Edit {
	if e.Kind == xmltree.Empty {
		return models.Edit{Span: span(e.Span.End-len("/>"), e.Span.End), Text: ">" + content + "</" + fullName(&e.Tag) + ">"}
	}
	return models.Edit{Span: e.Inner, Text: content}
}

// setAttr returns the edits that give an attribute a value that needs no escaping.
func setAttr(tag *xmltree.Tag, name, value string) []models.Edit {
	switch at, ok := tag.AttrSpan(name); {
	case !ok:
		return []models.Edit{{Span: at, Text: fmt.Sprintf(` %s="%s"`, name, value)}}
	case tag.Attr(name) != value:
		return []models.Edit{{Span: at, Text: value}}
	}
	return nil
}

// addAfter returns the edit that puts a new element after a sibling, laid out as that is.
func addAfter(sibling *xmltree.Element, name, attributes, content string) models.Edit {
	name = strings.TrimSuffix(fullName(&sibling.Tag), sibling.Name) + name
	gap := ""
	if indent, first := indentAt(sibling.Source, sibling.Span.Start); first {
		gap = lineEnd(sibling.Source) + indent
	}
	return models.Edit{Span: span(sibling.Outer.End, sibling.Outer.End), Text: gap + "<" + name + attributes + ">" + content + "</" + name + ">"}
}
