// Package evidence puts open and changed documents, as small layers, over the learned corpus.
//
// A layer masks the corpus's units of its file and counts in their place, so
// what a translator has just typed is evidence at once, and nothing counts twice.
package evidence

import (
	"context"
	"iter"
	"slices"
	"sync"

	"motjuste/engine/corpus"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// A Draft is a document seen through a corpus. Its rows are split and aligned on first use.
// It is immutable to its users, and safe for concurrent use.
type Draft struct {
	Corpus   *corpus.Corpus
	Document *models.Document
	Rows     []*Row // one for each segment

	sources func() *sources // shared with the previous draft while no source text changes
	uses    sync.Map        // term → []corpus.Use
}

// A Row is a segment of a draft. An edit replaces it, so a *Row identifies its content.
type Row struct {
	Segment *models.Segment
	// Source returns the analysed source. It outlives edits of the target.
	Source func() *Source
	// Translation returns the analysed target, whatever the segment's state.
	Translation func() *Translation
}

// A Source is a segment's source with the terms in it.
type Source struct {
	corpus.Line
	Mentions []corpus.Mention
}

// NewDraft returns the draft of a document. It keeps what still holds of the previous one, which may be nil.
func NewDraft(c *corpus.Corpus, document *models.Document, previous *Draft) *Draft {
	d := &Draft{Corpus: c, Document: document, Rows: make([]*Row, len(document.Segments))}
	var old []*Row
	if previous != nil && previous.Corpus == c {
		old = previous.Rows
	}
	sameSources := len(old) == len(d.Rows) && len(old) > 0
	var moved map[string]*Row // made only when an edit adds or removes segments
	for i, segment := range document.Segments {
		if i < len(old) && old[i].Segment == segment {
			d.Rows[i] = old[i]
			continue
		}
		if i < len(old) && sameSource(old[i].Segment, segment) {
			d.Rows[i] = newRow(c, segment, old[i])
			continue
		}
		if sameSources = false; moved == nil {
			moved = make(map[string]*Row, len(old))
			for _, row := range old {
				moved[row.Segment.Source.Text] = row
			}
		}
		d.Rows[i] = newRow(c, segment, moved[segment.Source.Text])
	}
	if sameSources {
		d.sources = previous.sources
	} else {
		rows := d.Rows
		d.sources = sync.OnceValue(func() *sources { return newSources(c, rows) })
	}
	return d
}

func sameSource(a, b *models.Segment) bool {
	return a.Source.Text == b.Source.Text && a.Context == b.Context && a.Notes == b.Notes && a.Document == b.Document
}

// newRow reuses the analysis of like, a row with the same source text, or nil.
func newRow(c *corpus.Corpus, segment *models.Segment, like *Row) *Row {
	row := &Row{Segment: segment}
	if like != nil {
		row.Source = like.Source
	} else {
		text := segment.Source.Text
		row.Source = sync.OnceValue(func() *Source {
			line := c.Read(models.Source, text)
			return &Source{line, slices.Clip(c.AppendMentions(nil, line.Words))}
		})
	}
	if like != nil && like.Segment.Target.Text == segment.Target.Text {
		row.Translation = like.Translation
	} else {
		source, text := row.Source, segment.Target.Text
		row.Translation = sync.OnceValue(func() *Translation { return translate(c, source(), text) })
	}
	return row
}

// Path returns the file that holds the draft's targets.
func (d *Draft) Path() string { return d.Document.Files[models.Target].Path }

// sources is what follows from a document's source texts alone.
type sources struct {
	shelf  *corpus.Shelf
	places map[corpus.ID][]place // by term, in order
}

type place struct{ row, mention int32 }

func newSources(c *corpus.Corpus, rows []*Row) *sources {
	lines, segments := make([]corpus.Line, len(rows)), make([]*models.Segment, len(rows))
	_ = parallel.Chunks(context.Background(), len(rows), 256, func(_, from, to int) { // it fails only when cancelled
		for i := from; i < to; i++ {
			lines[i], segments[i] = rows[i].Source().Line, rows[i].Segment
		}
	})
	s := &sources{shelf: c.NewShelf(segments, lines), places: map[corpus.ID][]place{}}
	for i, row := range rows {
		for j, m := range row.Source().Mentions {
			s.places[m.Term] = append(s.places[m.Term], place{int32(i), int32(j)})
		}
	}
	return s
}

// Shelf describes the draft's sources, by row.
func (d *Draft) Shelf() *corpus.Shelf { return d.sources().shelf }

// Before returns how many rows precede a row in the same original text, up to 255.
func (d *Draft) Before(row int) int { return int(d.Shelf().Before[row]) }

// Mentions yields the row of each mention of a term, and its index among the row's mentions.
func (d *Draft) Mentions(term corpus.ID) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for _, p := range d.sources().places[term] {
			if !yield(int(p.row), int(p.mention)) {
				return
			}
		}
	}
}

// Uses returns a term's uses in the finished segments, in order. A use's Unit is its row.
func (d *Draft) Uses(term corpus.ID) []corpus.Use {
	s := d.sources()
	if len(s.places[term]) == 0 {
		return nil
	}
	if uses, ok := d.uses.Load(term); ok {
		return uses.([]corpus.Use)
	}
	var uses []corpus.Use
	for _, p := range s.places[term] {
		if row := d.Rows[p.row]; row.Segment.Learnable() {
			if use := row.Translation().Uses[p.mention]; use.Words > 0 {
				use.Unit, use.Before = uint32(p.row), s.shelf.Before[p.row]
				uses = append(uses, use)
			}
		}
	}
	d.uses.Store(term, uses)
	return uses
}
