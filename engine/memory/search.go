package memory

import (
	"cmp"
	"slices"
	"strings"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

// A Query asks for the matches of one row of a set's draft. The row never matches itself.
type Query struct {
	Row   int
	Limit int
	// Least is the lowest score wanted. Below [Fuzzy], some matches may be missed.
	Least int
	// EarlierOnly leaves out the draft's later rows, as if they were still to be translated.
	EarlierOnly bool
}

// A Match is a translation of a source like the one in hand.
type Match struct {
	Entry
	Score int // from 0 to 100, which is for the very same text
	// InContext says that the source is the same, and so is its key or the source before it.
	InContext bool

	sameKey, sameBefore bool
}

// context is higher the more of a match's surroundings are the segment's.
func (m *Match) context() (n int) {
	if m.sameKey {
		n += 2
	}
	if m.sameBefore {
		n++
	}
	return n
}

// compare puts the better match first: by score, tier, context, and then the more recent.
func compare(a, b Match) int {
	return cmp.Or(b.Score-a.Score, cmp.Compare(a.Tier, b.Tier), b.context()-a.context(), cmp.Compare(b.recency(), a.recency()))
}

// recency takes an undated segment of a document in hand for newer than any date.
func (m *Match) recency() int64 {
	if m.Draft != nil && m.Date == 0 {
		return 1 << 62
	}
	return m.Date
}

// A search is the state of one query.
type search struct {
	Query
	scorer
	model  *Model
	set    *evidence.Set
	sketch Sketch
	other  []corpus.Word // of the entry being scored
	best   []Match       // in order, each pair of texts once
}

func (m *Model) newSearch(set *evidence.Set, q Query) *search {
	source := set.Draft.Rows[q.Row].Source()
	words := counted(slices.Clone(source.Words))
	return &search{Query: q, scorer: scorer{text: source.Text, words: words}, model: m, set: set, sketch: sketchOf(words)}
}

// Matches returns the best matches, best first.
func (m *Model) Matches(set *evidence.Set, q Query) []Match {
	s := m.newSearch(set, q)
	if len(s.words) == 0 || q.Limit <= 0 {
		return nil
	}
	s.searchDrafts()
	s.searchHeads()
	if len(s.best) < q.Limit && q.Least < Fuzzy {
		for _, n := range s.neighbours(neighboursPerMatch * q.Limit) {
			s.offer(n.draft, n.unit, q.Least)
		}
	}
	return s.best
}

// bar returns the score that a match needs to be both wanted and sure to be found.
func (s *search) bar() int {
	if len(s.best) == s.Limit {
		return s.best[s.Limit-1].Score
	}
	return max(s.Least, Fuzzy)
}

func (s *search) searchDrafts() {
	for _, d := range drafts(s.set) {
		bar := s.bar()
		for row, sketch := range sketchesOf(d) {
			if s.sketch.mayScore(sketch, bar) && s.admits(d, row) {
				s.offer(d, uint32(row), bar)
				bar = s.bar()
			}
		}
	}
}

// admits reports whether a row of a draft may be a match. A half-typed one must not be offered, let alone filled in.
func (s *search) admits(d *evidence.Draft, row int) bool {
	return (d != s.set.Draft || row < s.Row || row > s.Row && !s.EarlierOnly) && d.Rows[row].Segment.Learnable() && !d.Rows[row].BreaksOff()
}

func (s *search) searchHeads() {
	keys, seen := s.model.rarestFirst(nil, s.words), map[uint32]bool{}
	for i := 0; i < headSize(len(keys), s.bar()); i++ {
		if i > 0 && keys[i] == keys[i-1] {
			continue
		}
		// A unit that turns up only now lacks the i rarer words, which bounds its length.
		bar := s.bar()
		for _, unit := range s.model.Heads.Get(key(keys[i])) {
			sketch := s.model.Sketches[unit]
			if 100*(len(keys)-i) >= bar*sketch.length() && s.sketch.mayScore(sketch, bar) && !seen[unit] && s.set.Visible(unit) {
				seen[unit] = true
				s.offer(nil, unit, bar)
				bar = s.bar()
			}
		}
	}
}

// match scores a row of a draft, or with no draft a unit of the corpus.
func (s *search) match(d *evidence.Draft, unit uint32, least int) (m Match, ok bool) {
	c := s.set.Corpus
	var text string
	if d != nil {
		source := d.Rows[unit].Source()
		text, s.other = source.Text, append(s.other[:0], source.Words...)
	} else {
		source := &c.Sides[models.Source]
		text, s.other = source.Text.At(int(unit)), source.AppendWords(s.other[:0], unit)
	}
	if m.Score = s.score(text, counted(s.other), least); m.Score < least {
		return m, false
	}
	var context, before string
	if d != nil {
		m.Entry = rowEntry(d, int(unit))
		context, before = surroundings(d, int(unit))
	} else {
		m.Entry, context = unitEntry(c, unit), c.Contexts.At(int(unit))
		if unit > 0 {
			before = c.Sides[models.Source].Text.At(int(unit) - 1)
		}
	}
	ownContext, ownBefore := surroundings(s.set.Draft, s.Row)
	// The corpus keeps a unit's notes after its context.
	if rest, ok := strings.CutPrefix(context, ownContext); ok && (rest == "" || rest[0] == '\n') {
		m.sameKey = true
	}
	m.sameBefore = before == ownBefore && before != ""
	m.InContext = m.Score == 100 && (m.sameBefore && (m.sameKey || ownContext == "") || m.sameKey && ownContext != "")
	return m, true
}

func surroundings(d *evidence.Draft, row int) (context, before string) {
	if row > 0 {
		before = d.Rows[row-1].Segment.Source.Text
	}
	return d.Rows[row].Segment.Context, before
}

// offer keeps an entry if it is among the best so far.
func (s *search) offer(d *evidence.Draft, unit uint32, least int) {
	m, ok := s.match(d, unit, least)
	if !ok {
		return
	}
	at := len(s.best)
	for at > 0 && compare(m, s.best[at-1]) < 0 {
		at--
	}
	if at == s.Limit {
		return
	}
	if twin := slices.IndexFunc(s.best, m.repeats); twin >= at {
		s.best = slices.Delete(s.best, twin, twin+1)
	} else if twin >= 0 {
		return
	}
	s.best = slices.Insert(s.best, at, m)
	s.best = s.best[:min(len(s.best), s.Limit)]
}

func (m Match) repeats(other Match) bool { return m.Source == other.Source && m.Target == other.Target }
