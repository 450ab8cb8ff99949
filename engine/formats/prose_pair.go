package formats

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"motjuste/engine/bitext"
	"motjuste/engine/text"
	"motjuste/models"
)

// proseFormat returns a format whose files are aligned sentence by sentence.
func proseFormat(name string, extensions []string, blocksOf func(r *reading) []block) *format {
	return &format{
		name: name, extensions: extensions, monolingual: true,
		read: func(r *reading) {
			p := &prosePair{blocksOf: blocksOf}
			for side := range p.sides {
				p.readSide(r, models.Side(side), nil)
			}
			p.alignment = bitext.Align([2][]bitext.Sentence{p.sides[0].sentences, p.sides[1].sentences})
			p.segments = make([]*models.Segment, len(p.alignment.Beads))
			p.addSegments(r, span(0, len(p.segments)))
		},
		edited: editedProse,
		escape: func(_ target, text string) string { return oneLine.Replace(text) },
		write:  writeProse,
	}
}

var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

// A prosePair is what a document of prose keeps between edits.
type prosePair struct {
	blocksOf  func(r *reading) []block
	sides     [2]*prose
	alignment *bitext.Alignment
	cursor    int               // where the last edit of the translation ended, or 0
	segments  []*models.Segment // by bead; nil where there is nothing to translate
	beads     []int             // by segment
}

// maxSentences is more than the longest novels have. Aligning takes some kilobytes for each.
const maxSentences = 50_000

func (p *prosePair) readSide(r *reading, side models.Side, old *prose) {
	s := splitter{language: text.For(cmp.Or(r.Languages.Source, "en")), lexicon: r.options.Lexicon}
	if side == models.Target {
		// A copy of the original is split as the original is.
		s = splitter{language: text.For(r.Languages.Target), known: []*prose{p.sides[models.Source]}, original: p.sides[models.Source]}
	}
	if old != nil {
		s.known = append(s.known, old)
	}
	r.inFile(side, func() {
		read := s.read(r, p.blocksOf(r))
		if len(read.sentences) > maxSentences && r.Files[models.Target].Path != "" {
			r.problem(read.places[maxSentences].raw, "only the first %d sentences are aligned; split the file", maxSentences)
			read.sentences, read.places = read.sentences[:maxSentences], read.places[:maxSentences]
		}
		p.sides[side] = read
	})
}

// editedProse reads the edited file again, and aligns the surroundings of the edit.
func editedProse(d *models.Document, r *reading, side models.Side, e models.Edit) bool {
	old := d.Reading.(*prosePair)
	p := &prosePair{blocksOf: old.blocksOf, sides: old.sides}
	r.Problems = slices.DeleteFunc(slices.Clone(d.Problems), func(p models.Problem) bool { return p.Path == d.Files[side].Path })
	p.readSide(r, side, old.sides[side])
	if side == models.Target {
		p.cursor = e.Span.Start + len(e.Text)
	}
	change := bitext.Change{Side: side}
	change.Old, change.New = old.sides[side].change(p.sides[side], e)
	var before, after int
	p.alignment, before, after = old.alignment.Changed(change, p.sides[side].sentences)
	fresh := span(before, len(p.alignment.Beads)-after)
	p.segments = slices.Concat(old.segments[:before], make([]*models.Segment, fresh.Len()), old.segments[len(old.segments)-after:])
	p.addSegments(r, fresh, old.segments[before:len(old.segments)-after]...)
	return true
}

// addSegments makes the segments of some beads, reusing old ones that are equal, and adds those of all beads to the document.
func (p *prosePair) addSegments(r *reading, fresh models.Span, old ...*models.Segment) {
	beads := p.alignment.Beads
	for i := fresh.Start; i < fresh.End; i++ {
		p.segments[i] = p.segment(i, r.Files[models.Target].Path != "")
	}
	share(p.segments[fresh.Start:fresh.End], old)
	r.Segments, r.Starts = make([]*models.Segment, 0, len(beads)), make([][2]int, 0, len(beads))
	p.beads = make([]int, 0, len(beads))
	end := 0 // of the translation so far
	for i, b := range beads {
		starts := [2]int{0, end}
		for side, run := range b.Runs {
			if run.Len() > 0 {
				starts[side] = p.sides[side].places[run.Start].raw.Start
			}
		}
		if b.Paired() {
			end = p.sides[models.Target].rawOf(b.Runs[models.Target]).End
		}
		if s := p.segments[i]; s != nil {
			r.Segments, r.Starts, p.beads = append(r.Segments, s), append(r.Starts, starts), append(p.beads, i)
		}
	}
	r.Reading = p
}

func (p *prosePair) segment(bead int, translated bool) *models.Segment {
	b, source, target := p.alignment.Beads[bead], p.sides[models.Source], p.sides[models.Target]
	if !source.hasWords(b.Runs[models.Source]) {
		return nil
	}
	s := &models.Segment{Source: source.passage(source.rawOf(b.Runs[models.Source])), State: models.Untranslated}
	s.Unit = s.Source.Text
	if !b.Paired() {
		s.Target.Absent = true
		if translated {
			s.Target = p.vacancy(bead)
		}
		return s
	}
	raw, last := target.rawOf(b.Runs[models.Target]), target.sentences[b.Runs[models.Target].End-1]
	short, open := 2*raw.Len() < len(s.Source.Text), last.StopsShortOf(source.sentences[b.Runs[models.Source].End-1].Wording)
	unfinished := short && open
	// The space after an unfinished sentence is part of it: there the next word is to be suggested.
	if rest := target.text[raw.End:]; strings.HasPrefix(rest, " ") && !last.Ended() && (open || short || p.cursor == raw.End+1) &&
		(isBlankAt(rest, 0) || strings.HasPrefix(rest, "  ")) && raw.In(target.text) != s.Source.Text {
		raw.End, unfinished = raw.End+1, true
	}
	s.Target = target.passage(raw)
	switch {
	case s.Target.Text == s.Source.Text:
	case b.Sure() && !unfinished && utf8.ValidString(s.Source.Text+s.Target.Text) && !partlyCopied(s.Source.Text, s.Target.Text):
		s.State = models.Translated
	default:
		s.State = models.Review
	}
	return s
}

// partlyCopied reports whether a target starts or ends with a run of its source's plain words,
// as a copy does that is being overwritten.
func partlyCopied(source, target string) bool {
	// Names and titles are copied too, but seldom hold this many words in lower case.
	const telling = 4
	s, t := strings.Fields(source), strings.Fields(target)
	for range 2 {
		plain := 0
		for i := 0; i < min(len(s), len(t)) && s[i] == t[i] && !strings.Contains(s[i], "`"); i++ {
			if first := rune(s[i][0]); 'a' <= first && first <= 'z' || first > 0x7F && !text.IsCapitalized(s[i]) {
				plain++
			}
		}
		if plain >= telling {
			return true
		}
		slices.Reverse(s)
		slices.Reverse(t)
	}
	return false
}
