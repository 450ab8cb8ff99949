package evidence

import (
	"math/rand/v2"
	"strconv"

	"motjuste/engine/corpus"
	"motjuste/models"
)

// A document that is more than this share of the memory is not masked whole, or too little would be left.
const largestMasked = 0.2

// HoldOut picks passages of up to passageUnits, with about so many content words in all, from the
// highest tiers first. Each function makes one passage's evidence, in which its own document is masked:
// it is then ranked or completed exactly as a new document would be.
func HoldOut(c *corpus.Corpus, words, passageUnits int) []func() *Set {
	var passages []func() *Set
	for _, tier := range c.Tiers() {
		var pieces [][2]corpus.Range // a passage, and what to mask
		for _, document := range c.Documents {
			if !tier.Has(document.First) {
				continue
			}
			size := uint32(min(passageUnits, 1+len(c.Units)/10))
			for first := document.First; first < document.End; first += size {
				passage := corpus.Range{First: first, End: min(first+size, document.End)}
				masked := document
				if float64(document.Len()) > largestMasked*float64(len(c.Units)) {
					masked = passage
				}
				pieces = append(pieces, [2]corpus.Range{passage, masked})
			}
		}
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		for _, piece := range pieces {
			if words <= 0 {
				return passages
			}
			words -= c.Shelf.Bags.Start(int(piece[0].End)) - c.Shelf.Bags.Start(int(piece[0].First))
			passages = append(passages, func() *Set {
				document := Document(c.UnitsOf(piece[0]))
				for i, segment := range document.Segments {
					if c.Shelf.Before[int(piece[0].First)+i] == 0 && i > 0 { // the corpus found no order here
						segment.Document = strconv.Itoa(i)
					}
				}
				return &Set{Corpus: c, Draft: NewDraft(c, document, nil), Masked: piece[1:]}
			})
		}
	}
	return passages
}

// Document makes a document, in no file, of units. Those with a target count as translated.
func Document(units []models.Unit) *models.Document {
	d := &models.Document{Starts: make([][2]int, len(units))}
	for _, u := range units {
		segment := &models.Segment{State: models.Untranslated, Context: u.Context}
		if segment.Source.Text, segment.Target.Text = u.Source, u.Target; u.Target != "" {
			segment.State = models.Translated
		}
		d.Segments = append(d.Segments, segment)
	}
	return d
}
