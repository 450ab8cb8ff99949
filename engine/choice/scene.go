package choice

import (
	"strings"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/vectors"
	"motjuste/models"
)

const (
	cueRows   = 8    // preceding segments whose words may be triggers
	cueFading = 0.75 // of a trigger's weight, for each segment that it lies further back
	mostCues  = 120
)

// A cue is a content word in or before a segment: a possible trigger.
type cue struct {
	stem   corpus.ID
	word   corpus.ID // the stem of the word it stands in: itself, or a compound
	row    int       // of its nearest occurrence
	rarity float32   // see [corpus.Model.Rarity]
	own    bool      // it is in the segment itself
	note   bool      // it is in the segment's context or notes
	before float32   // its weight in the preceding segments, or 0
	name   string    // its stem, in a language that forms compounds
}

// nearness is 1 for a cue of the segment itself or of the one before, and fades from there.
func (c *cue) nearness() float32 {
	if c.own || c.note {
		return 1
	}
	return c.before
}

// A scene is what surrounds a segment, gathered once for all its terms.
type scene struct {
	*evidence.Set
	row int
	// Rows from this one on count as untranslated. Fitting sets it, to see a finished document as a translator did.
	horizon int
	without corpus.ID // a word to leave out, to see what it was worth; else noWord

	cues                        []cue
	slots                       [4096]uint8 // an open-addressed table of 1 + index in cues
	ownMass, wideMass           float32     // sums of the cues' weights
	topic, topicBefore, passage vectors.Topic
	fingerprint                 uint32
}

const noWord = ^corpus.ID(0)

// set points the scene at a row.
func (s *scene) set(set *evidence.Set, row, horizon int, without corpus.ID) {
	*s = scene{Set: set, row: row, horizon: horizon, without: without, cues: s.cues[:0]}
	if segment := s.Draft.Rows[row].Segment; row < horizon && segment.Target.Text != "" {
		s.fingerprint = corpus.Fingerprint(segment.Source.Text, segment.Target.Text)
	}
	s.gatherCues()
}

// translation returns a row's target if it counts as evidence, else nil.
func (s *scene) translation(row int) *evidence.Translation {
	if r := s.Draft.Rows[row]; row < s.horizon && r.Segment.Learnable() {
		return r.Translation()
	}
	return nil
}

func (s *scene) gatherCues() {
	shelf := s.Draft.Shelf()
	for _, stem := range shelf.Bags.At(s.row) {
		if c := s.cue(stem, s.row); c != nil {
			c.own = true
		}
	}
	for _, stem := range shelf.Notes.At(s.row) {
		if c := s.cue(stem, s.row); c != nil {
			c.note = true
		}
	}
	weight := float32(1)
	for r := s.row - 1; r >= s.row-min(cueRows, s.Draft.Before(s.row)); r-- {
		for _, stem := range shelf.Bags.At(r) {
			if c := s.cue(stem, r); c != nil {
				c.before = max(c.before, weight)
				s.splitCompound(c, weight)
			}
		}
		weight *= cueFading
	}
	var own, before vectors.Vector
	for _, c := range s.cues {
		if c.own || c.note {
			s.ownMass += c.rarity * c.rarity
			s.Corpus.Vectors.Add(&own, c.stem, c.rarity)
		}
		if c.before > 0 {
			s.wideMass += c.before * c.rarity * c.rarity
			s.Corpus.Vectors.Add(&before, c.stem, c.before*c.rarity)
		}
	}
	s.topic, s.topicBefore, s.passage = own.Topic(), before.Topic(), shelf.Topics[s.row].Passage
}

// slot returns the entry of slots that holds a stem, or the empty one where it belongs.
func (s *scene) slot(stem corpus.ID) *uint8 {
	for i := stem * 2654435761 >> 20; ; i = (i + 1) % uint32(len(s.slots)) {
		if slot := &s.slots[i]; *slot == 0 || s.cues[*slot-1].stem == stem {
			return slot
		}
	}
}

// cue returns a stem's cue, adding it if there is room.
func (s *scene) cue(stem corpus.ID, row int) *cue {
	slot := s.slot(stem)
	if *slot == 0 {
		if len(s.cues) == mostCues || stem == s.without {
			return nil
		}
		c := cue{stem: stem, word: stem, row: row, rarity: s.Corpus.Rarity(models.Source, stem)}
		if s.Corpus.Languages[models.Source].Compounds {
			c.name = s.stemName(stem, row)
		}
		s.cues = append(s.cues, c)
		*slot = uint8(len(s.cues))
	}
	return &s.cues[*slot-1]
}

// stemName spells a stem that stands in a row's source.
func (s *scene) stemName(stem corpus.ID, row int) string {
	if corpus.Known(stem) {
		return s.Corpus.Sides[models.Source].StemNames.At(int(stem))
	}
	return s.Draft.Rows[row].Source().NewStems[stem]
}

// shortestPart is the least length in bytes of a compound's modifier and of its head's stem.
const shortestPart = 3

// heads reports whether head is the last part of a compound, both as stems.
func heads(head, compound string) bool {
	return len(head) >= shortestPart && len(compound) >= len(head)+shortestPart && strings.HasSuffix(compound, head)
}

// modifier returns the known word that a compound starts with, if the rest is a known word too.
func modifier(c *corpus.Corpus, compound string) (corpus.ID, bool) {
	names := &c.Sides[models.Source].StemNames
	for cut := len(compound) - shortestPart; cut > shortestPart; cut-- {
		if _, ok := names.Find(compound[cut:]); !ok {
			continue
		}
		for joint := range 3 { // linking letters, as in Arbeit-s-platz
			if stem, ok := names.Find(compound[:cut-joint]); ok && cut-joint > shortestPart {
				return stem, true
			}
		}
	}
	return 0, false
}

// splitCompound lets a compound that the memory has never seen speak through its first part.
func (s *scene) splitCompound(compound *cue, weight float32) {
	if corpus.Known(compound.stem) {
		return
	}
	if stem, ok := modifier(s.Corpus, compound.name); ok && *s.slot(stem) == 0 {
		if c := s.cue(stem, compound.row); c != nil {
			c.word, c.before = compound.stem, weight
		}
	}
}
