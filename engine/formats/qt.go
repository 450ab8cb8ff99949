package formats

import (
	"cmp"
	"slices"
	"strings"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// Qt Linguist's files, which share their extension with TypeScript.
func init() {
	register(&format{
		name:       "qt",
		extensions: []string{".ts"},
		claims:     rootIs("TS"),
		read:       readQt,
		reread: func(r *reading, old *models.Segment) models.Span {
			message := r.xmlUnit()
			r.addQt(message, old.Document)
			return editable(message)
		},
		escape: escapeXML,
		write:  writeQt,
	})
}

func readQt(r *reading) {
	s, context := r.scanXML(), ""
	for tag, ok := s.Next(); ok; tag, ok = s.Next() {
		switch {
		case tag.Kind != xmltree.Start:
		case tag.Name == "TS":
			r.Languages = models.Pair{Source: Language(tag.Attr("sourcelanguage")), Target: Language(tag.Attr("language"))}
		case tag.Name == "name":
			context = s.Element(tag).Text()
		case tag.Name == "message":
			r.start = tag.Span.Start
			r.addQt(s.Element(tag), context)
		}
	}
	if r.Text != "" { // else it may yet become TypeScript
		r.checkEnd("TS")
	}
	r.Languages.Target = cmp.Or(r.Languages.Target, LanguageInPath(r.Path))
}

// qtForms returns the elements that hold a message's translations: one, which may be nil, or one for each plural form.
// Of variants for different widths it takes the longest, which comes first.
func qtForms(message *xmltree.Element) []*xmltree.Element {
	forms := slices.Collect(message.Child("translation").Children("numerusform"))
	if forms == nil {
		forms = append(forms, message.Child("translation"))
	}
	for i, form := range forms {
		forms[i] = cmp.Or(form.Child("lengthvariant"), form)
	}
	return forms
}

func (r *reading) addQt(message *xmltree.Element, context string) {
	source, state := message.Child("source"), models.Translated
	if source == nil { // allowed, where messages go by their id
		source, state = &xmltree.Element{Tag: xmltree.Tag{Kind: xmltree.Empty, Span: message.Span}, Outer: message.Span}, models.Locked
	}
	common := models.Segment{
		Source: r.xmlPassage(source), Target: r.absentAt(source.Outer.End), State: state,
		Context: strings.TrimSpace(context + " " + message.Child("comment").Text()), Document: context,
		Notes:          joinLines(message.Child("extracomment").Text(), message.Child("translatorcomment").Text()),
		PreviousSource: message.Child("oldsource").Text(), Flags: []string{"qt-format"},
	}
	common.Unit = cmp.Or(message.Attr("id"), common.Context+"|"+common.Source.Text)
	if translation := message.Child("translation"); translation != nil && state != models.Locked {
		switch translation.Attr("type") {
		case "unfinished":
			common.State = models.Review
		case "obsolete", "vanished":
			common.State = models.Locked
		}
	}
	forms := qtForms(message)
	for i, form := range forms {
		s := common
		if form != nil {
			s.Target = r.xmlPassage(form)
		}
		if message.Attr("numerus") == "yes" {
			s.Plural = &models.Plural{Form: i, Forms: len(forms), Singular: s.Source.Text, Other: s.Source.Text}
		}
		r.add(&s)
	}
}

func writeQt(at target, text *string, state models.State) []models.Edit {
	const unfinished = ` type="unfinished"`
	message := at.reading().xmlUnit()
	translation, form := message.Child("translation"), qtForms(message)[at.ordinal()]
	if translation == nil {
		if text == nil {
			return nil
		}
		return []models.Edit{addAfter(message.Child("source"), "translation", byState(state, "", unfinished), at.xmlContent(*text))}
	}
	var edits []models.Edit
	if value, has := translation.AttrSpan("type"); has && state == models.Translated {
		name := strings.LastIndex(at.Text[:value.Start], "type")
		edits = append(edits, models.Edit{Span: span(name-len(" "), value.End+len(`"`))})
	} else if state == models.Review {
		edits = setAttr(&translation.Tag, "type", "unfinished")
	}
	if text != nil {
		edits = append(edits, setContent(form, at.xmlContent(*text)))
	}
	return edits
}
