package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

var tmx = &format{
	name:       "tmx",
	extensions: []string{".tmx"},
	claims:     rootIs("tmx"), // maps of the Tiled editor share the extension
	read:       readTMX,
	reread: func(r *reading, _ *models.Segment) models.Span {
		tu := r.xmlUnit()
		r.addTU(tu, &variantChooser{pair: r.Languages})
		return editable(tu)
	},
	escape: escapeXML,
	write:  writeTMX,
}

func init() { register(tmx) }

func readTMX(r *reading) {
	if r.Languages = r.options.Languages; r.Languages.Source == "" || r.Languages.Target == "" {
		header := tmxHeader(r.Text[:min(len(r.Text), headSize)])
		r.Languages = models.Pair{Source: header.Source}
		if len(header.Targets) > 0 {
			r.Languages.Target = header.Targets[0]
		}
	}
	s, chooser := r.scanXML(), &variantChooser{pair: r.Languages}
	for tag, ok := s.Next(); ok; tag, ok = s.Next() {
		if tag.Name == "tu" && tag.Kind == xmltree.Start {
			r.start = tag.Span.Start
			r.addTU(s.Element(tag), chooser)
		}
	}
	r.checkEnd("tmx")
}

// tmxHeader finds a memory's languages by the tags of its first units, since headers are often sparse.
func tmxHeader(head string) Header {
	var stated string
	var found []string
	chooser, s := variantChooser{}, xmltree.Scanner{Text: head}
	for tag, ok := s.Next(); ok; tag, ok = s.Next() {
		if tag.Name == "header" && tag.Kind != xmltree.End {
			stated = Language(tag.Attr("srclang"))
		} else if tag.Name == "tuv" {
			if language := chooser.spelled(tag.Attr("lang")).tag; language != "" && !slices.Contains(found, language) {
				found = append(found, language)
			}
		}
	}
	if len(found) == 0 {
		return Header{Format: "tmx", Source: stated}
	}
	source := slices.MaxFunc(found, func(a, b string) int { return cmp.Compare(FitOf(a, stated), FitOf(b, stated)) })
	return Header{Format: "tmx", Source: source, Targets: slices.DeleteFunc(found, func(l string) bool { return l == source })}
}

// A variantChooser picks the variants of a unit that best fit a pair of languages.
type variantChooser struct {
	pair      models.Pair
	spellings map[string]*spelling
}

// A spelling is a language code as a file writes it.
type spelling struct {
	tag  string
	fits [2]Fit // by Side
}

func (c *variantChooser) spelled(code string) *spelling {
	s := c.spellings[code]
	if s == nil {
		if c.spellings == nil {
			c.spellings = map[string]*spelling{}
		}
		tag := Language(code)
		s = &spelling{tag, [2]Fit{FitOf(tag, c.pair.Source), FitOf(tag, c.pair.Target)}}
		c.spellings[strings.Clone(code)] = s
	}
	return s
}

// choose returns a unit's variants by Side. Either may be nil.
func (c *variantChooser) choose(tu *xmltree.Element) (chosen [2]*xmltree.Element) {
	var best [2]Fit
	for tuv := range tu.Children("tuv") {
		fits, side := c.spelled(tuv.Attr("lang")).fits, models.Source
		if fits[models.Target] > fits[models.Source] { // both fit where en-US is adapted to en-GB
			side = models.Target
		}
		if fits[side] >= leastFit[side] && fits[side] > best[side] && tuv.Child("seg") != nil {
			chosen[side], best[side] = tuv, fits[side]
		}
	}
	return chosen
}

// tuDetails returns all but the texts of a unit, and whether its translation is finished.
func tuDetails(tu, target *xmltree.Element) (u models.Unit, finished bool) {
	finished = true
	for child := tu.First; child != nil; child = child.Next {
		switch child.Name {
		case "note":
			u.Context = joinLines(u.Context, child.Text())
		case "prop":
			switch kind := strings.TrimPrefix(strings.ToLower(child.Attr("type")), "x-"); kind {
			case "file", "filename", "document", "docname", "txt::doc. no.":
				u.Document = child.Text()
			case "id", "resname", "key":
				u.Context = joinLines(u.Context, child.Text())
			case "confirmationlevel": // Trados
				finished = tradosState(child.Text()) == models.Translated
			}
		}
	}
	for _, e := range [...]*xmltree.Element{target, tu} {
		if e != nil && u.Date == 0 && strings.Contains(e.Raw, "date") {
			date, err := time.Parse("20060102T150405Z", cmp.Or(e.Attr("changedate"), e.Attr("creationdate")))
			if err == nil {
				u.Date = date.Unix()
			}
		}
	}
	return u, finished
}

// tradosState reads one of Trados's confirmation levels.
func tradosState(level string) models.State {
	if level == "Translated" || strings.HasPrefix(level, "Approved") {
		return models.Translated
	}
	return models.Review
}

func joinLines(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n" + b
}

func (r *reading) addTU(tu *xmltree.Element, chooser *variantChooser) {
	variants := chooser.choose(tu)
	inOtherLanguages := variants[models.Source] == nil
	if inOtherLanguages {
		all := slices.DeleteFunc(slices.Collect(tu.Children("tuv")), func(tuv *xmltree.Element) bool { return tuv.Child("seg") == nil })
		if variants[models.Target] = nil; copy(variants[:], all) == 0 {
			return
		}
	}
	details, finished := tuDetails(tu, variants[models.Target])
	s := &models.Segment{State: models.Review, Notes: details.Context, Document: details.Document, Date: details.Date}
	if inOtherLanguages {
		s.State = models.Locked
	} else if finished {
		s.State = models.Translated
	}
	s.Source, s.Target = r.xmlPassage(variants[models.Source].Child("seg")), r.absentAt(tu.Inner.End)
	if seg := variants[models.Target].Child("seg"); seg != nil {
		s.Target = r.xmlPassage(seg)
	}
	s.Unit = cmp.Or(tu.Attr("tuid"), s.Source.Text)
	r.add(s)
}

func writeTMX(at target, text *string, _ models.State) []models.Edit {
	chooser := variantChooser{pair: at.document.Languages}
	if text == nil || chooser.pair.Target == "" {
		return nil
	}
	variants, content := chooser.choose(at.reading().xmlUnit()), at.xmlContent(*text)
	if seg := variants[models.Target].Child("seg"); seg != nil {
		return []models.Edit{setContent(seg, content)}
	}
	language := fmt.Sprintf(` xml:lang="%s"`, chooser.pair.Target)
	return []models.Edit{addAfter(variants[models.Source], "tuv", language, "<seg>"+content+"</seg>")}
}
