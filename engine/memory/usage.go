package memory

import (
	"cmp"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

const (
	mostHits   = 20_000 // that a concordance counts
	mostUsages = 30     // that it lists
)

// Concordance returns the finished uses of a word or phrase of one side, grouped by what
// the other side has for it, the most frequent first. Each group has up to so many examples.
func Concordance(set *evidence.Set, side models.Side, phrase string, examples int) []models.Usage {
	c := set.Corpus
	type use struct {
		Entry
		own, other [2]int    // runs of words
		forms      corpus.ID // a hash of the other side's
	}
	var groups [][]use
	var unlinked []use
	index := map[corpus.ID]int{}
	for _, hit := range Find(set, side, phrase, mostHits) {
		u := use{own: [2]int{hit.From, hit.To}}
		if hit.Draft == nil {
			u.Entry = unitEntry(c, hit.Unit)
		} else if u.Entry = rowEntry(hit.Draft, int(hit.Unit)); !hit.Draft.Rows[hit.Unit].Segment.Learnable() {
			continue
		}
		aligned := u.Aligned(c)
		from, to := counterpart(aligned, side, hit.From, hit.To)
		if from == to {
			unlinked = append(unlinked, u)
			continue
		}
		words := wordsOf(aligned, side.Other())[from:to]
		for _, w := range words {
			u.forms = 31*u.forms + w.Form
		}
		u.other = [2]int{from, to}
		key := corpus.KeyOf(words)
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], u)
	}
	slices.SortStableFunc(groups, func(a, b []use) int { return len(b) - len(a) })
	if groups = groups[:min(len(groups), mostUsages)]; len(unlinked) > 0 {
		groups = append(groups, unlinked)
	}

	usages := make([]models.Usage, len(groups))
	for i, uses := range groups {
		usage := &usages[i]
		usage.Count = len(uses)
		counts, usual := map[corpus.ID]int{}, uses[0]
		for _, u := range uses {
			if counts[u.forms]++; counts[u.forms] > counts[usual.forms] {
				usual = u
			}
		}
		usage.Translation = c.Plain(side.Other(), usual.lines(c)[side.Other()], usual.other[0], usual.other[1])
		slices.SortFunc(uses, func(a, b use) int {
			return cmp.Or(cmp.Compare(a.Tier, b.Tier), awkwardness(a.Source)-awkwardness(b.Source), cmp.Compare(a.Unit, b.Unit))
		})
		for _, u := range uses {
			if len(usage.Examples) >= examples {
				break
			}
			if !slices.ContainsFunc(usage.Examples, func(e models.Example) bool { return e.Source == u.Source && e.Target == u.Target }) {
				usage.Examples = append(usage.Examples, u.example(c, side, u.own, u.other))
			}
		}
	}
	return usages
}

// awkwardness is how far a text is from the length of a good example: a short sentence.
func awkwardness(example string) int {
	const bestLength = 60
	return max(len(example)-bestLength, bestLength-len(example))
}

// example marks a run of words on one side of the entry, and another, which may be empty, opposite.
func (e *Entry) example(c *corpus.Corpus, side models.Side, own, other [2]int) models.Example {
	lines := e.lines(c)
	var spans [2]models.Span
	if spans[side] = lines[side].Span(own[0], own[1]); other[0] < other[1] {
		spans[side.Other()] = lines[side.Other()].Span(other[0], other[1])
	}
	return models.Example{Source: e.Source, Target: e.Target, SourceSpan: spans[0], TargetSpan: spans[1], Path: e.Path, Line: e.line(c)}
}

func wordsOf(a corpus.Aligned, side models.Side) []corpus.Word {
	if side == models.Source {
		return a.Source
	}
	return a.Target
}

// widestGap is how many unlinked words may stand inside a translation, as "de la" does.
const widestGap = 2

// counterpart returns the words opposite the words [from, to) of a side, or an empty run.
// Of several scattered runs it takes the one with most content.
func counterpart(a corpus.Aligned, side models.Side, from, to int) (start, end int) {
	own, others := wordsOf(a, side)[from:to], wordsOf(a, side.Other())
	var linked []int
	for _, link := range a.Links {
		at := [2]int{int(link.Source), int(link.Target)}
		if i, j := at[side], at[side.Other()]; from <= i && i < to && !isPunctuation(others[j]) {
			linked = append(linked, j)
		}
	}
	// A content word's article or preposition is not part of its translation.
	isBare := func(j int) bool { return !others[j].Content }
	if len(own) > 0 && own[0].Content && own[len(own)-1].Content && slices.ContainsFunc(linked, func(j int) bool { return !isBare(j) }) {
		linked = slices.DeleteFunc(linked, isBare)
	}
	slices.Sort(linked)
	most := 0
	for first := 0; first < len(linked); {
		last := first
		for last+1 < len(linked) && linked[last+1]-linked[last] <= widestGap+1 {
			last++
		}
		if last-first+1 > most {
			most, start, end = last-first+1, linked[first], linked[last]+1
		}
		first = last + 1
	}
	return start, end
}
