package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"motjuste/engine/formats"
	"motjuste/models"
)

// maxSettingsSize is far more than any hand-written file needs.
const maxSettingsSize = 256 << 10

// A settingsFile is one motjuste.toml, as far as it could be read.
type settingsFile struct {
	Settings
	path     string
	keys     []keyLine // in the file's order
	problems []models.Problem
	broken   bool // nothing of it can be used
}

type keyLine struct {
	key  string // dotted
	line int
}

// readSmall returns the text of a file that configures a project, which is empty if there is no such file.
func readSmall(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("not a regular file")
	case info.Size() > maxSettingsSize:
		return "", fmt.Errorf("larger than %d KiB", maxSettingsSize>>10)
	}
	return formats.ReadFile(path)
}

func readSettings(path string) *settingsFile {
	text, err := readSmall(path)
	if err != nil {
		return &settingsFile{broken: true, problems: []models.Problem{problemOf(path, err)}}
	}
	return parseSettings(path, text)
}

func parseSettings(path, text string) *settingsFile {
	f := &settingsFile{path: path, keys: keysOf(text)}
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&f.Settings)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			f.problems = append(f.problems, models.Problem{Path: path, Line: line, Message: unknownKey(e.Key())})
		}
	} else if err != nil {
		f.Settings, f.broken = Settings{}, true
		f.problems = append(f.problems, f.explain(err, text))
	}
	f.validate()
	return f
}

// keysOf lists the keys and tables of a file, up to its first syntax error.
func keysOf(text string) (keys []keyLine) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	lines := formats.Lines{Text: text}
	var table []string
	for parser.NextExpression() {
		expression, offset := parser.Expression(), 0
		var parts []string
		for key := expression.Key(); key.Next(); {
			parts, offset = append(parts, string(key.Node().Data)), int(key.Node().Raw.Offset)
		}
		if expression.Kind == unstable.KeyValue {
			parts = slices.Concat(table, parts)
		} else {
			table = parts
		}
		keys = append(keys, keyLine{strings.Join(parts, "."), lines.At(offset)})
	}
	return keys
}

// line returns the line of a key's nth occurrence, or else of the table that holds it.
func (f *settingsFile) line(key string, nth int) int {
	line := 0
	for _, k := range f.keys {
		if k.key == key && nth >= 0 {
			line, nth = k.line, nth-1
		}
	}
	if table, _, ok := strings.Cut(key, "."); ok && line == 0 {
		return f.line(table, 0)
	}
	return line
}

func (f *settingsFile) problem(key string, nth int, format string, args ...any) {
	f.problems = append(f.problems, listing{file: f.path, line: f.line(key, nth), key: key}.problem(format, args...))
}

// explain turns the library's error into one that names the key, and no Go type.
func (f *settingsFile) explain(err error, text string) models.Problem {
	p := models.Problem{Path: f.path, Line: 1, Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		p.Line, _ = e.Position()
	} else { // a key given twice, which the library does not place
		p.Line = f.firstBadKey(text)
	}
	key := ""
	if toml.Unmarshal([]byte(text), new(map[string]any)) == nil { // good TOML, but a value of the wrong type
		for _, k := range f.keys {
			if k.line <= p.Line {
				key = k.key
			}
		}
		p.Message = "expected " + describe(typeOf(strings.Split(key, ".")))
	} else if lines := strings.Split(text, "\n"); p.Line <= len(lines) {
		if before, _, ok := strings.Cut(lines[p.Line-1], "="); ok {
			key = strings.TrimSpace(before)
		}
	}
	if key != "" {
		p.Message = key + ": " + p.Message
	}
	return p
}

// firstBadKey returns the line of the first key that the file cannot be read up to and with.
func (f *settingsFile) firstBadKey(text string) int {
	lines := strings.SplitAfter(text, "\n")
	good := sort.Search(len(f.keys), func(i int) bool { // up to key i, without it
		return toml.Unmarshal([]byte(strings.Join(lines[:min(len(lines), f.keys[i].line-1)], "")), new(map[string]any)) != nil
	})
	if good == 0 {
		return 1
	}
	return f.keys[good-1].line
}

// typeOf returns the type of the longest start of a key that is a setting.
func typeOf(key []string) reflect.Type {
	t := reflect.TypeFor[Settings]()
	for _, part := range key {
		if t.Kind() == reflect.Map {
			return t.Elem()
		}
		t = cmp.Or(fieldsOf(t)[part], t)
	}
	return t
}

// fieldsOf returns the keys of a table, or of an array of tables.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	fields := map[string]reflect.Type{}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
			fields[name] = field.Type
		}
	}
	return fields
}

func describe(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.String:
		return "a text in quotes"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() != reflect.Slice:
		return "a [table]"
	case t.Elem().Kind() == reflect.Struct:
		return "[[tables]] in double brackets"
	}
	return `a list, such as ["a", "b"]`
}

func unknownKey(key []string) string {
	table, name := key[:len(key)-1], key[len(key)-1]
	message := strings.Join(key, ".") + ": unknown key"
	if len(table) > 0 && fieldsOf(typeOf(nil))[name] != nil {
		return message + "; move it above the first [table]"
	}
	known := slices.Sorted(maps.Keys(fieldsOf(typeOf(table))))
	distance := func(s string) int { return levenshtein.ComputeDistance(s, name) }
	const farthestTypo = 3 // "memory" is this far from "memories"
	if len(known) > 0 {
		if best := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }); distance(best) <= farthestTypo {
			return message + "; did you mean " + best + "?"
		}
	}
	return message + "; the keys are " + strings.Join(known, ", ")
}

// problemOf words an error about a whole file without repeating its path.
func problemOf(path string, err error) models.Problem {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return models.Problem{Path: path, Message: err.Error()}
}
