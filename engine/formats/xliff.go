package formats

import (
	"cmp"
	"strings"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// XLIFF 1.2 and 2.x share the outline of a file; xliff1.go and xliff2.go hold their units.
func init() {
	register(&format{
		name:       "xliff",
		extensions: []string{".xlf", ".xliff", ".xlf2", ".sdlxliff", ".mqxliff", ".mxliff"},
		claims:     rootIs("xliff"),
		read:       readXLIFF,
		reread: func(r *reading, old *models.Segment) models.Span {
			if old.State == models.Locked { // perhaps by a group, which only a whole reading sees
				return models.Span{}
			}
			unit := r.xmlUnit()
			r.addXLIFF(unit, old.Document, false)
			return editable(unit)
		},
		escape: escapeXML,
		write:  writeXLIFF,
	})
}

func readXLIFF(r *reading) {
	var (
		document      string
		otherLanguage bool
		locks         = []bool{false} // of the open file and groups
	)
	lockedBy := func(tag *xmltree.Tag) bool {
		translate := tag.Attr("translate")
		return translate == "no" || translate == "" && locks[len(locks)-1]
	}
	s := r.scanXML()
	for tag, ok := s.Next(); ok; tag, ok = s.Next() {
		switch {
		case tag.Kind == xmltree.End && (tag.Name == "file" || tag.Name == "group"):
			locks = locks[:max(1, len(locks)-1)]
		case tag.Kind != xmltree.Start:
		case tag.Name == "xliff":
			r.Languages = models.Pair{Source: Language(tag.Attr("srcLang")), Target: Language(tag.Attr("trgLang"))}
		case tag.Name == "file":
			document, locks = cmp.Or(tag.Attr("original"), tag.Attr("id")), append(locks, lockedBy(&tag))
			target := Language(tag.Attr("target-language"))
			r.Languages.Source = cmp.Or(r.Languages.Source, Language(tag.Attr("source-language")))
			r.Languages.Target = cmp.Or(r.Languages.Target, target)
			if otherLanguage = target != "" && FitOf(target, r.Languages.Target) < Regional; otherLanguage && target != r.Languages.Source {
				r.problem(tag.Span, "this part is translated into %s, and is skipped: only the file's first language, %s, is read", target, r.Languages.Target)
			}
		case tag.Name == "group":
			locks = append(locks, lockedBy(&tag))
		case tag.Name == "trans-unit" || tag.Name == "unit":
			r.start = tag.Span.Start
			unit := s.Element(tag)
			if target := unit.Child("target"); target != nil && r.Languages.Target == "" {
				r.Languages.Target = Language(target.Attr("lang"))
			}
			r.addXLIFF(unit, document, otherLanguage || lockedBy(&tag))
		}
	}
	r.checkEnd("xliff")
	r.Languages.Target = cmp.Or(r.Languages.Target, LanguageInPath(r.Path))
}

// An xliffSegment is the elements of one segment.
type xliffSegment struct {
	source, target *xmltree.Element // the target may be nil
	state          models.State
}

func xliffSegments(unit *xmltree.Element) []xliffSegment {
	if unit.Name == "unit" {
		return xliff2Segments(unit)
	}
	return xliff1Segments(unit)
}

func (r *reading) addXLIFF(unit *xmltree.Element, document string, locked bool) {
	common := models.Segment{Unit: unit.Attr("id"), Document: document, Context: cmp.Or(unit.Attr("resname"), unit.Attr("name"))}
	var notes []string
	for _, parent := range [...]*xmltree.Element{unit, unit.Child("notes")} {
		for note := range parent.Children("note") {
			if note.Attr("category") != "location" {
				notes = append(notes, strings.TrimSpace(note.Text()))
			}
		}
	}
	common.Notes = strings.Join(notes, "\n")
	segments := xliffSegments(unit)
	if segments == nil && unit.Name != "unit" {
		r.problem(unit.Span, "this unit has no <source>")
	}
	for _, x := range segments {
		s := common
		s.State, s.Source, s.Target = x.state, r.xmlPassage(x.source), r.absentAt(x.source.Outer.End)
		if x.target != nil {
			s.Target = r.xmlPassage(x.target)
		}
		if locked {
			s.State = models.Locked
		}
		r.add(&s)
	}
}

func writeXLIFF(at target, text *string, state models.State) []models.Edit {
	unit := at.reading().xmlUnit()
	if text != nil {
		text = new(at.xmlContent(*text))
	}
	if unit.Name == "unit" {
		return writeXLIFF2(xliff2Segments(unit)[at.ordinal()], text, state)
	}
	return writeXLIFF1(unit, xliff1Segments(unit)[at.ordinal()], text, state)
}
