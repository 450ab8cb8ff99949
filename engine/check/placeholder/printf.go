package placeholder

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"motjuste/models"
)

// A printf is one language's dialect of C's %[argument$][flags][width][.precision][size]verb.
type printf struct {
	flags string
	sizes []string          // longest first
	verbs map[string]string // the verbs of each type
	inert string            // verbs that take no argument

	numbered bool   // %1$s
	mixes    bool   // %1$s may stand beside %s
	dense    bool   // no argument before a used one may be left out
	sized    bool   // the size is part of the type
	names    string // the brackets of %(name)s
	tuple    bool   // an ordered argument that is left over is an error at run time
	exact    bool   // a precision needs its digits
	bare     bool   // %1% is argument 1
}

const floats = "eEfFgGaA"

var (
	cSizes  = []string{"hh", "ll", "h", "l", "L", "q", "j", "z", "Z", "t", "w8", "w16", "w32", "w64", "wf8", "wf16", "wf32", "wf64"}
	cPrintf = printf{flags: "#0- +'I", sizes: cSizes, inert: "%m", numbered: true, dense: true, sized: true, verbs: map[string]string{
		integer: "di", "unsigned " + integer: "uoxXb", "float": floats, "char": "c", "wide char": "C", "string": "s", "wide string": "S", "pointer": "p", "count": "n"}}
	objectiveC = printf{flags: "#0- +'I", sizes: cSizes, inert: "%m", numbered: true, dense: true, sized: true, verbs: map[string]string{
		integer: "di", "unsigned " + integer: "uoxX", "float": floats, "char": "cC", "string": "sS", "pointer": "p", "object": "@"}}
	python = printf{flags: "#0- +", sizes: []string{"h", "l", "L"}, inert: "%", names: "()", tuple: true, verbs: map[string]string{
		integer: "diuoxX", "float": "eEfFgG", "char": "c", "string": "sra"}}
	perl = printf{flags: "#0- +v", sizes: []string{"ll", "h", "l", "L", "q", "V"}, inert: "%", numbered: true, mixes: true, sized: true, verbs: map[string]string{
		integer: "diD", "unsigned " + integer: "uUboOxX", "float": "eEfFgG", "char": "c", "string": "s", "vector": "_", "pointer": "p", "count": "n"}}
	php = printf{flags: "0- +'", sizes: []string{"l"}, inert: "%", numbered: true, mixes: true, exact: true, verbs: map[string]string{
		integer: "bduoxX", "float": "eEfFgGhH", "char": "c", "string": "s"}}
	javascript = printf{flags: "0- +I", inert: "%", numbered: true, exact: true, verbs: map[string]string{
		integer: "bduoxX", "float": "f", "char": "c", "string": "s", "any": "j"}}
	javaPrintf = printf{flags: "#0- +,(", inert: "%n", numbered: true, mixes: true, exact: true, verbs: map[string]string{
		integer: "doxX", "float": "eEfgGaA", "char": "cC", "any": "bBhHsS", "date": "tT"}}
	ruby = printf{flags: "#0- +", inert: "%", numbered: true, names: "<>{}", tuple: true, verbs: map[string]string{
		integer: "diuoxXbB", "float": floats, "char": "c", "string": "s", "inspected": "p"}}
	lua = printf{flags: "#0-+", inert: "%", tuple: true, verbs: map[string]string{
		integer: "diouxX", "float": floats, "char": "c", "string": "s", "quoted": "q"}}
	awk = printf{flags: "#0- +'", inert: "%", numbered: true, verbs: map[string]string{
		integer: "di", "unsigned " + integer: "uoxX", "float": floats, "char": "c", "string": "s"}}
	tcl   = printf{flags: "#0- +", sizes: []string{"h", "l"}, inert: "%", numbered: true, verbs: awk.verbs}
	elisp = printf{flags: "#0- +", inert: "%", numbered: true, verbs: map[string]string{
		integer: "dioxX", "float": "eEfgG", "char": "c", "string": "s", "printed": "S"}}
	boost = printf{flags: "#0- +'_=", sizes: []string{"ll", "h", "l", "L"}, inert: "%t", numbered: true, bare: true, verbs: map[string]string{
		integer: "diouxX", "float": "eEfgG", "char": "cC", "any": "sS", "pointer": "p"}}
)

func (d printf) syntax() Syntax {
	syntax := Syntax{Read: d.read, Sign: '%', reorders: d.numbered}
	if d.tuple {
		syntax.needsAll = isOrdered
	}
	return syntax
}

func (d printf) read(s string) Reading {
	var r Reading
	for at := 0; r.Fault == nil; {
		skipped := strings.IndexByte(s[at:], '%')
		if skipped < 0 {
			break
		}
		at = d.directive(&r, s, at+skipped)
	}
	if !d.mixes {
		r.forbidMixing(every)
	}
	if d.dense {
		r.forbidGaps()
	}
	return r
}

