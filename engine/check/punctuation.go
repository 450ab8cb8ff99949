package check

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/text"
	"motjuste/models"
)

// checkPunctuation compares how a translation starts and ends, and looks for slips of the keyboard.
func checkPunctuation(p *comparison) []models.Finding {
	if p.source.Text == p.target.Text || strings.TrimSpace(p.source.Text) == "" || strings.TrimSpace(p.target.Text) == "" {
		return nil
	}
	return slices.Concat(p.checkEdges(), p.checkEnding(), p.checkBrackets(), p.checkDoubling(), p.checkInverted())
}

func (c *Checker) custom(side models.Side) custom { return customs[c.languages[side].Tag.String()] }

// checkEdges compares the white space at both ends, by which a program joins texts.
func (p *comparison) checkEdges() []models.Finding {
	var findings []models.Finding
	for _, edge := range [...]struct {
		verb string
		of   func(string) models.Span
		has  func(s, affix string) bool
	}{{"starts", leadingSpace, strings.HasPrefix}, {"ends", trailingSpace, strings.HasSuffix}} {
		span := edge.of(p.target.Text)
		want, got := edge.of(p.source.Text).In(p.source.Text), span.In(p.target.Text)
		severity, what, inSource := models.Warning, "a line break", edge.has(want, "\n")
		switch {
		case p.format != gettext && (indented.MatchString(want) || indented.MatchString(got)):
			continue
		case inSource != edge.has(got, "\n"):
			if p.format == gettext {
				severity = models.Error // msgfmt refuses the file
			}
		case inSource || (want == "") == (got == "") || p.languages[models.Source].Unspaced || p.languages[models.Target].Unspaced:
			continue
		case want == "" && edge.verb == "starts" && p.custom(models.Target).spaced != "" && strings.IndexAny(p.target.Text[span.End:], ":;?!%»") == 0:
			continue
		default:
			if what, inSource = "a space", want != ""; !inSource || edge.verb == "starts" || p.custom(models.Source).ending(&p.source).mark == fullStop {
				severity = models.Info
			}
		}
		message, title := "The source %s with %s, and the translation does not", "Add "
		if !inSource {
			message, title = "The translation %s with %s, and the source does not", "Remove "
		}
		findings = append(findings, p.finding(models.Punctuation, severity, visible(p.target.Text, span), message, edge.verb, what).
			about(what).fix(title+"the"+what[1:], span, want).Finding)
	}
	return findings
}

// indented matches the white space by which an XML file is laid out.
var indented = regexp.MustCompile(`\n[ \t]`)

func leadingSpace(s string) models.Span {
	return models.Span{End: len(s) - len(strings.TrimLeftFunc(s, unicode.IsSpace))}
}

func trailingSpace(s string) models.Span {
	return models.Span{Start: len(strings.TrimRightFunc(s, unicode.IsSpace)), End: len(s)}
}

// visible widens an empty span to a character beside it, so that an editor has something to underline.
func visible(s string, span models.Span) models.Span {
	if span.Len() > 0 {
		return span
	}
	if _, size := utf8.DecodeLastRuneInString(s[:span.Start]); size > 0 {
		return models.Span{Start: span.Start - size, End: span.End}
	}
	_, size := utf8.DecodeRuneInString(s)
	return models.Span{End: size}
}

