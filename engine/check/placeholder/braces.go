package placeholder

import (
	"regexp"
	"strconv"
	"strings"

	"motjuste/models"
)

// A braces is a dialect of {argument:format}, in which a brace is escaped by doubling it.
type braces struct {
	field    *regexp.Regexp // a whole placeholder; its group is the argument
	standard *regexp.Regexp // a placeholder whose format every built-in type understands; nil for any
	mixes    bool           // {} may stand beside {0}
}

var (
	pythonBraces = braces{
		field:    regexp.MustCompile(`^\{((?:[A-Za-z_]\w*|\d+)?(?:\.[A-Za-z_]\w*|\[\w+\])*)(?:![rsa])?(?::(?:[^{}]|\{\w*\})*)?\}`),
		standard: regexp.MustCompile(`^[^:]*(?::(?:(?:.?[<>=^])?[-+ ]?z?#?\d*[,_]?(?:\.\d+)?[bcdeEfFgGnosxX%]?|.*\{.*))?\}$`),
	}
	cppBraces    = braces{field: regexp.MustCompile(`^\{(\w*)\s*(?::(?:[^{}]|\{\w*\})*)?\}`), mixes: true}
	csharpBraces = braces{field: regexp.MustCompile(`^\{(\d+)(?:,\s*-?\d+)?(?::[^{}]*)?\}`)}
)

func (d braces) read(s string) Reading {
	var r Reading
	for at := 0; at < len(s) && r.Fault == nil; at++ {
		if s[at] != '{' && s[at] != '}' {
			continue
		}
		if at+1 < len(s) && s[at+1] == s[at] {
			at++
		} else if found := d.field.FindStringSubmatch(s[at:]); found != nil {
			kind := ""
			if d.standard != nil && !d.standard.MatchString(found[0]) {
				kind = "custom" // such as a date
			}
			r.add(s, at, at+len(found[0]), fromOne(found[1]), kind)
			at += len(found[0]) - 1
		} else {
			r.fail(models.Span{Start: at, End: at + 1}, "", "This %c belongs to no valid placeholder", s[at])
		}
	}
	if !d.mixes {
		r.forbidMixing(isNumbered)
	}
	return r
}

// fromOne renumbers an argument that counts from 0, so that {0} is the first {}.
func fromOne(argument string) string {
	if n, err := strconv.Atoi(argument); err == nil {
		return strconv.Itoa(n + 1)
	}
	return strings.TrimSpace(argument)
}
