package text

import (
	"regexp"
	"strings"

	"motjuste/models"
)

// longestCode bounds the search for a code's end, which keeps scanning linear.
const longestCode = 600

// Each pattern is anchored, and is tried only at a byte that can start it.
var (
	// XLIFF and TMX wrap native code in these elements, so their content is no prose.
	wrapperTag = regexp.MustCompile(`^<(?:ph|bpt|ept|it)(?:\s[^<>]*[^/<>])?>[^<]*</(?:ph|bpt|ept|it)>`)
	anyTag     = regexp.MustCompile(`^<(?:/?[A-Za-z0-9][\w:.+-]*(?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+)(?:"[^"]*"|'[^']*'|[^<>])*|[^\s<>]*)\s*/?|!--[^>]*--)>`)
	percent    = regexp.MustCompile(`^%(?:%|L(?:\d+|n)|\{\w+\}|[A-Z_]{3,}%?|(?:\(\w+\)|\d+\$)?[-+#0'I]*(?:\d+|\*(?:\d+\$)?)?(?:\.(?:\d+|\*(?:\d+\$)?))?(?:(?:hh|ll|[hlLqjzt])?[diouxXeEfFgGaAcspn]|[A-Za-z@]|<PRI\w+>)|\d+)`)
	braces     = regexp.MustCompile(`^(?:\{\{[^{}]*\}\}|\{[\w.\[\]$#@-]*(?:![rsa])?(?:[:,](?:[^{}]|\{\w*\})*)?\})`)
	dollar     = regexp.MustCompile(`^\$(?:\{[^{}\s]+\}|\[\w+\]|t?\([^()\s]+\)|[A-Za-z_]\w*(?:\.\w+|\[\w+\])*[|$]?)`)
	entity     = regexp.MustCompile(`^&(?:[A-Za-z][\w.-]+|#\d+|#x[0-9A-Fa-f]+);`)
	escape     = regexp.MustCompile(`^\\(?:[nrt]|u[0-9A-Fa-f]{4})`)
	linkTarget = regexp.MustCompile(`^\]\((?:[^()\s]|\([^()\s]*\))*(?:\s+"[^"]*")?\)`)
	role       = regexp.MustCompile("^(?::[a-z]+)+:`")
	address    = regexp.MustCompile(`^(?:https?|ftp|file)://[!#-&(*-;=?-_a-~]*[\w/=#]`)
	// An ICU plural or select argument holds messages, which are prose.
	icuOpening  = regexp.MustCompile(`^\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:\s*\d+)?\s*=?\w+\s*\{`)
	icuSelector = regexp.MustCompile(`^\}\s*(?:=?\w+\s*\{|\})`)
)

var startsCode = func() (set [256]bool) {
	for _, b := range []byte("<%{}$&\\]`:") {
		set[b] = true
	}
	return set
}()

// Codes returns the parts of s that are not prose, in order: its tokens of the
// kinds Tag, Placeholder and Literal, including tags that stand inside a word.
func Codes(s string) []Token {
	var codes []Token
	icuDepth, prose := 0, 0 // prose is where the last code ended
	for i := 0; i < len(s); i++ {
		if !startsCode[s[i]] {
			continue
		}
		if strings.HasPrefix(s[i:], "://") {
			start := len(strings.TrimRight(s[prose:i], "filehtps")) + prose
			if n := match(address, s[start:]); n > 0 {
				codes = append(codes, code(s, start, n, Literal))
				i, prose = start+n-1, start+n
			}
			continue
		}
		if s[i] == '`' && i == prose && i > 0 && s[i-1] == '>' && strings.Count(s[max(0, i-longestCode):i], "`")%2 == 1 {
			continue // it closes a link, `words <target>`
		}
		afterDigit := i > prose && '0' <= s[i-1] && s[i-1] <= '9'
		if n, kind := codeAt(s[i:min(len(s), i+longestCode)], afterDigit, &icuDepth); n > 0 {
			codes = append(codes, code(s, i, n, kind))
			i, prose = i+n-1, i+n
		}
	}
	return codes
}

func code(s string, start, length int, kind Kind) Token {
	form := s[start : start+length]
	return Token{Span: models.Span{Start: start, End: start + length}, Kind: kind, Form: form, Lemma: form}
}

// codeAt returns the length and kind of the code that s starts with, or a length of 0.
func codeAt(s string, afterDigit bool, icuDepth *int) (int, Kind) {
	switch s[0] {
	case '<':
		if n := match(wrapperTag, s); n > 0 {
			return n, Tag
		}
		return match(anyTag, s), Tag
	case '%':
		if afterDigit && !strings.HasPrefix(s, "%%") {
			return 0, Placeholder // 100%ig
		}
		return match(percent, s), Placeholder
	case '{':
		if n := match(icuOpening, s); n > 0 {
			*icuDepth++
			return n, Placeholder
		}
		return match(braces, s), Placeholder
	case '}':
		if *icuDepth == 0 {
			return 0, Placeholder
		}
		n := match(icuSelector, s)
		if n > 0 && s[n-1] == '}' {
			*icuDepth--
		}
		return n, Placeholder
	case '$':
		return match(dollar, s), Placeholder
	case '&':
		return match(entity, s), Literal
	case '\\':
		return match(escape, s), Literal
	case ']':
		return match(linkTarget, s), Literal
	case ':':
		if len(s) < 2 || s[1] == ' ' {
			return 0, Literal
		}
		if n := match(role, s); n > 0 {
			return n - 1 + max(1, codeSpan(s[n-1:])), Literal
		}
		return 0, Literal
	}
	return codeSpan(s), Literal
}

// codeSpan returns the length of the Markdown or reStructuredText code that s starts with.
// A link, `words <target>`, is prose, and so is a quotation in the style `word'.
func codeSpan(s string) int {
	fence := s[:len(s)-len(strings.TrimLeft(s, "`"))]
	inner, _, closed := strings.Cut(s[len(fence):], fence)
	if !closed {
		return 0
	}
	if len(fence) == 1 {
		isLink := strings.HasSuffix(inner, ">") && strings.Contains(inner, " <")
		if isLink || inner[0] == ' ' || inner[0] == '_' && strings.Contains(inner, " ") || strings.Count(inner, "'") == 1 {
			return 0
		}
	}
	return len(inner) + 2*len(fence)
}

func match(pattern *regexp.Regexp, s string) int {
	if found := pattern.FindStringIndex(s); found != nil {
		return found[1]
	}
	return 0
}
