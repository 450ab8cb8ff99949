package check

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/models"
)

// A mark is what a sign at the end of a text means, in whatever script.
type mark int

const (
	noMark mark = iota
	fullStop
	question
	exclamation
	colon
	ellipsis
	otherMark // a comma, dash or the like: the text goes on elsewhere
)

var markNames = [...]string{fullStop: "a full stop", question: "a question mark", exclamation: "an exclamation mark", colon: "a colon", ellipsis: "an ellipsis"}

// signs lists every way to write each mark.
var signs = [...]string{
	fullStop:    ".․。．｡।॥۔։።။។៕།᠃᙮꓿᱾꯫|",
	question:    "?？؟፧\u037E՞⁇⁈‽",
	exclamation: "!！՜‼",
	colon:       ":：፦፥៖՝ः",
	ellipsis:    "…⋯‥",
	otherMark:   ",，、،;；؛·-–—―~～",
}

// A custom is how a language's punctuation differs from that of English.
type custom struct {
	signs    map[mark]string // its own signs
	spaced   string          // what stands before ? ! and :
	inverted bool            // ¿ and ¡ open the sentence
	unmarked bool            // sentences need no mark at their end
	asking   string          // the words that make a question without a question mark
}

var (
	wide        = map[mark]string{fullStop: "。", question: "？", exclamation: "！", colon: "："}
	danda       = map[mark]string{fullStop: "।"}
	arabicSigns = map[mark]string{question: "؟"}
	ethiopic    = map[mark]string{fullStop: "።"}

	customs = map[string]custom{
		"am": {signs: ethiopic}, "ti": {signs: ethiopic},
		"ar": {signs: arabicSigns}, "fa": {signs: arabicSigns}, "ps": {signs: arabicSigns}, "ckb": {signs: arabicSigns}, "ug": {signs: arabicSigns},
		"ur": {signs: map[mark]string{fullStop: "۔", question: "؟"}},
		"as": {signs: danda}, "bn": {signs: danda}, "hi": {signs: danda}, "ne": {signs: danda}, "or": {signs: danda}, "pa": {signs: danda},
		"bo": {unmarked: true}, "dz": {unmarked: true}, "lo": {unmarked: true}, "th": {unmarked: true},
		"hy": {unmarked: true}, // its question and exclamation marks stand inside a word, and its full stop looks like a colon
		"km": {unmarked: true}, "my": {unmarked: true},
		"el": {signs: map[mark]string{question: ";"}},
		"es": {inverted: true},
		"fr": {spaced: "\u00A0"},
		"ja": {signs: wide, asking: "か。 かどうか の。"},
		"ko": {asking: "까 요."},
		"zh": {signs: wide, asking: "吗 嗎 呢 是否"}, "yue": {signs: wide},
	}
)

// write returns a mark as the language writes it. Like is how the source does.
func (c custom) write(m mark, like string) string {
	switch {
	case c.signs[m] != "":
		return c.signs[m]
	case m == ellipsis:
		return like
	case m == fullStop:
		return "."
	}
	return c.spaced + signs[m][:1]
}

// An ending is the mark that a text ends with.
type ending struct {
	mark     mark
	span     models.Span // empty, where it would stand, if there is none
	enclosed bool        // a bracket or quotation mark follows
}

// accessKey matches the (_F) that Chinese, Japanese and Korean add to a label.
var accessKey = regexp.MustCompile(`[(（][_&~]\w[)）]`)

func (c custom) ending(p *passage) ending {
	var e ending
	s := p.Text
	for codes, tags := p.codes, p.Tags; s != ""; {
		r, size := utf8.DecodeLastRuneInString(s)
		switch {
		case len(tags) > 0 && tags[len(tags)-1].End >= len(s):
			s, tags = s[:min(len(s), tags[len(tags)-1].Start)], tags[:len(tags)-1]
		case len(codes) > 0 && codes[len(codes)-1].Span.End >= len(s):
			last := codes[len(codes)-1]
			if !strings.HasPrefix(last.Form, "</") && last.Form != `\n` && last.Span.End == len(s) {
				e.span = at(len(s))
				return e
			}
			s, codes = s[:min(len(s), last.Span.Start)], codes[:len(codes)-1]
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			s = s[:len(s)-size]
		case (r == ')' || r == '）') && accessKey.MatchString(s[max(0, len(s)-len("（_F）")):]):
			s = s[:strings.LastIndexAny(s, "(（")]
		case unicode.In(r, unicode.Pe, unicode.Quotation_Mark) || r == '*':
			s, e.enclosed = s[:len(s)-size], true
		default:
			e.mark, e.span = c.markOf(r), models.Span{Start: len(s) - size, End: len(s)}
			if dots := strings.TrimRight(s, ".․・。"); utf8.RuneCountInString(s[len(dots):]) > 2 {
				e.mark, e.span.Start = ellipsis, len(dots)
			} else if e.mark == noMark {
				e.span.Start = len(s)
			}
			return e
		}
	}
	return e
}

func (c custom) markOf(r rune) mark {
	for m, written := range signs {
		if strings.ContainsRune(written, r) || c.signs[mark(m)] == string(r) {
			return mark(m)
		}
	}
	return noMark
}

// asks reports whether s holds a question.
func (c custom) asks(s string) bool {
	if strings.ContainsAny(s, signs[question]+c.signs[question]) {
		return true
	}
	for particle := range strings.FieldsSeq(c.asking) {
		if strings.Contains(s+c.write(fullStop, ""), particle) {
			return true
		}
	}
	return false
}
