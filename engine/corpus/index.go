package corpus

import (
	"cmp"
	"context"
	"slices"

	"motjuste/engine/parallel"
	"motjuste/models"
	"motjuste/models/flat"
)

const (
	mostUses    = 2000 // kept for a term in each tier; more add nothing to a ranking
	mostOptions = 16
)

// A sighting is a use before its term's options are known.
type sighting struct {
	term     ID // as a row
	unit     uint32
	key      ID // of the whole translation
	from, to uint16
	// The translation's words, and the main one.
	targetFrom, targetTo, head uint16
}

// indexTerms finds the phrases, then every term's options and uses.
func (c *Corpus) indexTerms(ctx context.Context, progress models.Progress) error {
	c.Terms.FirstPhrase = ID(len(c.Sides[models.Source].Stems))
	if err := c.findPhrases(ctx); err != nil {
		return err
	}
	rows := int(c.Terms.FirstPhrase) + c.Terms.Phrases.Len()
	var chunks [][]sighting
	err := inRounds(ctx, len(c.Units), c.sight,
		func(chunk []sighting) { chunks = append(chunks, chunk) },
		func(done int) { progress.Report("Collecting terms", done, len(c.Units)) })
	if err != nil {
		return err
	}
	byTerm := flat.Group(rows, func(emit func(uint32, sighting)) {
		for _, chunk := range chunks {
			for _, s := range chunk {
				emit(s.term, s)
			}
		}
	})
	chunks = nil
	parts, err := parallel.Map(ctx, rows, 128, func(_, from, to int) *Terms {
		part, a := new(Terms), new(Aligned)
		for row := from; row < to; row++ {
			sightings := byTerm.At(row)
			options := c.options(sightings, ID(row) >= c.Terms.FirstPhrase)
			part.Options.Append(options...)
			for s := range c.sample(sightings) {
				if use, ok := c.settle(a, s, options); ok {
					use.Unit, use.Before = s.unit, c.Shelf.Before[s.unit]
					part.Uses.Items = append(part.Uses.Items, use)
				}
			}
			part.Uses.Close()
		}
		return part
	})
	if err != nil {
		return err
	}
	for _, part := range parts {
		c.Terms.Options.Extend(&part.Options)
		c.Terms.Uses.Extend(&part.Uses)
	}
	return nil
}

// load fills a with a unit, reusing its arrays.
func (c *Corpus) load(a *Aligned, unit uint32) {
	a.Source = c.Sides[models.Source].AppendWords(a.Source[:0], unit)
	a.Target = c.Sides[models.Target].AppendWords(a.Target[:0], unit)
	a.Links = c.Links.At(int(unit))
}

func (c *Corpus) sight(from, to int) []sighting {
	var (
		sightings []sighting
		mentions  []Mention
		a         Aligned
	)
	for unit := uint32(from); unit < uint32(to); unit++ {
		c.load(&a, unit)
		mentions = c.AppendMentions(mentions[:0], a.Source)
		for _, m := range mentions {
			if r, ok := c.render(a, m); ok {
				sightings = append(sightings, sighting{
					term: c.Terms.row(m.Term), unit: unit, key: KeyOf(a.Target[r.from:r.to]),
					from: uint16(m.From), to: uint16(m.To), targetFrom: uint16(r.from), targetTo: uint16(r.to), head: uint16(r.head),
				})
			}
		}
	}
	return slices.Clone(sightings) // without the spare capacity
}

// options groups a term's translations, and drops those that look like slips of the aligner.
func (c *Corpus) options(sightings []sighting, isPhrase bool) []Option {
	target := &c.Sides[models.Target]
	found, byHead := map[ID]Option{}, map[ID]uint32{}
	for _, s := range sightings {
		o, ok := found[s.key]
		if !ok {
			form := target.Words.At(int(s.unit))[s.head]
			o = Option{Key: s.key, Head: target.Forms[form].Stem, Words: s.targetTo - s.targetFrom}
		}
		o.Count++
		found[s.key] = o
		byHead[o.Head]++
	}
	// Several words are one translation of a word if its main word mostly comes with the others.
	var partial []Option
	for _, o := range found {
		if !isPhrase && o.Words > 1 && 2*o.Count <= byHead[o.Head] {
			partial = append(partial, o)
		}
	}
	for _, o := range partial {
		delete(found, o.Key)
		found[o.Head] = Option{Key: o.Head, Head: o.Head, Words: 1, Count: found[o.Head].Count + o.Count}
	}
	var options []Option
	for _, o := range found {
		if Credible(int(o.Count), len(sightings), target.IsContent(o.Head)) {
			options = append(options, o)
		}
	}
	slices.SortFunc(options, func(a, b Option) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Key, b.Key)) })
	options = options[:min(len(options), mostOptions)]
	c.establish(options)
	return options
}

// Credible reports whether count links out of total are more than the aligner's noise.
func Credible(count, total int, isContent bool) bool {
	if !isContent {
		return count >= 3 && 5*count >= total
	}
	return total <= 20 || count >= 2 && 400*count >= total
}

// sample yields up to mostUses sightings of each tier, evenly spread.
func (c *Corpus) sample(sightings []sighting) func(yield func(sighting) bool) {
	return func(yield func(sighting) bool) {
		for _, tier := range c.Tiers() {
			n, _ := slices.BinarySearchFunc(sightings, tier.End, func(s sighting, end uint32) int { return cmp.Compare(s.unit, end) })
			for i := range min(n, mostUses) {
				if !yield(sightings[i*n/min(n, mostUses)]) {
					return
				}
			}
			sightings = sightings[n:]
		}
	}
}

// Tiers returns the units of each tier.
func (m *Model) Tiers() (tiers [models.Public + 1]Range) {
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

// settle turns a sighting into a use of one of the options, if it is one.
func (c *Corpus) settle(a *Aligned, s sighting, options []Option) (Use, bool) {
	c.load(a, s.unit)
	m, head := Mention{From: int(s.from), To: int(s.to)}, int(s.head)
	switch {
	case lists(options, s.key):
		return NewUse(*a, m, options, int(s.targetFrom), int(s.targetTo), head), true
	case lists(options, a.Target[head].Stem):
		return NewUse(*a, m, options, head, head+1, head), true
	}
	return Use{}, false
}

// IndexOf returns the index of the option with a key, or -1.
func IndexOf(options []Option, key ID) int {
	return slices.IndexFunc(options, func(o Option) bool { return o.Key == key })
}

func lists(options []Option, key ID) bool { return IndexOf(options, key) >= 0 }
