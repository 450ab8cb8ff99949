package glossary

import (
	"maps"
	"slices"
	"strings"

	"motjuste/engine/formats"
	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// tbx reads a termbase in TBX 2 (ISO 30042:2008) or TBX 3 (2019), in either of the latter's styles.
func (r *reader) tbx(content string) {
	lines := formats.Lines{Text: content}
	scanner := xmltree.Scanner{Text: content, Report: func(at models.Span, message string) {
		r.report(lines.At(at.Start), "%s", message)
	}}
	tags := map[string]string{} // xml:lang as it is written → its tag
	isTBX, hasTargets := false, false
	for tag, ok := scanner.Next(); ok; tag, ok = scanner.Next() {
		isEntry := tag.Kind == xmltree.Start && (tag.Name == "termEntry" || tag.Name == "conceptEntry")
		if isTBX = isTBX || isEntry || tag.Name == "martif" || tag.Name == "tbx"; isEntry {
			line := lines.At(tag.Span.Start)
			hasTargets = r.concept(scanner.Element(tag), line, tags) || hasTargets
		}
	}
	if !isTBX {
		r.report(0, "this is not TBX: it has no <martif> or <tbx> element")
	} else if len(tags) > 0 && (!hasTargets || len(r.entries) == 0) {
		r.report(0, "no terms for %s; its languages are %.200s", r.pair, strings.Join(slices.Sorted(maps.Keys(tags)), ", "))
	}
}

// concept reads one entry, and reports whether it has the target language or needs none.
func (r *reader) concept(concept *xmltree.Element, line int, known map[string]string) bool {
	sections := slices.AppendSeq(slices.Collect(concept.Children("langSet")), concept.Children("langSec"))
	tags := make([]string, len(sections))
	for i, section := range sections {
		code := section.Attr("lang")
		if _, ok := known[code]; !ok {
			known[code] = formats.Language(code)
		}
		tags[i] = known[code]
	}
	c := conceptReader{entry: Entry{Line: line}}
	c.read(concept, nil)
	for side, places := range r.bySide(tags) {
		for _, i := range places {
			c.side = models.Side(side)
			c.read(sections[i], nil)
		}
	}
	// Weblate marks whole entries.
	flags := concept.Attr("weblate-flags")
	c.entry.Keep = c.entry.Keep || strings.Contains(flags, "read-only")
	targets := c.entry.Terms[models.Target]
	for i := range targets {
		if strings.Contains(flags, "forbidden") {
			targets[i].Status = Forbidden
		}
	}
	// Without its source, a concept of several languages could not be told from a ban on the target term.
	if len(c.entry.Terms[models.Source]) > 0 || len(targets) > 0 && len(sections) == 1 {
		r.add(c.entry, c.notes)
	}
	return c.entry.Binds()
}

type conceptReader struct {
	entry Entry
	notes []string
	side  models.Side
}

// read walks what describes a concept, a language or a term. Status is that of the term, inside one.
func (c *conceptReader) read(parent *xmltree.Element, status *Status) {
	for e := parent.First; e != nil; e = e.Next {
		// TBX names a data category either by an attribute or, in the DCT style, by the element.
		category := e.Name
		if category == "descrip" || category == "termNote" || category == "admin" {
			category = e.Attr("type")
		}
		switch strings.ToLower(category) {
		case "tig", "ntig", "termsec":
			first, own := len(c.entry.Terms[c.side]), unmarked
			if status == nil {
				c.read(e, &own)
			}
			for i := first; i < len(c.entry.Terms[c.side]); i++ {
				c.entry.Terms[c.side][i].Status = own
			}
		case "termgrp", "descripgrp", "termnotegrp", "admingrp":
			c.read(e, status)
		case "term":
			c.entry.Terms[c.side] = append(c.entry.Terms[c.side], Term{e.Text(), unmarked})
		case "administrativestatus", "normativeauthorization", "usagestatus", "status":
			if stated := parseStatus(e.Text()); status != nil && stated != unmarked {
				*status = stated
			}
		case "translation needed", "translatable":
			c.entry.Keep = c.entry.Keep || isNo(e.Text())
		case "donottranslate":
			c.entry.Keep = c.entry.Keep || isYes(e.Text())
		case "definition", "note", "usagenote", "explanation":
			c.notes = append(c.notes, e.Text())
		}
	}
}
