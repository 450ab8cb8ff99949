package formats

import (
	"cmp"
	"slices"
	"strings"

	"motjuste/models"
)

// po is gettext's format. No library for it keeps byte offsets.
var po = &format{
	name:       "po",
	extensions: []string{".po", ".pot"},
	read:       readPO,
	reread: func(r *reading, _ *models.Segment) models.Span {
		e := r.poEntry()
		r.addPO(&e)
		return span(e.head, e.end)
	},
	escape: func(_ target, text string) string { return poEscapes.Replace(text) },
	write:  writePO,
}

func init() { register(po) }

func readPO(r *reading) {
	var wrapping poWrapping
	for r.start = skipBlank(r.Text, 0); r.start < len(r.Text); {
		e := r.poEntry()
		if e.isHeader() && len(e.targets) > 0 && len(r.Segments) == 0 {
			r.gettextHeader(e.targets[0].Text)
		}
		r.addPO(&e)
		wrapping.observe(r, &e)
		r.start = e.end
	}
	r.Wrap = wrapping.width()
	r.Languages.Target = cmp.Or(r.Languages.Target, LanguageInPath(r.Path))
}

// gettextHeader takes the languages and the plural rule from the header of a PO or MO file.
func (r *reading) gettextHeader(header string) {
	for line := range strings.Lines(header) {
		name, value, _ := strings.Cut(line, ":")
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "language":
			r.Languages.Target = cmp.Or(Language(value), r.Languages.Target)
		case "language-team", "x-poedit-language":
			team, _, _ := strings.Cut(value, "<")
			if len(strings.TrimSpace(team)) > len("none") { // a name, since short words pass for codes
				r.Languages.Target = cmp.Or(r.Languages.Target, LanguageInPath(r.Path), Language(team))
			}
		case "x-source-language":
			r.Languages.Source = Language(value)
		case "plural-forms":
			if !strings.Contains(value, "EXPRESSION") { // a template's blank
				r.PluralRule = strings.TrimSpace(value)
			}
		}
	}
}

func (r *reading) addPO(e *poEntry) {
	if !e.id.found || e.isHeader() {
		return
	}
	s := models.Segment{Unit: gettextUnit(e.context.Text, e.id.Text), Source: e.id.Passage, State: models.Translated, Context: e.context.Text}
	r.poComments(e, &s)
	if len(e.targets) == 0 {
		e.targets = []poString{{Passage: r.absentAt(max(e.id.whole.End, e.plural.whole.End))}}
	}
	for form, t := range e.targets {
		s := s
		s.Target = t.Passage
		if e.plural.found {
			s.Plural = &models.Plural{Form: form, Forms: len(e.targets), Singular: e.id.Text, Other: e.plural.Text}
			if translatesPlural(s.Plural) {
				s.Source = e.plural.Passage
			}
		}
		r.add(&s)
	}
}

func gettextUnit(context, id string) string {
	if context == "" {
		return id
	}
	return context + "|" + id
}

// translatesPlural reports whether a form's source is the plural. A language with one form has no singular.
func translatesPlural(p *models.Plural) bool { return p.Form > 0 || p.Forms == 1 }

func (r *reading) poComments(e *poEntry, s *models.Segment) {
	var notes, previous []string
	for _, comment := range e.comments {
		switch kind, text := poComment(comment.In(r.Text)); kind {
		case ',':
			s.Flags = append(s.Flags, poFlags(text)...)
		case ':':
			if s.Document == "" {
				s.Document = referencedFile(text)
			}
		case '|':
			previous = append(previous, text)
		default:
			notes = append(notes, text)
		}
	}
	s.Notes = strings.TrimSpace(strings.Join(notes, "\n"))
	if slices.Contains(s.Flags, "fuzzy") {
		s.State = models.Review
		s.Flags = slices.DeleteFunc(s.Flags, func(flag string) bool { return flag == "fuzzy" })
	}
	if previous != nil {
		old := reading{Document: &models.Document{}, File: models.File{Text: strings.Join(previous, "\n")}}
		s.PreviousSource = old.poEntry().id.Text
	}
}

// poComment splits a comment into the mark after its #, or 0, and its text.
func poComment(line string) (kind byte, text string) {
	if len(line) > 1 && strings.IndexByte(",:|.", line[1]) >= 0 {
		return line[1], strings.TrimSpace(line[2:])
	}
	return 0, strings.TrimSpace(line[1:])
}

func poFlags(list string) []string {
	flags := strings.Split(list, ",")
	for i := range flags {
		flags[i] = strings.TrimSpace(flags[i])
	}
	return slices.DeleteFunc(flags, func(flag string) bool { return flag == "" })
}

// referencedFile returns the file of the first of a comment's references, such as src/main.c:12.
func referencedFile(references string) string {
	first, _, _ := strings.Cut(references, " ")
	if file, ok := strings.CutSuffix(strings.TrimRight(first, "0123456789"), ":"); ok {
		return file
	}
	if strings.Contains(first, ".") {
		return first
	}
	return "" // an identifier
}
