package corpus

import (
	"context"
	"slices"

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
	Topics []vectors.Topic
}

// NewShelf describes the sources of a document. Notes holds each one's context and notes.
func (c *Corpus) NewShelf(sources []Line, notes []string) *Shelf {
	s := new(Shelf)
	for i, line := range sources {
		s.add(c, line.Words, notes[i])
	}
	_ = s.embed(context.Background(), c) // it fails only when cancelled
	return s
}

// mostBagWords keeps an overlong unit from slowing every scan that meets it.
const mostBagWords = 100

func (s *Shelf) add(c *Corpus, words []Word, notes string) {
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

func (s *Shelf) embed(ctx context.Context, c *Corpus) error {
	s.Topics = make([]vectors.Topic, s.Bags.Len())
	return parallel.Chunks(ctx, len(s.Topics), chunkUnits, func(_, from, to int) {
		for unit := from; unit < to; unit++ {
			var sum vectors.Vector
			for _, stem := range s.Bags.At(unit) {
				c.Vectors.Add(&sum, stem, c.Rarity(models.Source, stem))
			}
			s.Topics[unit] = sum.Topic()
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
