package servertest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

// Render writes an answer about a file for people and for patterns: a line for each value, keys in
// order, a URI as the file's name, and a range as its start (counted from 1) and the text that it covers.
//
//	items.0.code: placeholder
//	items.0.range: 7:9 «%s»
func (e *Editor) Render(answer json.RawMessage, name string) string {
	var value any
	if err := json.Unmarshal(answer, &value); err != nil {
		return err.Error()
	}
	var out strings.Builder
	e.render(&out, "", value, name)
	return out.String()
}

func (e *Editor) render(out *strings.Builder, key string, value any, name string) {
	line := func(value any) {
		text := strings.ReplaceAll(fmt.Sprint(value), "\n", "\n    ")
		out.WriteString(strings.TrimPrefix(strings.TrimPrefix(key, ".")+": ", ": ") + strings.ReplaceAll(text, "    \n", "\n") + "\n")
	}
	switch value := value.(type) {
	case nil:
		line("null")
	case string:
		if strings.HasPrefix(value, "file://") {
			value = e.Name(value)
		}
		line(value)
	case []any:
		if len(value) == 0 {
			line("[]")
		}
		for i, item := range value {
			e.render(out, fmt.Sprint(key, ".", i), item, name)
		}
	case Object:
		if _, isRange := value["start"].(Object); isRange {
			line(e.quote(value, name))
			return
		}
		for _, holder := range []any{value, value["textDocument"]} {
			if holder, ok := holder.(Object); ok && holder["uri"] != nil {
				name = e.Name(fmt.Sprint(holder["uri"]))
			}
		}
		for _, field := range slices.Sorted(maps.Keys(value)) {
			e.render(out, key+"."+field, value[field], name)
		}
	default:
		line(value)
	}
}

func (e *Editor) quote(value Object, name string) string {
	var r protocol.Range
	raw, _ := json.Marshal(value) // it came from JSON
	if err := json.Unmarshal(raw, &r); err != nil {
		return err.Error()
	}
	text := e.Text(name)
	return fmt.Sprintf("%d:%d «%s»", r.Start.Line+1, r.Start.Character+1, Span(text, r).In(text))
}