// checkEnding compares the final marks. Translators trade one mark for another as the
// sentence needs, so what counts is a mark that is gone, or a question that is no longer one.
func (p *comparison) checkEnding() []models.Finding {
	from, to := p.custom(models.Source), p.custom(models.Target)
	want, got := from.ending(&p.source), to.ending(&p.target)
	switch {
	case want.mark == got.mark || want.mark == otherMark || got.mark == otherMark || from.unmarked:
		return nil
	case to.unmarked && want.mark != ellipsis:
		return nil
	case want.mark == question && !to.asks(p.target.Text) && (got.mark == noMark || got.mark == fullStop && p.isOneSentence()):
	case got.mark == question && want.mark == fullStop && !from.asks(p.source.Text) && p.isOneSentence():
		return p.finding(models.Punctuation, models.Info, got.span, "The translation is a question, and the source is not").about("?").alone()
	case got.mark != noMark || want.mark == question || want.enclosed || got.enclosed || p.endsInAbbreviation(want):
		return nil
	}
	severity := models.Warning
	if want.mark == fullStop || want.mark == exclamation || got.mark != noMark {
		severity = models.Info
	}
	written := to.write(want.mark, want.span.In(p.source.Text))
	found := p.finding(models.Punctuation, severity, visible(p.target.Text, got.span), "The source ends with %s, and the translation does not", markNames[want.mark]).
		about(want.span.In(p.source.Text)).inSource(want.span)
	if got.enclosed || got.mark == ellipsis {
		return found.alone()
	}
	return found.fix("End with "+quote(strings.TrimSpace(written)), got.span, written).alone()
}

// isOneSentence reports whether both texts are. Longer ones are often recast.
func (p *comparison) isOneSentence() bool {
	return len(p.languages[models.Source].Sentences(p.source.Text)) == 1 && len(p.languages[models.Target].Sentences(p.target.Text)) == 1
}

// shortestSentence is the number of words below which a final dot more likely ends an abbreviation.
const shortestSentence = 2

func (p *comparison) endsInAbbreviation(e ending) bool {
	if e.mark != fullStop {
		return false
	}
	language, body := p.languages[models.Source], p.source.Text[:e.span.End]
	lastWord := body[strings.LastIndexAny(body, " \n")+1:]
	return !language.Unspaced && (len(strings.Fields(body)) < shortestSentence || lastWord == "etc." || len(language.Sentences(lastWord+" Next")) == 1)
}

// brackets lists the signs that open and close each kind of bracket.
var brackets = [...][2]string{{"(（", ")）"}, {"[［【", "]］】"}, {"「『", "」』"}}

// quotationMarks open or close, depending on the language, so only their number tells.
const quotationMarks = `"“”„‟«»＂`

// checkBrackets finds a bracket or quotation mark without its partner, unless the source has one too.
func (p *comparison) checkBrackets() []models.Finding {
	lone := loneBracket(&p.target)
	if lone.Len() == 0 || loneBracket(&p.source).Len() > 0 {
		return nil
	}
	sign := lone.In(p.target.Text)
	severity := models.Warning
	if strings.Contains(quotationMarks, sign) && (!strings.ContainsAny(p.source.Text, quotationMarks) || lone.Start == 0 || lone.End == len(p.target.Text)) {
		severity = models.Info // the quotation may go on in another segment
	}
	return p.finding(models.Punctuation, severity, lone, "This %s has no partner", sign).about(sign).alone()
}

func loneBracket(p *passage) models.Span {
	var open [len(brackets)][]models.Span
	var quotation models.Span
	for i, r := range p.Text {
		if r < utf8.RuneSelf && !strings.ContainsRune(`()[]"`, r) || !unicode.IsPunct(r) {
			continue
		}
		span := models.Span{Start: i, End: i + utf8.RuneLen(r)}
		if p.isMarkup(span) || isMentioned(p.Text, span) {
			continue
		}
		if strings.ContainsRune(quotationMarks, r) && !inHebrewAcronym(p.Text, span) {
			if quotation.Len() > 0 {
				span = models.Span{}
			}
			quotation = span
		}
		for kind, pair := range brackets {
			switch {
			case strings.ContainsRune(pair[0], r):
				open[kind] = append(open[kind], span)
			case !strings.ContainsRune(pair[1], r):
			case len(open[kind]) > 0:
				open[kind] = open[kind][:len(open[kind])-1]
			case !endsInListLabel(p.Text[:i]):
				return span
			}
		}
	}
	for _, spans := range open {
		if len(spans) > 0 {
			return spans[0]
		}
	}
	return quotation
}

