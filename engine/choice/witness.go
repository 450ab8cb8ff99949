package choice

import (
	"cmp"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/models"
)

// A witness is the use that stands for a translation: it lends its inflection, and serves as the example.
type witness struct {
	run evidence.Run
	use corpus.Use
}

// witnesses returns, for each tally, a use with the inflection that best fits the mention.
func (h *hearing) witnesses() []witness {
	type inflection struct {
		witness
		tally       int
		plain       corpus.ID
		votes, best float32
	}
	const mostUses = 400 // of a run; inflections are few
	var inflections []inflection
	forms := h.Corpus.Sides[models.Target].Forms
	heard := make([]bool, len(h.tallies))
	for r := range h.runs {
		run := &h.runs[r]
		stride := 1 + len(run.Uses)/mostUses
		for n := range run.Uses {
			u := &run.Uses[n]
			o := h.find(u.Key)
			if o < 0 || heard[o] && n%stride != 0 || h.isEcho(run, u) {
				continue
			}
			heard[o] = true
			plain := u.TargetForm
			if corpus.Known(plain) {
				plain = forms[plain].Plain
			}
			at := slices.IndexFunc(inflections, func(i inflection) bool { return i.tally == o && i.plain == plain })
			if at < 0 {
				at, inflections = len(inflections), append(inflections, inflection{tally: o, plain: plain})
			}
			i, vote := &inflections[at], h.inflectionVote(u)
			i.votes += vote
			// Of equally fitting uses, one near the start of its segment makes the shortest example.
			if fit := vote + 1/float32(10+u.From); fit > i.best {
				i.best, i.witness = fit, witness{*run, *u}
			}
		}
	}
	slices.SortStableFunc(inflections, func(a, b inflection) int { return cmp.Compare(a.votes, b.votes) })
	witnesses := make([]witness, len(h.tallies))
	for _, i := range inflections {
		witnesses[i.tally] = i.witness
	}
	return witnesses
}

// inflectionVote weighs a use by what governs inflection: the source form, and the words before on both sides.
func (h *hearing) inflectionVote(u *corpus.Use) float32 {
	vote := 0.1 + h.likeness(u)
	if u.Form == h.form {
		vote *= 8
	}
	if h.written != nil && u.TargetAround[0] == h.written.TargetAround[0] {
		vote *= 8
	}
	return vote
}

// spell returns a witness's translation as it would stand in a sentence.
func (h *hearing) spell(w witness) string {
	target := &h.Corpus.Sides[models.Target]
	from, to := int(w.use.TargetFrom), int(w.use.TargetFrom)+int(w.use.Words)
	if form := w.use.TargetForm; w.use.Words == 1 && corpus.Known(form) {
		name := target.FormNames.At(int(target.Forms[form].Plain))
		if h.Corpus.Languages[models.Target].Unspaced && name[0] >= 0x80 {
			return target.StemNames.At(int(target.Forms[form].Stem)) // the dictionary form: 開く, not the fragment 開い
		}
		return name
	}
	return h.Corpus.Plain(models.Target, h.Line(w.run, models.Target, w.use.Unit), from, to)
}

func (h *hearing) example(w witness) *models.Example {
	source, target := h.Line(w.run, models.Source, w.use.Unit), h.Line(w.run, models.Target, w.use.Unit)
	from, targetFrom := int(w.use.From), int(w.use.TargetFrom)
	e := &models.Example{
		Source: source.Text, SourceSpan: source.Span(from, min(len(source.Words), from+h.mention.To-h.mention.From)),
		Target: target.Text, TargetSpan: target.Span(targetFrom, targetFrom+int(w.use.Words)),
	}
	if w.run.Draft != nil {
		e.Path = w.run.Draft.Path()
	} else {
		e.Path, e.Line = h.Corpus.Paths.At(h.Corpus.FileOf(w.use.Unit)), int(h.Corpus.Units[w.use.Unit].Line)
	}
	return e
}

// timesUsed returns a tally's uses, scaled up where the corpus keeps only a sample of the term's.
func (h *hearing) timesUsed(t *tally) int {
	kept, all := len(h.Corpus.Terms.UsesOf(h.mention.Term)), 0
	for _, o := range h.Corpus.Terms.OptionsOf(h.mention.Term) {
		all += int(o.Count)
	}
	return int(t.drafted) + int(t.uses-t.drafted)*max(all, 1)/max(kept, 1)
}

// usual returns the tally with the most uses.
func (h *hearing) usual() int {
	usual := 0
	for o := range h.tallies {
		if h.tallies[o].uses > h.tallies[usual].uses {
			usual = o
		}
	}
	return usual
}

// best returns the most probable tally.
func (h *hearing) best() int {
	listed := h.probabilities[:len(h.tallies)]
	return slices.Index(listed, slices.Max(listed))
}

// total returns the uses of all tallies.
func (h *hearing) total() (uses float32) {
	for i := range h.tallies {
		uses += h.tallies[i].uses
	}
	return uses
}
