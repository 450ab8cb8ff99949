// Package placeholder reads format strings and tells how two of them differ.
//
// Where a PO flag names the syntax, the rules are those of gettext's msgfmt -c.
// Without one, [Guess] recognises the forms that are unmistakable in prose.
package placeholder

import (
	"fmt"
	"strconv"
	"strings"

	"motjuste/models"
)

// A Placeholder stands for one argument that the program fills in.
type Placeholder struct {
	Span     models.Span
	Text     string
	Argument string // its name, or its number
	Type     string // placeholders of different types cannot share an argument
	Ordered  bool   // it names no argument, but takes the next one
}

// integer is the type, or the end of the type, of a whole number.
const integer = "integer"

// A Reading is what a syntax makes of a text.
type Reading struct {
	Placeholders []Placeholder
	Fault        *Fault // the first thing that makes the text invalid
	Branches     []Branch

	next int // how many ordered placeholders there have been
}

// A Fault is a part of a format string that the program cannot use.
type Fault struct {
	Span    models.Span
	Message string
	Repair  string // what to write in its place, where that is certain
}

// add appends the placeholder s[start:end]. An empty argument means the next one.
func (r *Reading) add(s string, start, end int, argument, kind string) {
	p := Placeholder{Span: models.Span{Start: start, End: end}, Text: s[start:end], Argument: argument, Type: kind}
	if argument == "" {
		r.next++
		p.Argument, p.Ordered = strconv.Itoa(r.next), true
	}
	r.Placeholders = append(r.Placeholders, p)
}

func (r *Reading) fail(span models.Span, repair, message string, values ...any) {
	if r.Fault == nil {
		r.Fault = &Fault{Span: span, Message: fmt.Sprintf(message, values...), Repair: repair}
	}
}

// forbidMixing fails if some placeholders take the next argument while others say which.
func (r *Reading) forbidMixing(concerns func(Placeholder) bool) {
	var first *Placeholder
	for i, p := range r.Placeholders {
		switch {
		case !concerns(p):
		case first == nil:
			first = &r.Placeholders[i]
		case p.Ordered != first.Ordered:
			r.fail(p.Span, "", "%s and %s cannot be mixed: either every placeholder names its argument, or none does", first.Text, p.Text)
		}
	}
}

// A Syntax is one way of writing placeholders.
type Syntax struct {
	Read func(text string) Reading
	Sign byte // what its placeholders start with

	reorders bool // %2$s is understood
	// needsAll tells the placeholders without which the program fails, even in a plural form for one number.
	needsAll func(Placeholder) bool
}

// ForFlag returns the syntax that a PO flag such as c-format names, and false for any other flag.
// No is true for a flag such as no-c-format, which says that the text only looks like that syntax.
func ForFlag(flag string) (syntax Syntax, no, ok bool) {
	name, isFormat := strings.CutSuffix(strings.TrimPrefix(flag, "possible-"), "-format")
	name, no = strings.CutPrefix(name, "no-")
	syntax, ok = syntaxes[name]
	return syntax, no, ok && isFormat
}

var syntaxes = map[string]Syntax{
	"awk":          awk.syntax(),
	"boost":        boost.syntax(),
	"c":            cPrintf.syntax(),
	"c++":          {Read: cppBraces.read, Sign: '{'},
	"csharp":       {Read: csharpBraces.read, Sign: '{'},
	"elisp":        elisp.syntax(),
	"icu":          ICU,
	"java":         Java,
	"java-printf":  javaPrintf.syntax(),
	"javascript":   javascript.syntax(),
	"kde":          {Read: byName(`%([1-9]\d*)`), Sign: '%'},
	"kde-kuit":     {Read: byName(`%([1-9]\d*)`), Sign: '%'},
	"lisp":         {Read: readTildes, Sign: '~', needsAll: every},
	"lua":          lua.syntax(),
	"objc":         objectiveC.syntax(),
	"perl":         perl.syntax(),
	"perl-brace":   {Read: byName(`\{([A-Za-z_]\w*)\}`), Sign: '{'},
	"php":          php.syntax(),
	"python":       python.syntax(),
	"python-brace": {Read: pythonBraces.read, Sign: '{'},
	"qt":           {Read: byName(`%L?0?(\d\d?)`), Sign: '%', needsAll: every},
	"qt-plural":    {Read: byName(`%L?(n)`), Sign: '%'},
	"ruby":         ruby.syntax(),
	"rust":         {Read: cppBraces.read, Sign: '{'},
	"scheme":       {Read: readTildes, Sign: '~', needsAll: every},
	"sh":           {Read: readShell, Sign: '$'},
	"tcl":          tcl.syntax(),
}

func every(Placeholder) bool { return true }

func isOrdered(p Placeholder) bool { return p.Ordered }

func isNumbered(p Placeholder) bool { return digits(p.Argument) > 0 }

// digits returns how many ASCII digits s starts with.
func digits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
