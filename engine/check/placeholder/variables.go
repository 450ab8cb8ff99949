package placeholder

import (
	"regexp"
	"strings"

	"motjuste/models"
)

// byName returns the reader of a syntax in which whatever matches a pattern is a placeholder,
// and all else is text. The pattern's group is the argument.
func byName(pattern string) func(string) Reading {
	compiled := regexp.MustCompile(pattern)
	return func(s string) Reading {
		var r Reading
		for _, found := range compiled.FindAllStringSubmatchIndex(s, -1) {
			r.add(s, found[0], found[1], s[found[2]:found[3]], "")
		}
		return r
	}
}

var shellVariable = regexp.MustCompile(`\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})?`)

// readShell reads what envsubst substitutes: $name and ${name}.
func readShell(s string) Reading {
	var r Reading
	for _, found := range shellVariable.FindAllStringIndex(s, -1) {
		if name := strings.Trim(s[found[0]:found[1]], "${}"); name != "" {
			r.add(s, found[0], found[1], name, "")
		} else {
			r.fail(models.Span{Start: found[0], End: found[1]}, "", "This $ is not followed by a variable's name")
		}
	}
	return r
}

var (
	tilde      = regexp.MustCompile(`(?s)~(?:[-+\d,#vV]|'.)*[:@]*(.?)`)
	tildeTypes = map[string]string{
		"a": "any", "s": "any", "y": "any", "w": "any", "p": "any", "c": "char", "i": "complex",
		"d": integer, "b": integer, "o": integer, "x": integer, "r": integer,
		"f": "float", "e": "float", "g": "float", "$": "float",
	}
)

// tildeControls are the directives of Lisp and Scheme that lay out text or steer the others.
const tildeControls = "%&|~\n_/t*?k;^!q"

// readTildes reads the format strings of Lisp and Scheme. It takes the directives
// in the order in which they are written, and does not follow jumps or loops.
func readTildes(s string) Reading {
	var r Reading
	var open []models.Span
	for _, found := range tilde.FindAllStringSubmatchIndex(s, -1) {
		span, verb := models.Span{Start: found[0], End: found[1]}, strings.ToLower(s[found[2]:found[3]])
		switch kind := tildeTypes[verb]; {
		case verb == "p" && strings.Contains(span.In(s), ":"): // uses the last argument again
		case kind != "":
			r.add(s, span.Start, span.End, "", kind)
		case verb != "" && strings.Contains("([{<", verb):
			open = append(open, span)
		case verb != "" && strings.Contains(")]}>", verb) && len(open) > 0:
			open = open[:len(open)-1]
		case verb == "" || !strings.Contains(tildeControls, verb):
			r.fail(span, "", "“%s” is not a valid placeholder", span.In(s))
		}
	}
	for _, span := range open {
		r.fail(span, "", "This %s is never closed", span.In(s))
	}
	return r
}
