package corpus

import (
	"context"
	"slices"
	"strings"

	"motjuste/engine/parallel"
	"motjuste/engine/vectors"
	"motjuste/models"
	"motjuste/models/flat"
)

// A Shelf describes a run of source texts by what they are about. The corpus has
// one and so has each open document, which lets one scan compare a segment with either.
type Shelf struct {
	Bags   flat.Lists[ID] // by unit: its distinct content stems
	Notes  flat.Lists[ID] // by unit: those of its context and notes
	Before []uint8        // by unit: how many precede it in its document, up to 255
	Topics []Topics
}

// Topics say what a unit is about, and what the passage around it is.
type Topics struct{ Own, Passage vectors.Topic }

// NewShelf describes the segments of a document, given their split sources.
func (c *Corpus) NewShelf(segments []*models.Segment, sources []Line) *Shelf {
	s := new(Shelf)
	for i, line := range sources {
		s.add(c, line.Words, Remarks(segments[i]), i > 0 && segments[i-1].Document == segments[i].Document)
	}
	_ = s.embed(context.Background(), c) // it fails only when cancelled
	return s
}

// Remarks returns a segment's context and notes as one text.
func Remarks(s *models.Segment) string { return strings.TrimSpace(s.Context + " " + s.Notes) }

// mostBagWords keeps an overlong unit from slowing every scan that meets it.
const mostBagWords = 100

func (s *Shelf) add(c *Corpus, words []Word, notes string, continuesDocument bool) {
	var before uint8
	if continuesDocument {
		before = min(s.Before[len(s.Before)-1], 254) + 1
	}
	s.Before = append(s.Before, before)
	appendBag(&s.Bags, words)
	if words = nil; notes != "" {
		words = c.Read(models.Source, notes).Words
	}
	appendBag(&s.Notes, words)
}

func appendBag(bags *flat.Lists[ID], words []Word) {
	first := len(bags.Items)
	for _, w := range words {
		if bag := bags.Items[first:]; w.Content && len(bag) < mostBagWords && !slices.Contains(bag, w.Stem) {
			bags.Items = append(bags.Items, w.Stem)
		}
	}
	bags.Close()
}

const (
	passageFading = 0.92 // of a unit's part in a passage, for each unit that lies between
	passageReach  = 40   // units, past which that part is nothing to speak of
)

// embed sets the topics.
func (s *Shelf) embed(ctx context.Context, c *Corpus) error {
	n := s.Bags.Len()
	s.Topics = make([]Topics, n)
	return parallel.Chunks(ctx, n, chunkUnits, func(_, from, to int) {
		first, end := max(0, from-passageReach), min(n, to+passageReach)
		own, earlier := make([]vectors.Vector, end-first), make([]vectors.Vector, end-first)
		for i := range own {
			for _, stem := range s.Bags.At(first + i) {
				c.Vectors.Add(&own[i], stem, c.Rarity(models.Source, stem))
			}
			own[i].Normalize()
			if earlier[i] = own[i]; i > 0 && s.Before[first+i] > 0 {
				earlier[i].Add(&earlier[i-1], passageFading)
			}
		}
		var later vectors.Vector
		for unit := end - 1; unit >= from; unit-- {
			i := unit - first
			if unit < to {
				earlier[i].Add(&later, passageFading)
				s.Topics[unit] = Topics{own[i].Topic(), earlier[i].Topic()}
			}
			rest := later
			if later = (vectors.Vector{}); s.Before[unit] > 0 {
				later = own[i]
				later.Add(&rest, passageFading)
			}
		}
	})
}

// Ordered reports whether the memory is in the order of its texts: neighbouring units
// share clearly more words than distant ones. Many exported memories are not.
func (c *Corpus) Ordered() bool {
	const samples, leastRatio = 5000, 1.5
	bags := &c.Shelf.Bags
	shared := func(a, b int) (n float32) {
		for _, stem := range bags.At(a) {
			if slices.Contains(bags.At(b), stem) {
				n += c.Rarity(models.Source, stem)
			}
		}
		return n
	}
	var near, far float32
	for unit := 1; unit < bags.Len(); unit += 1 + bags.Len()/samples {
		near += shared(unit, unit-1)
		far += shared(unit, (unit+bags.Len()/2)%bags.Len())
	}
	return near > leastRatio*far
}
