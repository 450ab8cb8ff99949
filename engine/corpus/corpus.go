// Package corpus holds a language pair's memory as the rest of the engine reads it:
// every unit split into numbered words and aligned, and every term with its translations and uses.
//
// It is instance-based on purpose. Nothing that a ranking relies on is summed
// into weights, so the units of one file can be masked and replaced at once.
package corpus

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"motjuste/engine/align"
	"motjuste/engine/text"
	"motjuste/engine/vectors"
	"motjuste/models"
	"motjuste/models/flat"
)

// An ID numbers a form, a stem or a term. What the corpus has never seen gets a hash
// of its spelling with the top bit set, so that new words compare without a table.
type ID = uint32

const unknownBit ID = 1 << 31

// Known reports whether the corpus has seen what id stands for.
func Known(id ID) bool { return id&unknownBit == 0 }

func unknown(spelling string) ID { return unknownBit | ID(flat.Hash(spelling)) }

// A Model is the stored form of a [Corpus].
type Model struct {
	Codes flat.Strings // the two languages, by models.Side
	Sides [2]Side

	Units    []Unit
	Contexts flat.Strings // each unit's msgctxt, key and notes
	Links    flat.Lists[align.Link]
	Shelf    Shelf

	Files         []File // in order of tier, then as given
	Paths         flat.Strings
	Documents     []Range // runs of units that were one text
	DocumentNames flat.Strings

	Aligner align.Model // over stems
	Vectors vectors.Model
	Terms   Terms
}

// A Side is one language's half of the corpus.
type Side struct {
	Text  flat.Strings   // by unit
	Words flat.Lists[ID] // by unit: the form of each token

	FormNames, StemNames flat.Vocabulary
	Forms                []Form
	Stems                []Stem
	Endings              flat.Strings // learned, where the language has no stemmer
	Groups               flat.Strings // learned, where it is read by character
}

// A Form is a token as it is spelt.
type Form struct {
	Stem    ID
	Plain   ID // the form without a capital that it owes to its place; else itself
	Count   uint32
	Kind    text.Kind
	Content bool // not a function word
}

// A Stem is what the inflections of a word share.
type Stem struct {
	Form  ID     // the most frequent plain form
	Units uint32 // how many hold it as a content word
}

// A Unit is what the corpus knows of a unit besides its text.
type Unit struct {
	Date        int64
	Line        uint32
	Fingerprint uint32 // see [Fingerprint]
}

// Fingerprint tells units apart by their text.
func Fingerprint(source, target string) uint32 {
	return uint32(flat.Hash(source)*31 + flat.Hash(target))
}

// A Range is the units [First, End).
type Range struct{ First, End uint32 }

// Has reports whether the unit is in the range.
func (r Range) Has(unit uint32) bool { return unit-r.First < r.End-r.First }

// Len returns the number of units.
func (r Range) Len() int { return int(r.End - r.First) }

// A File is the units that came from one path.
type File struct {
	Range
	Tier models.Tier
}

// A Corpus is an opened [Model]. It is immutable and safe for concurrent use.
type Corpus struct {
	*Model
	Languages [2]*text.Language // by models.Side, with their learned endings
}

// Open makes a model ready for use. It reads only the learned endings and groups.
func Open(m *Model) *Corpus {
	c := &Corpus{Model: m}
	for side := range c.Languages {
		c.Languages[side] = text.For(m.Codes.At(side)).WithEndings(m.Sides[side].Endings.All()).WithGroups(m.Sides[side].Groups.All())
	}
	return c
}

// Pair returns the languages.
func (m *Model) Pair() models.Pair { return models.Pair{Source: m.Codes.At(0), Target: m.Codes.At(1)} }

// FileOf returns the index in Files and Paths of a unit's file.
func (m *Model) FileOf(unit uint32) int {
	return sort.Search(len(m.Files), func(i int) bool { return m.Files[i].End > unit })
}

const tierCount = models.Public + 1

// Tiers returns the units of each tier.
func (m *Model) Tiers() (tiers [tierCount]Range) {
	var first uint32
	for tier := range tiers {
		n, _ := slices.BinarySearchFunc(m.Files, models.Tier(tier+1), func(f File, t models.Tier) int { return cmp.Compare(f.Tier, t) })
		if tiers[tier] = (Range{first, first}); n > 0 {
			tiers[tier].End = m.Files[n-1].End
		}
		first = tiers[tier].End
	}
	return tiers
}

func tierOf(tiers *[tierCount]Range, unit uint32) models.Tier {
	return models.Tier(slices.IndexFunc(tiers[:], func(r Range) bool { return r.Has(unit) }))
}

// DocumentOf returns the index in Documents of a unit's document.
func (m *Model) DocumentOf(unit uint32) int {
	return sort.Search(len(m.Documents), func(i int) bool { return m.Documents[i].End > unit })
}

// Rarity is a content stem's inverse document frequency over units, from 0 to about 1.
func (m *Model) Rarity(side models.Side, stem ID) float32 {
	// A small corpus counts as this many units, so that its rare words are not all alike.
	const fewestUnits = 1000
	units := 0.0
	if Known(stem) {
		units = float64(m.Sides[side].Stems[stem].Units)
	}
	all := float64(max(len(m.Units), fewestUnits))
	return float32(math.Log((all+1)/(units+1)) / math.Log(all))
}

// UnitsOf returns a range of units as they were read.
func (m *Model) UnitsOf(r Range) []models.Unit {
	units := make([]models.Unit, 0, r.Len())
	for i := int(r.First); i < int(r.End); i++ {
		units = append(units, models.Unit{
			Source: m.Sides[models.Source].Text.At(i), Target: m.Sides[models.Target].Text.At(i), Context: m.Contexts.At(i),
			Document: m.DocumentNames.At(m.DocumentOf(uint32(i))), Date: m.Units[i].Date, Line: int(m.Units[i].Line),
		})
	}
	return units
}
