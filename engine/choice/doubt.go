package choice

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/parallel"
	"motjuste/engine/text"
	"motjuste/models"
)

const (
	// What the user's own finished, or untranslated, texts may be bothered with.
	alarmsPerSegment = 0.024
	hintsPerWord     = 0.028
	// The thresholds are never lower than this, however quiet those texts are.
	leastSuspicion = 0.7
	leastRisk      = 0.3
	// And these hold for a memory too small to tell.
	usualSuspicion = 3
	usualRisk      = 0.45
	fewestToTell   = 1000 // segments
	// In a document of more segments than this, a mention is studied only if a glance gives some cause.
	longDocument                        = 2000
	riskWorthStudy, suspicionWorthStudy = 0.25, 0.25
)

func (m *Model) thresholds() (alarm, hint float32) {
	if m == nil || m.Alarm == 0 {
		return usualSuspicion, usualRisk
	}
	return m.Alarm, m.Hint
}

// family sums the probabilities and uses of the tallies in one word family.
func (h *hearing) family(head corpus.ID) (probability, uses float32) {
	for o, t := range h.tallies {
		if h.Corpus.Related(t.head, head) {
			probability, uses = probability+h.probabilities[o], uses+t.uses
		}
	}
	return probability, uses
}

// importance is 1 for a term, and less for an everyday word. Those, like "make" or "machen",
// have the most translations of all, and no translator needs to be told. A lone ideograph is mostly part of a name.
func (h *hearing) importance() float32 {
	const rarityOfTerms = 0.6
	importance := min(1, h.Corpus.Rarity(models.Source, h.mention.Term)/rarityOfTerms)
	source := h.Draft.Rows[h.row].Source()
	if utf8.RuneCountInString(source.Span(h.mention.From, h.mention.To).In(source.Text)) == 1 {
		importance /= 2
	}
	return importance
}

// risk returns the chance that one of an ambiguous word's rivals is right here and not its usual translation, by its importance.
func (h *hearing) risk(m *Model, mention corpus.Mention) float32 {
	rivals := h.Corpus.Terms.Rivals(mention.Term)
	if len(rivals) == 0 || mention.To-mention.From > 1 {
		return 0
	}
	risk := func() (risk float32) {
		usual := h.find(rivals[0].Key)
		if usual < 0 {
			return 0
		}
		for _, rival := range rivals[1:] {
			// A translator who has just used the rival knows of it.
			if o := h.find(rival.Key); o >= 0 && h.tallies[o].latest == 0 {
				risk += h.probabilities[o]
			}
		}
		return h.importance() * h.temptation(usual) * risk / (risk + h.probabilities[usual] + 0.05)
	}
	return h.measure(m, mention, nil, risk, riskWorthStudy)
}

// temptation is 1 for a translation that comes to mind first, and less for one that is the most
// frequent only by the accidents of the memory: one that is rare for this inflection, or comes from few documents.
func (h *hearing) temptation(usual int) float32 {
	var mostOfForm, mostDocuments float32
	for i := range h.tallies {
		mostOfForm, mostDocuments = max(mostOfForm, h.tallies[i].votes[sameForm]), max(mostDocuments, h.tallies[i].documents)
	}
	t := &h.tallies[usual]
	return sqrt(min((t.votes[sameForm]+1)/(mostOfForm+1), t.documents/mostDocuments))
}

// measure hears a mention, and returns a measure of the outcome. In a long document,
// it returns 0 at once if a glance puts the measure below a bar.
func (h *hearing) measure(m *Model, mention corpus.Mention, written *corpus.Use, of func() float32, bar float32) float32 {
	if h.glance(mention, written); len(h.Draft.Rows) > longDocument {
		if h.judge(&priorModel); of() < bar {
			return 0
		}
	}
	h.study()
	h.judge(m.weights(h))
	return of()
}

