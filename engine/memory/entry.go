package memory

import (
	"strings"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

// An Entry is a finished translation: a unit of the corpus, or a row of an open or changed document.
type Entry struct {
	Draft *evidence.Draft // nil for the corpus
	Unit  uint32          // or the draft's row

	Source, Target string
	Path           string
	Tier           models.Tier
	Date           int64 // in Unix seconds, or 0
}

func unitEntry(c *corpus.Corpus, unit uint32) Entry {
	file := c.FileOf(unit)
	return Entry{
		Unit: unit, Source: c.Sides[models.Source].Text.At(int(unit)), Target: c.Sides[models.Target].Text.At(int(unit)),
		Path: c.Paths.At(file), Tier: c.Files[file].Tier, Date: c.Units[unit].Date,
	}
}

func rowEntry(d *evidence.Draft, row int) Entry {
	segment := d.Rows[row].Segment
	return Entry{Draft: d, Unit: uint32(row), Source: segment.Source.Text, Target: segment.Target.Text, Path: d.Path(), Date: segment.Date}
}

// Aligned returns the entry's words and links. Those of the corpus come without offsets.
func (e *Entry) Aligned(c *corpus.Corpus) corpus.Aligned {
	if e.Draft != nil {
		row := e.Draft.Rows[e.Unit]
		return corpus.Aligned{Source: row.Source().Words, Target: row.Translation().Words, Links: row.Translation().Links}
	}
	return corpus.Aligned{
		Source: c.Sides[models.Source].AppendWords(nil, e.Unit), Target: c.Sides[models.Target].AppendWords(nil, e.Unit),
		Links: c.Links.At(int(e.Unit)),
	}
}

// lines returns both sides, with offsets.
func (e *Entry) lines(c *corpus.Corpus) [2]corpus.Line {
	return [2]corpus.Line{c.Read(models.Source, e.Source), c.Read(models.Target, e.Target)}
}

// line returns where the entry's source stands in its file, from 1.
func (e *Entry) line(c *corpus.Corpus) int {
	if e.Draft == nil {
		return int(c.Units[e.Unit].Line)
	}
	document := e.Draft.Document
	start := document.Locate(models.Place{Segment: int(e.Unit), Side: models.Source}).Start
	return 1 + strings.Count(document.Files[models.Source].Text[:start], "\n")
}

// drafts returns the documents of a set, its own first.
func drafts(set *evidence.Set) []*evidence.Draft {
	return append([]*evidence.Draft{set.Draft}, set.Layers...)
}