// directive reads the directive at s[start], and returns its end.
func (d printf) directive(r *Reading, s string, start int) int {
	at, argument := start+1, ""
	if n := digits(s[at:]); d.bare && n > 0 && strings.HasPrefix(s[at+n:], "%") {
		r.add(s, start, at+n+1, s[at:at+n], "any")
		return at + n + 1
	}
	if name, closer := d.name(s[at:]); name != "" {
		if at, argument = at+len(name)+2, name; closer == '}' {
			r.add(s, start, at, name, "string")
			return at
		}
	} else {
		argument, at = d.number(s, at)
	}
	at = len(s) - len(strings.TrimLeft(s[at:], d.flags))

	var stars []string // the arguments that give a width or a precision
	for _, opening := range [...]string{"", "."} {
		if !strings.HasPrefix(s[at:], opening) {
			continue
		}
		if at += len(opening); strings.HasPrefix(s[at:], "*") {
			var star string
			star, at = d.number(s, at+1)
			stars = append(stars, star)
		} else {
			at += digits(s[at:])
		}
	}

	kind, end := d.verb(s, at)
	if end < 0 || kind == "" && at > start+1 || d.exact && s[at-1] == '.' {
		r.failDirective(s, start, at)
		return len(s)
	}
	for _, star := range stars {
		r.add(s, start, end, star, integer)
	}
	if kind != "" {
		r.add(s, start, end, argument, kind)
	}
	return end
}

// name returns the bracketed name that s starts with, and its closing bracket.
func (d printf) name(s string) (string, byte) {
	for i := 0; i < len(d.names) && s != ""; i += 2 {
		if s[0] != d.names[i] {
			continue
		}
		if end := strings.IndexByte(s, d.names[i+1]); end > 0 {
			return s[1:end], s[end]
		}
	}
	return "", 0
}

// number reads the 2$ of %2$s, if it stands at s[at].
func (d printf) number(s string, at int) (argument string, end int) {
	n := digits(s[at:])
	argument = strings.TrimLeft(s[at:at+n], "0")
	if !d.numbered || argument == "" || !strings.HasPrefix(s[at+n:], "$") {
		return "", at
	}
	return argument, at + n + 1
}

// verb reads the size and verb at s[at]. The end is -1 if there is none.
func (d printf) verb(s string, at int) (kind string, end int) {
	if macro, ok := strings.CutPrefix(s[at:], "<PRI"); ok && d.sized { // ISO C 99's <inttypes.h>
		if name, _, closed := strings.Cut(macro, ">"); closed && name != "" {
			if kind = d.typeOf(name[0]); strings.HasSuffix(kind, integer) {
				return name[1:] + " " + kind, at + len("<PRI>") + len(name)
			}
		}
	}
	size := ""
	for _, candidate := range d.sizes {
		if strings.HasPrefix(s[at:], candidate) {
			size = candidate
			break
		}
	}
	if at += len(size); at == len(s) {
		return "", -1
	}
	if strings.IndexByte(d.inert, s[at]) >= 0 {
		return "", at + 1
	}
	switch kind = d.typeOf(s[at]); {
	case kind == "":
		return "", -1
	case !d.sized || size == "" || kind == "float" && size == "l":
		return kind, at + 1
	case size == "q" || size == "L":
		size = "ll"
	}
	return strings.ToLower(size) + " " + kind, at + 1
}

func (d printf) typeOf(verb byte) string {
	for kind, verbs := range d.verbs {
		if strings.IndexByte(verbs, verb) >= 0 {
			return kind
		}
	}
	return ""
}

// failDirective reports the directive from s[start] that has no verb at s[at].
func (r *Reading) failDirective(s string, start, at int) {
	_, size := utf8.DecodeRuneInString(s[at:])
	before := strings.TrimRight(s[:start], " \u00A0\u202F")
	if digits(before[max(0, len(before)-1):]) > 0 {
		r.fail(models.Span{Start: start, End: start + 1}, "%%", "A percent sign must be written %%%% here")
		return
	}
	span := models.Span{Start: start, End: at + size}
	r.fail(span, "", "“%s” is not a valid placeholder", span.In(s))
}

// forbidGaps fails if an argument is used and an earlier one is not: C could not find it.
func (r *Reading) forbidGaps() {
	if len(r.Placeholders) == 0 || r.Placeholders[0].Ordered {
		return
	}
	used := r.byArgument()
	for _, p := range r.Placeholders {
		if n, _ := strconv.Atoi(p.Argument); n > 1 && used[strconv.Itoa(n-1)] == nil {
			r.fail(p.Span, "", "%s cannot be used without argument %d, which is missing", p.Text, n-1)
		}
	}
}
