// Package check finds what is wrong with a translation by comparing it with its source.
//
// Each check has a file, and looks at one segment alone, so that its findings hold for as
// long as the segment is unchanged. Checks say nothing rather than guess. An error is what
// breaks the product or the file, a warning is most likely a slip, and anything that a good
// translator may do on purpose is at most info.
package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"motjuste/engine/check/plural"
	"motjuste/engine/text"
	"motjuste/models"
)

// Codes lists every code that a finding can have, in the order of the manual.
var Codes = []models.Code{
	models.Syntax, models.Placeholder, models.Tag, models.Number, models.Punctuation, models.NotTranslated,
	models.GlossaryTerm, models.ForbiddenTerm, models.InconsistentTerm, models.WordChoice, models.AmbiguousTerm,
}

// A Checker checks the segments of one document. It is safe for concurrent use.
type Checker struct {
	format     string
	isARB      bool
	languages  [2]*text.Language // by Side
	notations  [2]notation
	categories func() plural.Rule // the target language's, by CLDR
	forms      func() plural.Rule // the document's
}

// New returns a checker for a document and its later versions, while they keep its plural rule.
func New(d *models.Document, pair models.Pair) *Checker {
	c := &Checker{format: d.Format, isARB: strings.HasSuffix(d.Files[models.Source].Path, ".arb")}
	for side, code := range [...]string{pair.Source, pair.Target} {
		c.languages[side], c.notations[side] = text.For(code), notationOf(language.Make(code))
	}
	c.categories = sync.OnceValue(func() plural.Rule { return plural.ByCategory(language.Make(pair.Target)) })
	header := d.PluralRule
	c.forms = sync.OnceValue(func() plural.Rule {
		if rule, err := plural.Parse(header); err == nil {
			return rule
		}
		return c.categories().Used()
	})
	return c
}

// Segment returns the findings that need nothing but the segment. Index is its place in the document.
func (c *Checker) Segment(index int, s *models.Segment) []models.Finding {
	if !c.isCheckable(s) {
		return nil
	}
	if isTooLong(s) {
		p := comparison{index: index}
		return p.finding(models.Syntax, models.Info, at(0), "The segment is not checked, because it is longer than %d KB", longestSegment>>10).alone()
	}
	p := c.compare(index, s, s.Source)
	findings := slices.Concat(checkCharacters(p), checkPlaceholders(p), checkCopy(p))
	for _, check := range [...]func(*comparison) []models.Finding{checkTags, checkLightMarkup, checkNumbers, checkPunctuation} {
		// A plural form may follow either of its entry's source texts.
		if found := check(p); len(found) > 0 && (s.Plural == nil || len(check(p.otherSource())) > 0) {
			findings = append(findings, found...)
		}
	}
	return findings
}

// longestSegment is in bytes, and some twenty pages. Pairing off what two texts hold takes too long past it.
const longestSegment = 64 << 10

func isTooLong(s *models.Segment) bool {
	return max(len(s.Source.Text), len(s.Target.Text)) > longestSegment
}

// mostAlike is how many findings of one kind a segment gets. The rest show when those are mended.
const mostAlike = 8

func firstFew[T any](items []T) []T { return items[:min(len(items), mostAlike)] }

// isCheckable reports whether a segment holds a translation of its source.
func (c *Checker) isCheckable(s *models.Segment) bool {
	isDoubtful := s.State == models.Review && c.isProse() // the two may not belong together
	return s.State != models.Locked && s.Source.Text != "" && !isBlank(s) && !isDoubtful && !slices.Contains(credits, s.Source.Text)
}

// isBlank reports whether a segment has no target, or a copy of the source that stands in for one.
func isBlank(s *models.Segment) bool {
	return s.Target.Text == "" || s.State == models.Untranslated && s.Target.Text == s.Source.Text
}

// credits are the entries in which GNOME and KDE ask for the translators' names.
var credits = []string{"translator-credits", "translator_credits", "Your names", "Your emails"}

// gettext is the format whose compiler has rules of its own.
const gettext = "po"

func (c *Checker) isMarkdown() bool { return c.format == "markdown" || c.format == "mdx" }

// isProse reports whether the segments are sentences or cues of two files, which were aligned by a guess.
func (c *Checker) isProse() bool {
	return c.isMarkdown() || c.format == "text" || c.format == "srt" || c.format == "vtt"
}

// A comparison is a translation beside a source text.
type comparison struct {
	*Checker
	index          int
	segment        *models.Segment
	source, target passage
}

// A passage is a text with its codes.
type passage struct {
	models.Passage
	codes []text.Token
}

func (c *Checker) compare(index int, s *models.Segment, source models.Passage) *comparison {
	return &comparison{c, index, s, passage{source, text.Codes(source.Text)}, passage{s.Target, text.Codes(s.Target.Text)}}
}

// otherSource compares a plural form with the other of its entry's two source texts.
func (p *comparison) otherSource() *comparison {
	other := p.segment.Plural.Other
	if p.source.Text == other {
		other = p.segment.Plural.Singular
	}
	return p.compare(p.index, p.segment, models.Passage{Text: other})
}

// isMarkup reports whether a span lies in the file format's own markup.
func (p *passage) isMarkup(span models.Span) bool {
	i, _ := slices.BinarySearchFunc(p.Tags, span.Start+1, func(tag models.Span, at int) int { return tag.End - at })
	return i < len(p.Tags) && p.Tags[i].Overlaps(span)
}

func (p *passage) whole() models.Span { return models.Span{End: len(p.Text)} }

// A finding is a [models.Finding] in the making.
type finding struct{ models.Finding }

// finding starts a finding about a span of the target.
func (p *comparison) finding(code models.Code, severity models.Severity, span models.Span, message string, values ...any) finding {
	return finding{models.Finding{
		Code: code, Severity: severity, Message: fmt.Sprintf(message, values...),
		Place: models.Place{Segment: p.index, Side: models.Target, Span: span},
	}}
}

// about names the finding's subject.
func (f finding) about(subject string) finding {
	f.Subject = subject
	return f
}

// inSource points at the part of the source that the finding concerns.
func (f finding) inSource(span models.Span) finding {
	f.Related = append(f.Related, models.Related{Place: models.Place{Segment: f.Place.Segment, Side: models.Source, Span: span}, Message: "In the source"})
	return f
}

// fix offers to replace a span of the target.
func (f finding) fix(title string, span models.Span, with string) finding {
	f.Fixes = append(f.Fixes, models.Fix{Title: title, Edit: models.Edit{Span: span, Text: with}})
	return f
}

// replace offers to write something else in the finding's place.
func (f finding) replace(with string) finding {
	return f.fix("Change to "+quote(with), f.Place.Span, with)
}

func (f finding) alone() []models.Finding { return []models.Finding{f.Finding} }

// at returns the empty span at an offset.
func at(offset int) models.Span { return models.Span{Start: offset, End: offset} }

// longestQuote is how many characters of the user's text a message repeats.
const longestQuote = 60

// quote returns a piece of the user's text for a message: short, and on one line.
func quote(s string) string {
	return "“" + strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(shorten(s, longestQuote)) + "”"
}

func shorten(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}