// isMentioned reports whether a sign is itself what the text speaks of, as in '[' or (").
func isMentioned(s string, span models.Span) bool {
	before, size := utf8.DecodeLastRuneInString(s[:span.Start])
	after, _ := utf8.DecodeRuneInString(s[span.End:])
	if before == '(' && after == ')' {
		return span.In(s) == `"`
	}
	if before == '`' && after == '`' {
		return true
	}
	outside, _ := utf8.DecodeLastRuneInString(s[:span.Start-size])
	opens := outside >= utf8.RuneSelf || strings.ContainsRune(" \n,(", outside)
	return opens && unicode.Is(unicode.Quotation_Mark, before) && unicode.Is(unicode.Quotation_Mark, after)
}

// inHebrewAcronym reports whether a quotation mark stands in for the gershayim, as in דו"ח.
func inHebrewAcronym(s string, span models.Span) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:span.Start])
	after, size := utf8.DecodeRuneInString(s[span.End:])
	next, _ := utf8.DecodeRuneInString(s[span.End+size:])
	return unicode.Is(unicode.Hebrew, before) && unicode.Is(unicode.Hebrew, after) && !unicode.Is(unicode.Hebrew, next)
}

// endsInListLabel reports whether s ends with the "a" of "a)", or the eyes of a smiley.
func endsInListLabel(s string) bool {
	label, size := utf8.DecodeLastRuneInString(s)
	before, _ := utf8.DecodeLastRuneInString(s[:len(s)-size])
	isAlone := size == len(s) || unicode.IsSpace(before) || unicode.Is(unicode.Terminal_Punctuation, before)
	return isAlone && unicode.In(label, unicode.L, unicode.N) || label == ':' || label == '-'
}

// slips are what a finger or a careless deletion leaves between two words, each with what was meant.
var slips = [...]struct{ typed, meant, name string }{
	{",, ", ", ", "The comma is doubled"},
	{".. ", ". ", "The full stop is doubled"},
	{" , ", ", ", "There is a space before the comma"},
	{"  ", " ", "The space is doubled"},
}

// checkDoubling finds slips after a word, unless the source is laid out that way.
func (p *comparison) checkDoubling() []models.Finding {
	var findings []models.Finding
	for _, slip := range slips {
		start := strings.Index(p.target.Text, slip.typed)
		if start < 0 || strings.Contains(p.source.Text, strings.TrimSuffix(slip.typed, " ")+" ") || strings.Contains(p.source.Text, "\t") {
			continue
		}
		span := models.Span{Start: start, End: start + len(slip.typed)}
		before, _ := utf8.DecodeLastRuneInString(p.target.Text[:start])
		after, _ := utf8.DecodeRuneInString(p.target.Text[span.End:])
		inCode := slices.ContainsFunc(p.target.codes, func(code text.Token) bool { return code.Span.Overlaps(span) })
		if unicode.IsLetter(before) && unicode.IsLetter(after) && !inCode && !strings.Contains(p.source.Text, "..") {
			findings = append(findings, p.finding(models.Punctuation, models.Info, span, "%s", slip.name).about(slip.typed).fix("Correct it", span, slip.meant).Finding)
		}
	}
	return findings
}

// checkInverted finds a Spanish question or exclamation that nothing opens.
func (p *comparison) checkInverted() []models.Finding {
	to := p.custom(models.Target)
	if !to.inverted {
		return nil
	}
	end := to.ending(&p.target)
	opener := map[mark]string{question: "¿", exclamation: "¡"}[end.mark]
	if opener == "" || strings.ContainsAny(p.target.Text, "¿¡") || end.enclosed || !strings.ContainsFunc(p.target.Text, unicode.IsLetter) {
		return nil
	}
	found := p.finding(models.Punctuation, models.Info, end.span, "No %s opens this sentence", opener).about(opener)
	if body := p.target.Text[:end.span.Start]; text.IsCapitalized(body) && !strings.ContainsAny(body, ",.:;?!\n") {
		found = found.fix("Start with "+quote(opener), at(0), opener)
	}
	return found.alone()
}
