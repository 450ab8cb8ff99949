package choice

import (
	"motjuste/engine/corpus"
	"motjuste/models"
)

// A history is what the document at hand says for a translation.
type history struct {
	latest   float32 // 1 if it was the term's last translation
	recent   float32 // earlier uses, fading with each later one
	nearby   float32 // uses, fading with their distance in segments
	alike    float32 // uses, by the likeness of their neighbours
	ownUses  float32
	sameUnit float32 // uses for the term's other mentions in the segment under review
	echo     float32 // its presence in the preceding translations, whatever for
	compound float32 // its part in the translation of a preceding compound of the term
}

const (
	useFading  = 0.7 // for each later use of the term
	echoRows   = 30  // preceding translations that are searched for a candidate
	echoFading = 0.9
	nearbyRows = 10 // at which a use counts half
)

// recall fills in each tally's history.
func (h *hearing) recall() {
	before, after := h.before, h.after
	weight := float32(1)
	note := func(u *corpus.Use) *tally {
		o := h.find(u.Key)
		if o < 0 || h.isEcho(&h.runs[0], u) {
			return nil
		}
		t, distance := &h.tallies[o], float32(max(h.row-int(u.Unit), int(u.Unit)-h.row))
		t.ownUses++
		t.nearby += nearbyRows / (nearbyRows + distance)
		t.alike += 4 * power(0.3+0.7*h.likeness(u), 6)
		return t
	}
	for i := len(before) - 1; i >= 0; i-- {
		if t := note(&before[i]); t != nil {
			if t.recent += weight; weight == 1 {
				t.latest = 1
			}
			weight *= useFading
		}
	}
	for i := range after {
		note(&after[i])
	}
	h.recallSegment()
	h.recallSourceCompounds()
	h.recallTargetCompounds()
}

// recallEchoes looks for the candidates in the preceding translations.
func (h *hearing) recallEchoes() {
	var heads uint64 // a filter, since hardly any word is a candidate
	for o := range h.tallies {
		heads |= 1 << (h.tallies[o].head % 64)
	}
	weight := float32(1)
	for row := h.row - 1; row >= h.row-min(echoRows, h.Draft.Before(h.row)); row-- {
		if translation := h.translation(row); translation != nil {
			for _, w := range translation.Words {
				for o := 0; w.Content && heads>>(w.Stem%64)&1 == 1 && o < len(h.tallies); o++ {
					if h.tallies[o].head == w.Stem {
						h.tallies[o].echo += weight
					}
				}
			}
		}
		weight *= echoFading
	}
}

// recallSegment counts how the term's other mentions are translated in the segment under review.
func (h *hearing) recallSegment() {
	if h.written == nil {
		return
	}
	row := h.Draft.Rows[h.row]
	for i, m := range row.Source().Mentions {
		if u := &row.Translation().Uses[i]; m.Term == h.mention.Term && m != h.mention && u.Words > 0 && u.TargetFrom != h.written.TargetFrom {
			if o := h.find(u.Key); o >= 0 {
				h.tallies[o].sameUnit++
			}
		}
	}
}

// recallSourceCompounds lets a compound pass its head's translation to the bare head (Mascarell
// et al., 2014), as Körpertypen does to Typen: the translation that it has here, or else in the memory.
func (h *hearing) recallSourceCompounds() {
	name := h.termName()
	for i := 0; name != "" && i < len(h.cues); i++ {
		c := &h.cues[i]
		if !heads(name, c.name) || h.recallCompound(c) {
			continue
		}
		options := h.Corpus.Terms.OptionsOf(c.stem)
		for _, option := range options[:min(len(options), 3)] {
			for o := range h.tallies {
				if t := &h.tallies[o]; t.head == option.Head || h.targetHeads(t.head, option.Head) {
					t.compound += c.nearness() * float32(option.Count) / float32(options[0].Count+1)
				}
			}
		}
	}
}

// termName returns the term's stem, if it is a word of a language that forms compounds.
func (h *hearing) termName() string {
	if !h.Corpus.Languages[models.Source].Compounds || h.Corpus.Terms.IsPhrase(h.mention.Term) {
		return ""
	}
	return h.stemName(h.mention.Term, h.row)
}

// recallCompound credits the candidates in a preceding compound's translation, and reports whether it has one.
func (h *hearing) recallCompound(c *cue) bool {
	translation := h.translation(c.row)
	if c.row == h.row || translation == nil {
		return false
	}
	for o := range h.tallies {
		t := &h.tallies[o]
		for _, w := range translation.Words {
			if w.Stem == t.head || h.targetHeads(t.head, w.Stem) {
				t.compound += c.nearness()
				break
			}
		}
	}
	return true
}

// recallTargetCompounds credits Wand, for "face", where "East face" was translated as Ostwand.
func (h *hearing) recallTargetCompounds() {
	if !h.Corpus.Languages[models.Target].Compounds || len(h.before) == 0 {
		return
	}
	last := h.before[len(h.before)-1]
	translation := h.Draft.Rows[last.Unit].Translation()
	written := translation.StemName(h.Corpus, models.Target, int(last.TargetFrom))
	for o := range h.tallies {
		if t := &h.tallies[o]; corpus.Known(t.head) && heads(h.Corpus.Sides[models.Target].StemNames.At(int(t.head)), written) {
			t.compound += nearbyRows / (nearbyRows + float32(h.row-int(last.Unit)))
		}
	}
}

// targetHeads reports whether one target stem is the last part of another.
func (h *hearing) targetHeads(head, compound corpus.ID) bool {
	names := &h.Corpus.Sides[models.Target].StemNames
	return h.Corpus.Languages[models.Target].Compounds && corpus.Known(head) && corpus.Known(compound) &&
		heads(names.At(int(head)), names.At(int(compound)))
}
