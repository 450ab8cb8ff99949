package formats

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"motjuste/models"
)

// escapeJSON writes letters beyond ASCII as escapes only in a file that does so throughout.
func escapeJSON(at target, text string) string {
	head := at.Text[:min(len(at.Text), headSize)]
	asciiOnly := strings.Contains(head, `\u`) && utf8.RuneCountInString(head) == len(head)
	var out strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\n\t\r\"\\", r); {
		case i >= 0:
			out.WriteString(`\` + `ntr"\`[i:i+1])
		case r < ' ' || asciiOnly && r >= utf8.RuneSelf:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func writeJSON(at target, text *string, _ models.State) []models.Edit {
	if text == nil {
		return nil
	}
	if !at.Target.Absent {
		return []models.Edit{{Span: at.raw(), Text: escapeJSON(at, *text)}}
	}
	original := at.reading()
	original.File = at.document.Files[models.Source]
	path := at.document.Reading.([][]string)[at.index]
	source, parent := original.jsonRoot(), at.reading().jsonRoot()
	w := jsonWriter{at, lineEnd(at.Text), cmp.Or(jsonIndent(at.Text, parent), jsonIndent(original.Text, source), "  ")}
	if parent == nil {
		return w.edit(span(len(at.Text), len(at.Text)), "", source, path, *text, "")
	}
	for len(path) > 0 && parent.child(path[0]) != nil {
		source, parent, path = source.child(path[0]), parent.child(path[0]), path[1:]
	}
	indent, _ := indentAt(at.Text, parent.whole.Start)
	if parent.kind == 0 && at.Text[parent.inner:parent.whole.End] == "null" {
		return w.edit(span(parent.inner, parent.whole.End), "", source, path, *text, indent)
	}
	if len(path) == 0 || parent.kind != source.kind || parent.kind == '[' && path[0] != strconv.Itoa(len(parent.children)) {
		return nil // the translation has something else in that place
	}
	place, lead, inner := parent.inner+1, "", indent+w.step
	sibling := previousSibling(source, parent, path[0])
	if sibling != nil {
		place, lead = sibling.whole.End, ","
		if own, first := indentAt(at.Text, sibling.whole.Start); first {
			inner = own
		}
	}
	edits := w.edit(span(place, place), lead+w.eol+inner+w.key(parent, path[0]), source.child(path[0]), path[1:], *text, inner)
	if edits != nil && sibling == nil && at.Text[place-1:parent.whole.End] == "{}" {
		edits[0].Text += w.eol + indent
	}
	return edits
}

// previousSibling returns the member that a new one follows: the nearest that it follows in the source, else the last.
func previousSibling(source, parent *jsonValue, key string) (sibling *jsonValue) {
	for _, v := range source.children {
		if v.key == key && sibling != nil && parent.kind == '{' {
			return sibling
		}
		sibling = cmp.Or(parent.child(v.key), sibling)
	}
	if n := len(parent.children); n > 0 {
		return parent.children[n-1]
	}
	return nil
}

// jsonIndent returns the white space that a file indents by, or "".
func jsonIndent(file string, root *jsonValue) string {
	if root != nil && root.children != nil {
		if indent, first := indentAt(file, root.children[0].whole.Start); first {
			return indent
		}
	}
	return ""
}

type jsonWriter struct {
	at        target
	eol, step string
}

func (w jsonWriter) key(parent *jsonValue, key string) string {
	if parent.kind == '[' {
		return ""
	}
	return `"` + escapeJSON(w.at, key) + `": `
}

// edit writes a text within the new values that a path leads through, which are of the source's kinds.
// There is none for an element of an array that would lack those before it.
func (w jsonWriter) edit(place models.Span, lead string, source *jsonValue, path []string, text, indent string) []models.Edit {
	trail := ""
	for _, key := range path {
		closing := "}"
		if source.kind == '[' {
			if closing = "]"; key != "0" {
				return nil
			}
		}
		trail = w.eol + indent + closing + trail
		indent += w.step
		lead += string(source.kind) + w.eol + indent + w.key(source, key)
		source = source.child(key)
	}
	return []models.Edit{{Span: place, Text: lead + `"` + escapeJSON(w.at, text) + `"` + trail}}
}
