package predict

import (
	"context"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/memory"
	"motjuste/engine/parallel"
	"motjuste/models"
)

// A Score is the effort of a simulated translator, who types the reference and takes
// one of the first three items whenever that saves keys. The nth item costs n keys.
type Score struct {
	Characters int `json:"characters"`
	Keys       int `json:"keys"`
}

// Saved returns the share of keys saved, from 0 to 1.
func (s Score) Saved() float64 { return float64(s.Characters-s.Keys) / float64(max(s.Characters, 1)) }

const (
	typedCharacters = 25_000 // enough for a figure that is good to about a point
	typedRows       = 20     // of each document, so that many are sampled
)

// Evaluate types the beginnings of translated documents that nothing was learned from.
// Segments whose source is in the memory, or earlier in the document, are left out.
func Evaluate(ctx context.Context, c *corpus.Corpus, m *Model, choices *choice.Model, matches *memory.Model, documents [][]models.Unit) (Score, error) {
	var sample [][]models.Unit
	for size := 0; size < typedCharacters && len(sample) < len(documents); {
		document := documents[len(sample)]
		document = document[:min(len(document), max(typedRows, 400/len(documents)))]
		for _, u := range document {
			size += utf8.RuneCountInString(u.Target)
		}
		sample = append(sample, document)
	}
	scores, err := parallel.Map(ctx, len(sample), 1, func(_, i, _ int) (score Score) {
		set := evidence.New(c, evidence.NewDraft(c, evidence.Document(sample[i]), nil), nil, nil)
		p := Predictor{m, matches, &choice.Ranker{Evidence: set, Model: choices}}
		for row, r := range retype(&p) {
			if exact := matches.Matches(p.Ranker.Evidence, memory.Query{Row: row, Limit: 1, Least: 100}); len(exact) == 0 {
				score.Characters += utf8.RuneCountInString(r.Segment.Target.Text)
				score.Keys += p.Open(row, nil).keysFor(r.Segment.Target.Text)
			}
		}
		return score
	})
	var sum Score
	for _, s := range scores {
		sum = Score{sum.Characters + s.Characters, sum.Keys + s.Keys}
	}
	return sum, err
}

// keysFor returns the keys that it takes to type a target.
func (s *Session) keysFor(target string) (keys int) {
	for at := 0; at < len(target); {
		_, step := utf8.DecodeRuneInString(target[at:])
		end, cost, saved := at+step, 1, 0
		list := s.Complete(target[:at], "")
		for place, item := range list[:min(len(list), Leading)] {
			result := item.Apply(target[:at])
			if len(result) <= at || !strings.HasPrefix(target, result) {
				continue
			}
			if saves := utf8.RuneCountInString(result[at:]) - place - 1; saves > saved {
				end, cost, saved = len(result), place+1, saves
			}
		}
		at, keys = end, keys+cost
	}
	return keys
}

// retype yields each row of the predictor's translated draft, and has the
// predictor see the draft as its translator did: finished up to that row.
func retype(p *Predictor) iter.Seq2[int, *evidence.Row] {
	return func(yield func(int, *evidence.Row) bool) {
		set, ranker := *p.Ranker.Evidence, *p.Ranker
		finished := set.Draft
		document := *finished.Document
		document.Segments = slices.Clone(document.Segments)
		for i, segment := range document.Segments {
			unfinished := *segment
			unfinished.State, unfinished.Target = models.Untranslated, models.Passage{}
			document.Segments[i] = &unfinished
		}
		ranker.Evidence, p.Ranker = &set, &ranker
		for row, r := range finished.Rows {
			if set.Draft = evidence.NewDraft(set.Corpus, &document, set.Draft); !yield(row, r) {
				return
			}
			document.Segments[row] = r.Segment
		}
	}
}
