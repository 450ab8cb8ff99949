package choice

import (
	"cmp"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/trigger"
	"motjuste/models"
)

const (
	// So many words are tried as triggers, each at the price of one more hearing.
	suspectsInHover   = 6
	suspectsInFinding = 2
	mostTriggers      = 2
	// A trigger multiplies a candidate's odds by at least e to this power; less is noise.
	leastLogOdds = 0.25
	leastPart    = 0.65 // of the strongest trigger's effect, for another to be named beside it
	// A term whose usual translation has this share needs no explaining, unless that is overruled.
	settledShare = 0.9
)

// reasons returns the triggers of each tally: the words whose removal from the scene costs it most.
func (r *Ranker) reasons(h *hearing, suspects int) [][]models.Trigger {
	if len(h.tallies) < 2 {
		return nil
	}
	total := h.total()
	if h.best() == h.usual() && h.tallies[h.usual()].uses >= settledShare*total {
		return nil
	}
	type reason struct {
		models.Trigger
		logOdds float32
	}
	found := make([][]reason, len(h.tallies))
	rehearing := hearings.Get().(*hearing)
	defer rehearing.close()
	for _, word := range h.suspects(suspects, total) {
		rehearing.set(h.Set, h.row, h.horizon, word)
		rehearing.hear(h.mention, h.written)
		rehearing.judge(r.Model.weights(rehearing))
		for o, t := range h.tallies {
			with, without := h.probabilities[o], rehearing.chance(t.key)
			if moved := logOdds(with) - logOdds(without); moved >= leastLogOdds && with >= 0.1 {
				if trigger, ok := h.trigger(word, t.key); ok {
					trigger.Effect = float64(with - without)
					found[o] = append(found[o], reason{trigger, moved})
				}
			}
		}
	}
	triggers := make([][]models.Trigger, len(found))
	for o, reasons := range found {
		slices.SortStableFunc(reasons, func(a, b reason) int { return cmp.Compare(b.logOdds, a.logOdds) })
		for _, reason := range reasons[:min(len(reasons), mostTriggers)] {
			if reason.logOdds >= leastPart*reasons[0].logOdds {
				triggers[o] = append(triggers[o], reason.Trigger)
			}
		}
	}
	return triggers
}

func logOdds(p float32) float32 { return ln((p + 1e-4) / (1 - p + 1e-4)) }

// suspects returns the words that, to a first approximation, do most for the best candidate.
// The term itself stands for the document's other translations of it.
func (h *hearing) suspects(n int, total float32) []corpus.ID {
	type suspect struct {
		word  corpus.ID
		score float32
	}
	best, options := h.best(), len(h.tallies)
	share, words := h.tallies[best].uses/total, h.Draft.Rows[h.row].Source().Words
	var all []suspect
	for i := range h.cues {
		c := &h.cues[i]
		if c.word == h.mention.Term || slices.ContainsFunc(words[h.mention.From:h.mention.To], func(w corpus.Word) bool { return w.Stem == c.word }) {
			continue
		}
		near := h.near[i*options : (i+1)*options]
		score := h.triggerWeight(c) * (lift(near[best], sumOf(near), share) + 0.3*h.Corpus.Vectors.Relatedness(c.stem, h.mention.Term))
		if heads(h.termName(), c.name) && h.tallies[best].compound > 0 {
			score += 10
		}
		for _, at := range [...]int{h.mention.From - 1, h.mention.To} {
			if 0 <= at && at < len(words) && words[at].Stem == c.word {
				score = 2*score + 0.1
			}
		}
		if score > 0 {
			all = append(all, suspect{c.word, score})
		}
	}
	slices.SortStableFunc(all, func(a, b suspect) int { return cmp.Compare(b.score, a.score) })
	var chosen []corpus.ID
	if h.tallies[best].ownUses > 0 {
		chosen = append(chosen, h.mention.Term)
	}
	for _, s := range all {
		if len(chosen) < n && !slices.Contains(chosen, s.word) {
			chosen = append(chosen, s.word)
		}
	}
	return chosen
}