// suspicion returns the odds that a mention's translation is a slip, up to a constant, and the tally to use instead.
// A slip puts a translation in the wrong place about as often as that translation is used,
// so a rare wording, which is a deliberate one, is not suspected.
func (h *hearing) suspicion(m *Model, mention corpus.Mention, use *corpus.Use) (odds float32, instead int) {
	rivals, head := h.Corpus.Terms.Rivals(mention.Term), h.headOf(use)
	if use.Words == 0 || mention.To-mention.From > 1 || corpus.IndexOf(rivals, use.Key) < 0 {
		return 0, 0
	}
	odds = h.measure(m, mention, use, func() (odds float32) {
		odds, instead = h.oddsAgainst(head, rivals)
		return odds
	}, suspicionWorthStudy)
	return odds, instead
}

// oddsAgainst weighs the word family of a written translation against the rivals that could take its place.
func (h *hearing) oddsAgainst(head corpus.ID, rivals []corpus.Option) (odds float32, instead int) {
	instead = -1
	var others float32
	for o, t := range h.tallies {
		if corpus.IndexOf(rivals, t.key) < 0 || h.Corpus.Related(t.head, head) || h.isWritten(t.head) && t.sameUnit == 0 {
			continue
		}
		if others += h.probabilities[o]; instead < 0 || h.probabilities[o] > h.probabilities[instead] {
			instead = o
		}
	}
	if instead < 0 {
		return 0, 0
	}
	probability, uses := h.family(head)
	importance := h.importance() // twice, since an alarm about an everyday word annoys more than a hint
	return importance * importance * others / (probability + 1e-3) * sqrt((uses+1)/(h.total()+2)), instead
}

// isWritten reports whether the target under review has a word that nothing in the source accounts for.
// If that is the expected translation, the aligner has linked the wrong word.
func (h *hearing) isWritten(stem corpus.ID) bool {
	t := h.Draft.Rows[h.row].Translation()
	for i, w := range t.Words {
		if w.Stem == stem && !slices.ContainsFunc(t.Uses, func(u corpus.Use) bool { return u.Words > 0 && int(u.TargetFrom) == i }) {
			return true
		}
	}
	return false
}

// calibrate sets the thresholds by the held-out passages, which are taken to be free of mistakes.
func (m *Model) calibrate(ctx context.Context, passages []*evidence.Set) error {
	type sample struct {
		suspicions, risks []float32
		segments, words   int
	}
	samples, err := parallel.Map(ctx, len(passages), 1, func(_, i, _ int) (s sample) {
		h, rows := hearing{scene: new(scene)}, passages[i].Draft.Rows
		for row, r := range rows {
			s.segments++
			for _, w := range r.Source().Words {
				if w.Kind == text.Word {
					s.words++
				}
			}
			h.set(passages[i], row, len(rows), noWord)
			for n, mention := range r.Source().Mentions {
				odds, _ := h.suspicion(m, mention, &r.Translation().Uses[n])
				s.suspicions = append(s.suspicions, odds)
			}
			h.set(passages[i], row, 0, noWord)
			for _, mention := range r.Source().Mentions {
				s.risks = append(s.risks, h.risk(m, mention))
			}
		}
		return s
	})
	var all sample
	for _, s := range samples {
		all = sample{append(all.suspicions, s.suspicions...), append(all.risks, s.risks...), all.segments + s.segments, all.words + s.words}
	}
	if all.segments >= fewestToTell {
		m.Alarm = max(leastSuspicion, nthHighest(all.suspicions, alarmsPerSegment*float64(all.segments)))
		m.Hint = max(leastRisk, nthHighest(all.risks, hintsPerWord*float64(all.words)))
	}
	return err
}

func nthHighest(values []float32, n float64) float32 {
	if int(n) >= len(values) {
		return 0
	}
	slices.SortFunc(values, func(a, b float32) int { return cmp.Compare(b, a) })
	return values[int(n)]
}
