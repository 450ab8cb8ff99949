package choice

import (
	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
)

// A staleness says which of a row's mentions must be heard again.
type staleness struct {
	whole    bool
	mentions []int
}

// staleSince returns, by row, what the edits since an earlier draft can have changed about the terms
// that matter. It returns nil for everything: where there is no earlier draft, or a source has changed.
func staleSince(earlier *evidence.Draft, set *evidence.Set, matters func(term corpus.ID) bool) []staleness {
	draft := set.Draft
	if earlier == nil || earlier.Shelf() != draft.Shelf() {
		return nil
	}
	stale, edited := make([]staleness, len(draft.Rows)), map[corpus.ID][]int{}
	for i, row := range draft.Rows {
		old := earlier.Rows[i]
		if old == row || old.Segment.State == row.Segment.State && old.Segment.Target.Text == row.Segment.Target.Text {
			continue
		}
		for j := i; j < min(len(stale), i+1+echoRows); j++ {
			stale[j].whole = true
		}
		for n, m := range row.Source().Mentions {
			if matters(m.Term) && (old.Translation().Uses[n].Words > 0 || row.Translation().Uses[n].Words > 0) {
				edited[m.Term] = append(edited[m.Term], i)
			}
		}
	}
	for term, rows := range edited {
		within := reach(set, term)
		for row, n := range draft.Mentions(term) {
			for len(rows) > 0 && rows[0] < row-within {
				rows = rows[1:]
			}
			if len(rows) > 0 && rows[0] <= row+within {
				stale[row].mentions = append(stale[row].mentions, n)
			}
		}
	}
	return stale
}
