package memory

import (
	"cmp"
	"slices"
	"sync"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

const (
	// So many neighbours are scored for each match that is wanted.
	neighboursPerMatch = 3
	// The most index entries that a search for neighbours reads, rarest words first.
	neighbourBudget = 4096
)

// A neighbour is an entry that shares rare words with the segment.
type neighbour struct {
	draft     *evidence.Draft
	unit      uint32
	closeness float32 // from 0 to about 1
}

// Nearest returns the entries that have most to say about a segment, however low they score:
// those that share its rare words, and its wording. It is approximate, and takes bounded time.
func (m *Model) Nearest(set *evidence.Set, q Query) []Match {
	s := m.newSearch(set, q)
	type ranked struct {
		Match
		worth float32
	}
	var found []ranked
	for _, n := range s.neighbours(neighboursPerMatch * q.Limit) {
		if match, ok := s.match(n.draft, n.unit, q.Least); ok {
			found = append(found, ranked{match, n.closeness + float32(match.Score)/100})
		}
	}
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.worth, a.worth), compare(a.Match, b.Match)) })
	nearest := make([]Match, 0, min(len(found), q.Limit))
	for _, f := range found {
		if len(nearest) < q.Limit && !slices.ContainsFunc(nearest, f.repeats) {
			nearest = append(nearest, f.Match)
		}
	}
	return nearest
}

// A podium keeps the closest neighbours, in order.
type podium struct {
	places int
	best   []neighbour
}

func (p *podium) admits(closeness float32) bool {
	return len(p.best) < p.places || p.places > 0 && closeness > p.best[p.places-1].closeness
}

func (p *podium) add(n neighbour) {
	at := len(p.best)
	for at > 0 && n.closeness > p.best[at-1].closeness {
		at--
	}
	p.best = slices.Insert(p.best[:min(len(p.best), p.places-1)], at, n)
}

// neighbours returns up to limit entries, the closest first.
func (s *search) neighbours(limit int) []neighbour {
	var weights [2048]float32 // by hashed key: a content word's share of the rarity of them all
	slot := func(k key) *float32 { return &weights[k*2654435761>>21] }
	var total float32
	for _, w := range s.words {
		if weight := slot(keyOf(w.Stem, w.Kind)); w.Content && *weight == 0 {
			*weight = s.set.Corpus.Rarity(models.Source, w.Stem)
			total += *weight
		}
	}
	// closeness is the mean of how much of the segment's rarity an entry covers, and how many words they may share.
	closeness := func(shared float32, sketch Sketch) float32 {
		held := min(s.sketch.held(sketch), sketch.held(s.sketch))
		return shared/(2*total+1e-6) + float32(held)/float32(s.sketch.length()+sketch.length())
	}

	p := podium{places: limit}
	for _, d := range drafts(s.set) {
		bags := &d.Shelf().Bags
		for row, sketch := range sketchesOf(d) {
			var shared float32
			for _, stem := range bags.At(row) {
				if corpus.Known(stem) {
					stem += firstStemKey
				}
				shared += *slot(stem)
			}
			if shared > 0 {
				if c := closeness(shared, sketch); p.admits(c) && s.admits(d, row) {
					p.add(neighbour{d, uint32(row), c})
				}
			}
		}
	}

	t := tallies.Get().(*tally)
	defer tallies.Put(t)
	clear(t.slots[:])
	t.units = t.units[:0]
	budget := neighbourBudget
	for _, k := range slices.Compact(s.model.rarestFirst(nil, s.words)) {
		for _, units := range [...][]uint32{s.model.Heads.Get(key(k)), s.model.Tails.Get(key(k))} {
			units = units[:min(len(units), budget)]
			budget -= len(units)
			t.add(units, *slot(key(k)))
		}
	}
	for _, u := range t.units {
		if c := closeness(u.shared, s.model.Sketches[u.unit]); p.admits(c) && s.set.Visible(u.unit) {
			p.add(neighbour{nil, u.unit, c})
		}
	}
	return p.best
}

// A tally adds up weights for at most neighbourBudget units.
type tally struct {
	slots [4 * neighbourBudget]uint16 // an open-addressed table of 1 + an index in units
	units []tallied
}

type tallied struct {
	unit   uint32
	shared float32
}

var tallies = sync.Pool{New: func() any { return new(tally) }}

func (t *tally) add(units []uint32, weight float32) {
	const size = uint32(len(t.slots))
	for _, unit := range units {
		i := unit * 2654435761 >> 16 % size
		for t.slots[i] != 0 && t.units[t.slots[i]-1].unit != unit {
			i = (i + 1) % size
		}
		if t.slots[i] == 0 {
			t.units = append(t.units, tallied{unit: unit})
			t.slots[i] = uint16(len(t.units))
		}
		t.units[t.slots[i]-1].shared += weight
	}
}