// trigger finds a suspect in the document. For the term itself, that is its nearest use with a given translation.
func (h *hearing) trigger(word, key corpus.ID) (models.Trigger, bool) {
	if word == h.mention.Term {
		use, ok := h.nearestUse(key)
		if !ok {
			return models.Trigger{}, false
		}
		return h.triggerAt(int(use.Unit), int(use.From), int(use.From)+h.mention.To-h.mention.From), true
	}
	row := h.cues[*h.slot(word)-1].row
	words, at := h.Draft.Rows[row].Source().Words, -1
	for i, w := range words {
		if w.Stem == word && (at < 0 || row < h.row || i < h.mention.From) {
			at = i
		}
	}
	if at < 0 { // it is in the segment's context or notes
		notes := h.Corpus.Read(models.Source, corpus.Remarks(h.Draft.Rows[row].Segment))
		at = slices.IndexFunc(notes.Words, func(w corpus.Word) bool { return w.Stem == word })
		place := models.Place{Segment: row, Span: h.Draft.Rows[row].Source().Span(h.mention.From, h.mention.To)}
		return models.Trigger{Text: notes.Words[at].Span().In(notes.Text), Place: place, InNotes: true}, true
	}
	return h.triggerAt(row, at, at+1), true
}

// nearestUse returns the draft's last use of the term with a translation, or else its next one.
func (h *hearing) nearestUse(key corpus.ID) (corpus.Use, bool) {
	before, after := h.before, h.after
	for _, u := range slices.Backward(before) {
		if u.Key == key {
			return u, true
		}
	}
	if i := slices.IndexFunc(after, func(u corpus.Use) bool { return u.Key == key }); i >= 0 {
		return after[i], true
	}
	return corpus.Use{}, false
}

func (h *hearing) triggerAt(row, from, to int) models.Trigger {
	source := h.Draft.Rows[row].Source()
	t := models.Trigger{
		Text:  h.Corpus.Plain(models.Source, source.Line, from, to),
		Place: models.Place{Segment: row, Span: source.Span(from, to)}, Sentences: h.sentencesBack(row, from),
	}
	if translation := h.translation(row); translation != nil && row != h.row {
		for i, m := range source.Mentions {
			if use := translation.Uses[i]; m.From == from && m.To == to && use.Words > 0 {
				t.Translation = h.Corpus.Plain(models.Target, translation.Line, int(use.TargetFrom), int(use.TargetFrom)+int(use.Words))
			}
		}
	}
	return t
}

// sentencesBack counts the sentences from a word to the mention. Far away, a segment counts as one.
func (h *hearing) sentencesBack(row, word int) int {
	if row > h.row || h.row-row > cueRows {
		return h.row - row
	}
	back := 0
	for r := row; r <= h.row; r++ {
		sentences := trigger.Split(h.Corpus, h.Draft.Rows[r].Source().Line)
		if r == row {
			back -= trigger.Index(sentences, word)
		}
		if r == h.row {
			return back + trigger.Index(sentences, h.mention.From)
		}
		back += len(sentences)
	}
	return back
}

// locate gives their places to triggers that are known only by their text, and drops those that have none.
func (h *hearing) locate(triggers []models.Trigger) (located []models.Trigger) {
	for _, t := range triggers {
		word := h.Corpus.Read(models.Source, t.Text).Words
		for row := h.row; len(word) > 0 && row >= h.row-min(unitsBefore, h.Draft.Before(h.row)); row-- {
			words := h.Draft.Rows[row].Source().Words
			if at := slices.IndexFunc(words, func(w corpus.Word) bool { return w.Stem == word[0].Stem }); at >= 0 {
				found := h.triggerAt(row, at, at+1)
				found.Effect = t.Effect
				located = append(located, found)
				break
			}
		}
	}
	return located
}
