package glossary

import (
	"encoding/xml"
	"io"
	"strconv"

	"motjuste/models"
)

type (
	tbxFile struct {
		XMLName  xml.Name   `xml:"martif"`
		Type     string     `xml:"type,attr"`
		Language string     `xml:"xml:lang,attr"`
		Origin   string     `xml:"martifHeader>fileDesc>sourceDesc>p"`
		Entries  []tbxEntry `xml:"text>body>termEntry"`
	}
	tbxEntry struct {
		ID        string        `xml:"id,attr"`
		Keep      *tbxCategory  `xml:"descrip"`
		Note      string        `xml:"note,omitempty"`
		Languages []tbxLanguage `xml:"langSet"`
	}
	tbxLanguage struct {
		Tag   string    `xml:"xml:lang,attr"`
		Terms []tbxTerm `xml:"tig"`
	}
	tbxTerm struct {
		Text   string      `xml:"term"`
		Status tbxCategory `xml:"termNote"`
	}
	tbxCategory struct {
		Type  string `xml:"type,attr"`
		Value string `xml:",chardata"`
	}
)

var tbxStatuses = [...]string{Preferred: "preferredTerm-admn-sts", Admitted: "admittedTerm-admn-sts", Forbidden: "deprecatedTerm-admn-sts"}

// WriteTBX writes entries in TBX 2, the version that all translation tools import.
// The standard has no mark for a term that is not to be translated; this uses Weblate's.
func WriteTBX(w io.Writer, pair models.Pair, entries []Entry) error {
	file := tbxFile{Type: "TBX", Language: pair.Source, Origin: "motjuste"}
	for _, entry := range entries {
		out := tbxEntry{ID: "c" + strconv.Itoa(len(file.Entries)+1), Note: entry.Note}
		terms := entry.Terms
		if entry.Keep {
			out.Keep = &tbxCategory{"Translation needed", "No"}
			if len(terms[models.Target]) == 0 { // for the tools that do not know the mark
				terms[models.Target] = terms[models.Source]
			}
		}
		for side, tag := range [...]string{pair.Source, pair.Target} {
			language := tbxLanguage{Tag: tag}
			for _, term := range terms[side] {
				language.Terms = append(language.Terms, tbxTerm{term.Text, tbxCategory{"administrativeStatus", tbxStatuses[term.Status]}})
			}
			if len(language.Terms) > 0 {
				out.Languages = append(out.Languages, language)
			}
		}
		file.Entries = append(file.Entries, out)
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(file); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
