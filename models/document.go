package models

import (
	"sort"
	"unicode/utf8"
)

// A Pair names a source and a target language by their BCP 47 tags.
type Pair struct {
	Source string `json:"source"`
	Target string `json:"target"`
}

func (p Pair) String() string { return p.Source + " → " + p.Target }

// A File is a text and where it comes from.
type File struct {
	Path string
	Text string
}

// A Document is a run of segments, whatever format they were read from.
// It is immutable: an edit makes a new Document that shares the untouched segments,
// so a *Segment identifies its content and can key a cache.
type Document struct {
	Format    string
	Languages Pair    // as the files state them; either may be empty
	Files     [2]File // by Side; a bilingual file is both
	Segments  []*Segment
	Starts    [][2]int // for each segment, by Side: the file offset that its passage counts from
	Problems  []Problem

	PluralRule string // the value of gettext's Plural-Forms header, where the file has one
	Wrap       int    // the column at which the file wraps long texts, or 0
	Reading    any    // what the format's reader keeps for the next edit
}

// A Segment is one source text and its translation. A plural entry has one for each form.
type Segment struct {
	Unit           string // the entry, trans-unit, message or cue that it belongs to
	Source, Target Passage
	State          State

	Context        string   // msgctxt, resname or key
	Notes          string   // comments for the translator
	Flags          []string // such as "c-format"
	PreviousSource string   // the source that a fuzzy target was written for
	Document       string   // the original text it is part of, where one file holds several
	Date           int64    // last change in Unix seconds, or 0
	Plural         *Plural  // nil unless this is one form of several
}

// Passage returns one side of the segment.
func (s *Segment) Passage(side Side) *Passage {
	if side == Source {
		return &s.Source
	}
	return &s.Target
}

// Learnable reports whether the segment is a finished translation, and not a copy of its source.
func (s *Segment) Learnable() bool {
	return s.State == Translated && s.Source.Text != "" && s.Target.Text != "" && s.Target.Text != s.Source.Text
}

// Plural places a segment among the forms of its entry.
type Plural struct {
	Form, Forms     int
	Singular, Other string // the entry's two source texts
}

// State says how far a segment's translation has come.
type State string

// The states.
const (
	Untranslated State = "untranslated"
	Review       State = "review" // fuzzy, draft or marked for review
	Translated   State = "translated"
	Locked       State = "locked" // not to be translated or edited
)

// A Passage is decoded text together with its way back into the file.
// File offsets count from the segment's entry in [Document.Starts].
type Passage struct {
	Text    string   // escapes and entities resolved; inline tags stand as they are written
	Span    Span     // the raw text in the file
	Absent  bool     // the file has no place for this passage yet
	Anchors []Anchor // in order; none where Text is the raw text
	Tags    []Span   // the parts of Text that are the format's own markup
}

// An Anchor says that from offset Text on, the decoded text runs in step with the file from offset File.
// Where the file holds bytes that decode to nothing, such as the quotes of a wrapped string,
// two anchors share a Text offset.
type Anchor struct{ Text, File int32 }

// A Problem is something in a file that could not be read as meant.
type Problem struct {
	Path    string
	Line    int  // from 1; 0 where it concerns the whole file
	Span    Span // in the file's text, where that is at hand
	Message string
}

// Locate returns where a place lies in the file of its side.
func (d *Document) Locate(p Place) Span {
	return d.Segments[p.Segment].Passage(p.Side).Locate(p.Span).Shift(d.Starts[p.Segment][p.Side])
}

// Locate returns where a span of the text lies in the file, counting as the passage's own Span does.
func (p *Passage) Locate(s Span) Span {
	end := p.fileOffset(s.End, false)
	return Span{min(end, p.fileOffset(s.Start, true)), end}
}

// fileOffset maps an offset of the text. Where a gap in the file makes that
// ambiguous, late picks the offset after the gap.
func (p *Passage) fileOffset(offset int, late bool) int {
	from := Anchor{0, int32(p.Span.Start)}
	i := sort.Search(len(p.Anchors), func(i int) bool { return int(p.Anchors[i].Text) >= offset })
	for late && i < len(p.Anchors) && int(p.Anchors[i].Text) == offset {
		i++
	}
	switch {
	case !late && i < len(p.Anchors) && int(p.Anchors[i].Text) == offset:
		from = p.Anchors[i]
	case i > 0:
		from = p.Anchors[i-1]
	}
	return min(p.Span.End, int(from.File)+offset-int(from.Text))
}

// At returns the empty place under a cursor at an offset of the file at path.
func (d *Document) At(path string, offset int) (Place, bool) {
	for _, side := range [...]Side{Target, Source} {
		if d.Files[side].Path != path {
			continue
		}
		// Only the unit that starts last before the cursor can hold it. Units are nearly always
		// in order, so going backwards looks into few. Of several segments that fit, the first wins.
		found, latest := -1, 0
		for i := len(d.Starts) - 1; i >= 0; i-- {
			start := d.Starts[i][side]
			if start > offset || start < latest {
				continue
			}
			if p := d.Segments[i].Passage(side); !p.Absent {
				if latest = start; p.Span.Touches(offset - start) {
					found = i
				}
			}
		}
		if found >= 0 {
			at := d.Segments[found].Passage(side).textOffset(offset - d.Starts[found][side])
			return Place{found, side, Span{at, at}}, true
		}
	}
	return Place{}, false
}

func (p *Passage) textOffset(offset int) int {
	from, limit := Anchor{0, int32(p.Span.Start)}, len(p.Text)
	i := sort.Search(len(p.Anchors), func(i int) bool { return int(p.Anchors[i].File) > offset })
	if i > 0 {
		from = p.Anchors[i-1]
	}
	if i < len(p.Anchors) {
		limit = int(p.Anchors[i].Text)
	}
	at := min(limit, int(from.Text)+offset-int(from.File))
	for 0 < at && at < len(p.Text) && !utf8.RuneStart(p.Text[at]) { // the cursor is inside an escape
		at--
	}
	return at
}
