package formats

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"motjuste/models"
)

// A jsonValue is a node of a JSON file. encoding/json stops at the first mistake, so this scanner is ours.
type jsonValue struct {
	kind     byte // its first character: a quote, a brace or a bracket; else 0
	key      string
	text     message     // of a string
	whole    models.Span // from its key, if it has one
	inner    int         // where the value itself starts
	children []*jsonValue
	byKey    map[string]*jsonValue
}

// child returns a member or an element, or nil. It may be called on nil.
func (v *jsonValue) child(key string) *jsonValue {
	if v == nil {
		return nil
	}
	return v.byKey[key]
}

// maxJSONDepth is the deepest nesting that is read.
const maxJSONDepth = 100

// jsonRoot reads the file at hand. It returns nil if that holds no value.
func (r *reading) jsonRoot() *jsonValue {
	at := r.skipJSONBlank(0)
	if at == len(r.Text) {
		return nil
	}
	root := r.jsonValue(at, 0)
	if at = r.skipJSONBlank(root.whole.End); at < len(r.Text) {
		r.problem(span(at, at+1), "text after the end of the catalog")
	}
	return root
}

// skipJSONBlank skips comments too, which many catalogs have.
func (r *reading) skipJSONBlank(at int) int {
	for {
		switch at = skipBlank(r.Text, at); {
		case strings.HasPrefix(r.Text[at:], "//"):
			_, at = lineAt(r.Text, at)
		case strings.HasPrefix(r.Text[at:], "/*"):
			_, rest, _ := strings.Cut(r.Text[at+len("/*"):], "*/")
			at = len(r.Text) - len(rest)
		default:
			return at
		}
	}
}

func (r *reading) jsonValue(at, depth int) *jsonValue {
	v := &jsonValue{kind: r.Text[at], whole: span(at, at+1), inner: at}
	switch {
	case v.kind == '"':
		r.start = at
		v.text = r.jsonString()
		v.whole.End = r.afterQuote(v.text)
	case v.kind != '{' && v.kind != '[':
		rest := r.Text[at:]
		word := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789+-.eEtrufalsn"))]
		v.kind, v.whole.End = 0, at+len(word)
		if _, err := strconv.ParseFloat(word, 64); err != nil && word != "true" && word != "false" && word != "null" {
			v.whole.End = r.strayJSON(at, "expected a value")
		}
	case depth == maxJSONDepth:
		r.problem(v.whole, "values are nested more than %d deep; the rest of the file is skipped", maxJSONDepth)
		v.kind, v.whole.End = 0, len(r.Text)
	default:
		r.jsonMembers(v, depth)
	}
	return v
}

func (r *reading) afterQuote(s message) int {
	end := s.start + s.Span.End
	if strings.HasPrefix(r.Text[end:], `"`) {
		end++
	}
	return end
}

// strayJSON reports the rest of a line, and returns where it ends, less a brace that opens the next lines.
func (r *reading) strayJSON(at int, expected string) int {
	end, _ := lineAt(r.Text, at)
	r.problem(span(at, end), `%s; a quote inside a string is written \"`, expected)
	return max(at+1, at+len(strings.TrimRight(r.Text[at:end], "{[ ")))
}

func (r *reading) jsonMembers(v *jsonValue, depth int) {
	v.byKey = map[string]*jsonValue{}
	at, parted := v.whole.End, true
	for at = r.skipJSONBlank(at); at < len(r.Text); at = r.skipJSONBlank(at) {
		start, key := at, strconv.Itoa(len(v.children))
		switch c := r.Text[at]; {
		case c == '}' || c == ']':
			v.whole.End = at + 1
			return
		case c == ',':
			at, parted = at+1, true
			continue
		case v.kind == '[' || c == '{' || c == '[':
		case c != '"':
			at, parted = r.strayJSON(at, "expected a key in quotes"), true
			if n := len(v.children); n > 0 {
				v.children[n-1].text.flawed = true
			}
			continue
		default:
			r.start = at
			name := r.jsonString()
			if key, at = name.Text, r.skipJSONBlank(r.afterQuote(name)); !strings.HasPrefix(r.Text[at:], ":") {
				r.problem(span(start, r.afterQuote(name)), "expected a colon after this key")
				parted = true
				continue
			}
			if at = r.skipJSONBlank(at + 1); at == len(r.Text) || strings.IndexByte(",}]", r.Text[at]) >= 0 {
				r.problem(span(start, r.afterQuote(name)), "this key has no value")
				continue
			}
		}
		if n := len(v.children); !parted && !v.children[n-1].text.flawed {
			r.problem(span(start, start+1), "expected a comma before this")
		}
		child := r.jsonValue(at, depth+1)
		child.key, child.whole.Start = key, start
		v.children, v.byKey[key] = append(v.children, child), child
		at, parted = child.whole.End, false
	}
	if v.whole.End = at; depth == 0 {
		r.problem(span(v.inner, v.inner+1), "this %c is not closed", v.kind)
	}
}

// jsonString reads the string whose quote is at r.start. It ends with its line at the latest.
func (r *reading) jsonString() message {
	before := len(r.Problems)
	text := r.decodeFrom(r.start + 1)
	r.quoted(&text, r.start+1, jsonEscape)
	if !strings.HasPrefix(r.Text[text.next:], `"`) {
		r.problem(span(r.start, text.next), "this string has no closing quote")
	}
	m := r.message(text.until(text.next))
	m.flawed = len(r.Problems) > before
	return m
}

// jsonEscape decodes the escape that s starts with. Its size is 0 if there is none.
func jsonEscape(s string) (value string, size int) {
	const letters, values = `ntr"\/bf`, "\n\t\r\"\\/\b\f"
	unit := func(s string) rune {
		if len(s) < len(`\u0000`) || !strings.HasPrefix(s, `\u`) {
			return -1
		}
		code, err := strconv.ParseUint(s[2:6], 16, 16)
		if err != nil {
			return -1
		}
		return rune(code)
	}
	if first := unit(s); first >= 0 {
		if pair := utf16.DecodeRune(first, unit(s[6:])); pair != utf8.RuneError {
			return string(pair), 12
		}
		return string(first), 6
	}
	if len(s) > 1 {
		if i := strings.IndexByte(letters, s[1]); i >= 0 {
			return values[i : i+1], 2
		}
	}
	return "", 0
}
