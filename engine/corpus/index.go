package corpus

import (
	"context"
	"slices"

	"motjuste/engine/parallel"
	"motjuste/models"
	"motjuste/models/flat"
)

// mostUses are kept for a term in each tier; more add nothing to a ranking.
const mostUses = 2000

// A sighting is a translation of a term, before the term's options are known.
type sighting struct {
	key, head ID // of the whole translation, and the stem of its main word
	words     uint8
	tier      models.Tier
}

// A filed value belongs to a row of the terms.
type filed[T any] struct {
	row   uint32
	value T
}

// A quota spreads the uses that are kept of a term in a tier evenly over all that it has there.
type quota struct{ all, seen uint32 }

func (q *quota) kept() uint32 { return min(q.all, mostUses) }

// takes reports whether the next use is kept.
func (q *quota) takes() bool {
	q.seen++
	return uint64(q.seen-1)*uint64(q.kept())%uint64(q.all) < uint64(q.kept())
}

// indexTerms finds the phrases, then every term's options and uses. It goes through the
// units twice and in order, which takes less time and memory than to look each use up.
func (c *Corpus) indexTerms(ctx context.Context, progress models.Progress) error {
	c.Terms.FirstPhrase = ID(len(c.Sides[models.Source].Stems))
	if err := c.findPhrases(ctx); err != nil {
		return err
	}
	const stage = "Collecting terms"
	quotas, err := c.findOptions(ctx, func(done int) { progress.Report(stage, done, 2*len(c.Units)) })
	if err != nil {
		return err
	}
	return c.findUses(ctx, quotas, func(done int) { progress.Report(stage, len(c.Units)+done, 2*len(c.Units)) })
}

// findOptions sets every term's options, and returns how many uses it has of them in each tier.
func (c *Corpus) findOptions(ctx context.Context, report func(done int)) ([][tierCount]quota, error) {
	var chunks [][]filed[sighting]
	tiers, quotas := c.Tiers(), make([][tierCount]quota, int(c.Terms.FirstPhrase)+c.Terms.Phrases.Len())
	err := inRounds(ctx, len(c.Units), func(from, to int) (found []filed[sighting]) {
		c.eachRendering(from, to, func(unit uint32, a *Aligned, m Mention, r rendering) {
			s := sighting{KeyOf(a.Target[r.from:r.to]), a.Target[r.head].Stem, uint8(r.to - r.from), tierOf(&tiers, unit)}
			found = append(found, filed[sighting]{c.Terms.row(m.Term), s})
		})
		return slices.Clone(found) // without the spare capacity
	}, func(chunk []filed[sighting]) { chunks = append(chunks, chunk) }, report)
	if err != nil {
		return nil, err
	}
	byTerm := flat.Group(len(quotas), func(emit func(uint32, sighting)) {
		for _, chunk := range chunks {
			for _, s := range chunk {
				emit(s.row, s.value)
			}
		}
	})
	parts, err := parallel.Map(ctx, len(quotas), 128, func(_, from, to int) (part flat.Lists[Option]) {
		for row := from; row < to; row++ {
			options := c.options(byTerm.At(row), ID(row) >= c.Terms.FirstPhrase)
			part.Append(options...)
			for _, s := range byTerm.At(row) {
				if lists(options, s.key) || lists(options, s.head) {
					quotas[row][s.tier].all++
				}
			}
		}
		return part
	})
	for i := range parts {
		c.Terms.Options.Extend(&parts[i])
	}
	return quotas, err
}

// findUses sets every term's uses: the renderings that are one of its options, whole or by their main word.
func (c *Corpus) findUses(ctx context.Context, quotas [][tierCount]quota, report func(done int)) error {
	next, total := make([]uint32, len(quotas)), uint32(0)
	for row := range quotas {
		next[row] = total
		for _, q := range quotas[row] {
			total += q.kept()
		}
	}
	c.Terms.Uses = flat.Lists[Use]{Ends: next, Items: make([]Use, total)} // each list ends where its next use would go
	tiers := c.Tiers()
	return inRounds(ctx, len(c.Units), func(from, to int) (found []filed[Use]) {
		c.eachRendering(from, to, func(unit uint32, a *Aligned, m Mention, r rendering) {
			options := c.Terms.OptionsOf(m.Term)
			if r, ok := r.among(options, a.Target); ok {
				use := NewUse(*a, m, options, r.from, r.to, r.head)
				use.Unit, use.Before = unit, c.Shelf.Before[unit]
				found = append(found, filed[Use]{c.Terms.row(m.Term), use})
			}
		})
		return found
	}, func(chunk []filed[Use]) {
		for _, u := range chunk {
			if quotas[u.row][tierOf(&tiers, u.value.Unit)].takes() {
				c.Terms.Uses.Items[next[u.row]] = u.value
				next[u.row]++
			}
		}
	}, report)
}

// load fills a with a unit, reusing its arrays.
func (c *Corpus) load(a *Aligned, unit uint32) {
	a.Source = c.Sides[models.Source].AppendWords(a.Source[:0], unit)
	a.Target = c.Sides[models.Target].AppendWords(a.Target[:0], unit)
	a.Links = c.Links.At(int(unit))
}

// eachRendering visits every translated mention in a run of units.
func (c *Corpus) eachRendering(from, to int, visit func(unit uint32, a *Aligned, m Mention, r rendering)) {
	var (
		mentions []Mention
		a        Aligned
	)
	for unit := uint32(from); unit < uint32(to); unit++ {
		c.load(&a, unit)
		mentions = c.AppendMentions(mentions[:0], a.Source)
		for _, m := range mentions {
			if r, ok := c.render(a, m); ok {
				visit(unit, &a, m, r)
			}
		}
	}
}
