package evidence

import (
	"cmp"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/models"
)

// A Set is everything that may speak about the segments of one draft.
type Set struct {
	Corpus *corpus.Corpus
	Draft  *Draft
	Layers []*Draft       // the pair's other open or changed documents
	Masked []corpus.Range // the corpus's units that do not count, in order
}

// New returns the evidence for a draft. It masks the corpus's units from
// the files of the draft and the layers, and from the files that are gone.
func New(c *corpus.Corpus, current *Draft, layers []*Draft, gone []string) *Set {
	s := &Set{Corpus: c, Draft: current}
	replaced := map[string]bool{current.Path(): true}
	for _, layer := range layers {
		if !replaced[layer.Path()] {
			replaced[layer.Path()] = true
			s.Layers = append(s.Layers, layer)
		}
	}
	for _, path := range gone {
		replaced[path] = true
	}
	for i, file := range c.Files {
		if replaced[c.Paths.At(i)] {
			s.Masked = append(s.Masked, file.Range)
		}
	}
	return s
}

// Visible reports whether a unit of the corpus counts.
func (s *Set) Visible(unit uint32) bool {
	i, _ := slices.BinarySearchFunc(s.Masked, unit+1, func(r corpus.Range, end uint32) int { return cmp.Compare(r.End, end) })
	return i == len(s.Masked) || !s.Masked[i].Has(unit)
}

// A Run is some uses of a term, all from one tier of the corpus or from one draft.
type Run struct {
	Uses  []corpus.Use
	Shelf *corpus.Shelf
	Tier  models.Tier
	Draft *Draft // nil for the corpus
}

// AppendRuns appends the uses of a term outside the set's own draft, by tier.
func (s *Set) AppendRuns(runs []Run, term corpus.ID) []Run {
	for _, layer := range s.Layers {
		if uses := layer.Uses(term); len(uses) > 0 {
			runs = append(runs, Run{Uses: uses, Shelf: layer.Shelf(), Draft: layer})
		}
	}
	uses, masked := s.Corpus.Terms.UsesOf(term), s.Masked
	// take removes and returns the uses before a unit.
	take := func(end uint32) []corpus.Use {
		n, _ := slices.BinarySearchFunc(uses, end, func(u corpus.Use, end uint32) int { return cmp.Compare(u.Unit, end) })
		taken := uses[:n]
		uses = uses[n:]
		return taken
	}
	for tier, units := range s.Corpus.Tiers() {
		add := func(end uint32) {
			if taken := take(end); len(taken) > 0 {
				runs = append(runs, Run{Uses: taken, Shelf: &s.Corpus.Shelf, Tier: models.Tier(tier)})
			}
		}
		for ; len(masked) > 0 && masked[0].First < units.End; masked = masked[1:] {
			add(masked[0].First)
			take(masked[0].End)
		}
		add(units.End)
	}
	return runs
}

// Line returns one side of the unit or row of one of a run's uses.
func (s *Set) Line(run Run, side models.Side, unit uint32) corpus.Line {
	switch {
	case run.Draft == nil:
		return s.Corpus.Line(side, unit)
	case side == models.Source:
		return run.Draft.Rows[unit].Source().Line
	}
	return run.Draft.Rows[unit].Translation().Line
}
