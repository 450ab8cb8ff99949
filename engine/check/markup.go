package check

import (
	"regexp"
	"slices"
	"strings"

	"motjuste/engine/text"
	"motjuste/models"
)

// A tag is one piece of inline markup.
type tag struct {
	span     models.Span
	text     string
	name     string
	key      string // equal for tags that stand for each other
	role     role
	required bool // it is the file format's own, and stands for something in the original
}

type role uint8

const (
	standalone role = iota
	opening
	closing
)

var (
	tagName   = regexp.MustCompile(`^</?([\w:.-]+)(?:\s|/?>)`)
	attribute = regexp.MustCompile(`([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))`)

	// XLIFF marks comments, terms and tracked changes with these, on either side alone.
	annotations = strings.Fields("mrk sm em")

	emphasisElements = strings.Fields("i em b strong")
	voidElements     = strings.Fields("br hr img wbr")
	// These are tags even where they stand alone. Any other <word> may be a blank in a usage message.
	formattingElements = strings.Fields("b i u em strong span li ul ol div big small tt sub sup font")
	// The values of these attributes are read by people, or lead to a page in their language.
	translatedAttributes = strings.Fields("alt title label placeholder aria-label text caption summary value href src lang xml:lang hreflang dir")
)

// tags returns the passage's markup. A name that one of like has is a tag's name here too.
func (p *passage) tags(like []tag) []tag {
	var tags []tag
	for _, span := range p.Tags {
		if t := ownTag(span, span.In(p.Text)); !slices.Contains(annotations, t.name) {
			tags = append(tags, t)
		}
	}
	var candidates []tag
	names := map[string]bool{}
	for _, t := range like {
		names[t.name] = true
	}
	for _, code := range p.codes {
		if code.Kind != text.Tag || p.isMarkup(code.Span) {
			continue
		}
		if t, ok := element(code.Span, code.Form); ok {
			candidates = append(candidates, t)
			names[t.name] = names[t.name] || t.role != opening || slices.Contains(formattingElements, t.name) || strings.HasPrefix(t.text, "<a href")
		}
	}
	for _, t := range candidates {
		if names[t.name] {
			tags = append(tags, t)
		}
	}
	slices.SortFunc(tags, func(a, b tag) int { return a.span.Start - b.span.Start })
	return tags
}

// element reads an HTML or XML tag.
func element(span models.Span, written string) (tag, bool) {
	name := tagName.FindStringSubmatch(written)
	if name == nil {
		return tag{}, false
	}
	t := tag{span: span, text: written, name: strings.ToLower(name[1]), role: opening}
	switch t.key = t.name; {
	case written[1] == '/':
		t.role, t.key = closing, "/"+t.name
	case strings.HasSuffix(written, "/>") || strings.Contains(written, "</") || slices.Contains(voidElements, t.name):
		t.role = standalone
	}
	return t, true
}

// ownTag reads a piece of the file format's own markup. One with an id is known by it.
func ownTag(span models.Span, written string) tag {
	t, ok := element(span, written)
	if !ok {
		return tag{span: span, text: written, key: written}
	}
	head, _, _ := strings.Cut(written, ">")
	for _, found := range attribute.FindAllStringSubmatch(head, -1) {
		if found[1] == "id" || found[1] == "startRef" {
			t.key, t.required = t.name+" "+found[2]+found[3]+found[4], true
		}
	}
	return t
}

// attributes returns those of the tag's attributes that a translation keeps, in a fixed spelling and order.
func (t tag) attributes() string {
	if t.required || t.name == "" {
		return ""
	}
	var kept []string
	for _, found := range attribute.FindAllStringSubmatch(t.text, -1) {
		name, value := strings.ToLower(found[1]), found[2]+found[3]+found[4]
		if slices.Contains(translatedAttributes, name) || strings.Contains(value, "%") { // placeholders have their own check
			value = ""
		}
		kept = append(kept, " "+name+"="+value)
	}
	slices.Sort(kept)
	return strings.Join(kept, "")
}

// firstUnpaired returns the first tag that spoils the nesting, or nil.
func firstUnpaired(tags []tag) *tag {
	var open []*tag
	for i := range tags {
		switch t := &tags[i]; {
		case t.role == opening:
			open = append(open, t)
		case t.role == standalone:
		case len(open) == 0 || open[len(open)-1].name != t.name:
			return t
		default:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return open[len(open)-1]
	}
	return nil
}
