package check

import (
	"regexp"
	"slices"
	"strings"

	"motjuste/models"
)

// checkTags compares inline markup: the file format's own, and HTML or XML inside a string.
// Tags may move, since word order differs, but they must still nest.
func checkTags(p *comparison) []models.Finding {
	source := p.source.tags(nil)
	target := p.target.tags(source)
	if p.isMarkdown() { // where a link may be written either way
		isLink := func(t tag) bool { return t.name == "a" }
		source, target = slices.DeleteFunc(source, isLink), slices.DeleteFunc(target, isLink)
	}
	if len(source)+len(target) == 0 {
		return nil
	}
	missing, added := unmatched(source, target, func(t tag) string { return t.key })
	broken := firstUnpaired(target)
	if firstUnpaired(source) != nil {
		broken = nil // a piece of a longer text
	}
	if len(missing) == 1 && len(added) == 1 {
		return p.changedTag(missing[0], added[0], broken != nil).alone()
	}
	var findings []models.Finding
	for _, t := range firstFew(withoutClosers(missing)) {
		findings = append(findings, p.missingTag(t, broken != nil && len(missing) == 1).Finding)
	}
	for _, t := range firstFew(withoutClosers(added)) {
		findings = append(findings, p.addedTag(t, broken != nil && len(added) == 1).Finding)
	}
	switch {
	case broken != nil && !slices.ContainsFunc(findings, func(f models.Finding) bool { return f.Severity == models.Error }):
		message := "The tag %s is not closed in the right place"
		if broken.role == closing {
			message = "The tag %s closes nothing that is open here"
		}
		return append(findings, p.finding(models.Tag, models.Error, broken.span, message, quote(broken.text)).about(broken.text).Finding)
	case len(findings) == 0:
		return p.checkAttributes(source, target)
	}
	return findings
}

// withoutClosers drops each closing tag whose opening tag is there too, and each repeat, so that a pair is reported once.
func withoutClosers(tags []tag) []tag {
	opened, seen := map[string]int{}, map[string]bool{}
	return slices.DeleteFunc(slices.Clone(tags), func(t tag) bool {
		if t.role == opening {
			opened[t.name]++
		} else if t.role == closing && opened[t.name] > 0 {
			opened[t.name]--
			return true
		}
		isRepeat := seen[t.text]
		seen[t.text] = true
		return isRepeat
	})
}

// severity says how bad it is to lose or add a tag. A CAT tool refuses a file whose own tags differ.
func (t tag) severity(breaksNesting bool, otherwise models.Severity) models.Severity {
	if breaksNesting || t.required {
		return models.Error
	}
	return otherwise
}

func (p *comparison) changedTag(was, is tag, breaksNesting bool) finding {
	return p.finding(models.Tag, was.severity(breaksNesting, models.Warning), is.span, "The source has %s here, not %s", quote(was.text), quote(is.text)).
		about(was.text).inSource(was.span).replace(was.text)
}

func (p *comparison) missingTag(t tag, breaksNesting bool) finding {
	found := p.finding(models.Tag, t.severity(breaksNesting, models.Warning), p.target.whole(), "The tag %s is missing", quote(t.text)).about(t.text).inSource(t.span)
	if span, ok := p.mistyped(t); ok {
		found.Place.Span, found.Message = span, "The tag "+quote(t.text)+" is mistyped"
		return found.replace(t.text)
	}
	if t.role == opening && !breaksNesting { // its closing tag is missing too
		if found.Severity == models.Warning && slices.Contains(emphasisElements, t.name) && emphases(p.target.Text) > emphases(p.source.Text) {
			found.Severity = models.Info
		}
		return found
	}
	if t.span.Start == 0 {
		return found.fix("Add "+quote(t.text)+" at the start", at(0), t.text)
	}
	if t.span.End == len(p.source.Text) {
		return found.fix("Add "+quote(t.text)+" at the end", at(len(p.target.Text)), t.text)
	}
	return found
}

var plainEmphasis = regexp.MustCompile(`[«„“"「]|\p{Lu}{3,}`)

// emphases counts the quotations and words in capitals, by which a translation may stress without tags.
func emphases(s string) int { return len(plainEmphasis.FindAllStringIndex(s, -1)) }

var looseTag = regexp.MustCompile(`[<＜]\s*[/\\]?\s*\w+\s*/?\s*[>＞]|</\w+\b`)

// mistyped finds a tag that spaces, wide brackets or a lost bracket have turned into text.
func (p *comparison) mistyped(t tag) (models.Span, bool) {
	mend := strings.NewReplacer(" ", "", "＜", "<", "＞", "", ">", "", `\`, "/")
	for _, found := range looseTag.FindAllStringIndex(p.target.Text, -1) {
		span := models.Span{Start: found[0], End: found[1]}
		if written := span.In(p.target.Text); written != t.text && mend.Replace(written) == mend.Replace(t.text) {
			return span, true
		}
	}
	return models.Span{}, false
}

func (p *comparison) addedTag(t tag, breaksNesting bool) finding {
	found := p.finding(models.Tag, t.severity(breaksNesting, models.Info), t.span, "The tag %s is not in the source", quote(t.text)).about(t.text)
	if t.role == opening && !breaksNesting {
		return found
	}
	return found.fix("Remove "+quote(t.text), t.span, "")
}

// checkAttributes compares the attributes of tags that are otherwise the same on both sides.
func (p *comparison) checkAttributes(source, target []tag) []models.Finding {
	var findings []models.Finding
	was, is := unmatched(source, target, func(t tag) string { return t.key + t.attributes() })
	for _, t := range firstFew(is) {
		if i := slices.IndexFunc(was, func(s tag) bool { return s.key == t.key }); i >= 0 {
			findings = append(findings, p.changedTag(was[i], t, false).Finding)
			was = slices.Delete(was, i, i+1)
		}
	}
	return findings
}

// unmatched pairs off the items of equal key, and returns what is left on each side.
func unmatched[T any](a, b []T, key func(T) string) (onlyA, onlyB []T) {
	without := func(items, others []T) (left []T) {
		counts := make(map[string]int, len(others))
		for _, other := range others {
			counts[key(other)]++
		}
		for _, item := range items {
			k := key(item)
			if counts[k]--; counts[k] < 0 {
				left = append(left, item)
			}
		}
		return left
	}
	return without(a, b), without(b, a)
}
