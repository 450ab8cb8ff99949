package predict

import (
	"math"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/memory"
	"motjuste/models"
)

// How many examples are taken of each kind. Each costs time on a segment's first keystroke.
const (
	nearestUnits  = 12
	usesPerWord   = 6
	usesPerPhrase = 3
	rowsBefore    = 30
	rowsAfter     = 5
	mostExamples  = 400
	scannedUses   = 500 // of a term's run; an even sample of more
	rowFading     = 0.9 // of a row's weight, for each row between
)

// An origin names an example: a unit of the corpus, or a row of a draft.
type origin struct {
	draft *evidence.Draft
	unit  uint32
}

// quoteExamples finds the translations that have most to say about the segment, and quotes them: the rows
// around it, the nearest units, and each term's uses among the most similar neighbours.
// It returns, by source word, how many uses there are to choose from.
func (s *scene) quoteExamples(p *Predictor, row int) []int {
	set, q := s.ranker.Evidence, newQuoter(s)
	taken := map[origin]bool{{set.Draft, uint32(row)}: true}
	take := func(o origin) {
		if taken[o] || len(taken) > mostExamples {
			return
		}
		taken[o] = true
		var nearness float32
		if o.draft == set.Draft {
			nearness = float32(0.02 + math.Pow(rowFading, math.Abs(float64(int(o.unit)-row))))
		}
		q.quote(o, nearness)
	}
	for r := max(0, row-rowsBefore); r < min(len(set.Draft.Rows), row+rowsAfter+1); r++ {
		if set.Draft.Rows[r].Segment.Learnable() {
			take(origin{set.Draft, uint32(r)})
		}
	}
	for _, match := range p.Memory.Nearest(set, memory.Query{Row: row, Limit: nearestUnits}) {
		take(origin{match.Draft, match.Unit})
	}

	counts := make([]int, len(s.source.Words))
	var runs []evidence.Run
	for _, m := range s.source.Mentions {
		wanted := usesPerPhrase
		if m.To-m.From == 1 {
			wanted = usesPerWord
		}
		runs = set.AppendRuns(append(runs[:0], evidence.Run{Uses: set.Draft.Uses(m.Term), Draft: set.Draft}), m.Term)
		for _, o := range s.likestUses(runs, m, wanted) {
			take(o)
		}
		for _, run := range runs {
			if m.To-m.From == 1 && run.Draft == nil {
				counts[m.From] += len(run.Uses)
			}
		}
	}
	q.finish()
	return counts
}

// likestUses returns the units in which a term has most nearly the neighbours that it has here. A higher tier goes first.
func (s *scene) likestUses(runs []evidence.Run, m corpus.Mention, wanted int) []origin {
	const runShift = 20 // an item of the podium holds a run and a use
	around, form := corpus.Around(s.source.Words, m), s.source.Words[m.To-1].Form
	best := podium{places: wanted}
	for r, run := range runs[:min(len(runs), 1<<(31-runShift))] {
		base := 1 + 20*uint32(models.Public-run.Tier) + 2*bit(run.Draft != nil)
		for i := min(len(run.Uses), 1<<runShift) - 1; i >= 0; i -= 1 + len(run.Uses)/scannedUses {
			u := &run.Uses[i]
			left, right := bit(u.Around[1] == around[1]), bit(u.Around[2] == around[2])
			score := base + 3*(left+right) + (1+left)*bit(u.Around[0] == around[0]) + (1+right)*bit(u.Around[3] == around[3]) + 2*bit(u.Form == form)
			// The hash breaks ties evenly over the memory, and not in favour of one document.
			best.offer(int32(r<<runShift|i), float32(score)+float32(mix(u.Unit, 1)&255)/256)
		}
	}
	origins := make([]origin, best.taken)
	for i, item := range best.best() {
		run := runs[item>>runShift]
		origins[i] = origin{run.Draft, run.Uses[item&(1<<runShift-1)].Unit}
	}
	return origins
}
