package choice

import (
	"fmt"
	"strings"

	"motjuste/engine/corpus"
	"motjuste/engine/describe"
	"motjuste/models"
)

// finding returns the finding about one mention of the hearing's segment, or nil.
func (r *Ranker) finding(h *hearing, n int, finished bool) *models.Finding {
	row := h.Draft.Rows[h.row]
	mention, use := row.Source().Mentions[n], &row.Translation().Uses[n]
	alarm, hint := r.Model.thresholds()
	// A copy of the source that is waiting to be overwritten translates nothing.
	if use.Words > 0 && row.Segment.Target.Text != row.Segment.Source.Text {
		if row.Segment.State != models.Locked {
			if odds, instead := h.suspicion(r.Model, mention, use); odds > alarm && !r.isDecided(h) {
				return r.doubtful(h, instead)
			}
		}
	} else if !finished && h.risk(r.Model, mention) > hint && !r.isDecided(h) {
		return r.ambiguous(h)
	}
	return nil
}

// isDecided reports whether the glossary says how to translate the mention; its own check then applies.
func (r *Ranker) isDecided(h *hearing) bool {
	if r.Glossary.Empty() {
		return false
	}
	span := h.Draft.Rows[h.row].Source().Span(h.mention.From, h.mention.To)
	for _, term := range r.Terms(h.row) {
		if term.Hit != nil && term.Span.Overlaps(span) && len(term.Hit.Allowed()) == 1 {
			return true
		}
	}
	return false
}

func (r *Ranker) ambiguous(h *hearing) *models.Finding {
	source, witnesses := h.Draft.Rows[h.row].Source(), h.witnesses()
	f := &models.Finding{
		Code: models.AmbiguousTerm, Severity: models.Hint,
		Place:   models.Place{Segment: h.row, Side: models.Source, Span: source.Span(h.mention.From, h.mention.To)},
		Subject: h.Corpus.Plain(models.Source, source.Line, h.mention.From, h.mention.To),
	}
	rivals := h.Corpus.Terms.Rivals(h.mention.Term)
	rival := rivals[1]
	for _, o := range rivals[2:] {
		if h.chance(o.Key) > h.chance(rival.Key) {
			rival = o
		}
	}
	usualAt, rivalAt := h.find(rivals[0].Key), h.find(rival.Key)
	if usualAt < 0 {
		return nil
	}
	usual, other := h.spell(witnesses[usualAt]), h.spell(witnesses[rivalAt])
	if r.Rejected != nil && r.Rejected(f.Subject, other) {
		return nil
	}
	offered := []string{other, usual}
	if rivalAt == h.best() {
		f.Message = fmt.Sprintf("%s: “%s” here, though usually “%s”", f.Subject, other, usual)
		f.Related = related(r.reasons(h, suspectsInFinding), rivalAt, other)
	} else {
		f.Message = fmt.Sprintf("%s: usually “%s”, but it may be “%s” here", f.Subject, usual, other)
		offered[0], offered[1] = usual, other
	}
	if target := h.Draft.Rows[h.row].Translation(); target.Closes() && 2*len(target.Words) >= len(source.Words) {
		return f // a whole sentence, as of a fuzzy entry, has no room at its end
	}
	for _, translation := range offered {
		f.Fixes = append(f.Fixes, h.appending(translation))
	}
	return f
}

// appending returns the fix that types a translation at the end of the target so far.
func (h *hearing) appending(translation string) models.Fix {
	segment, language := h.Draft.Rows[h.row].Segment, h.Corpus.Languages[models.Target]
	typed, insert := segment.Target.Text, translation
	switch {
	case typed == "":
		insert = language.MatchCase(translation, segment.Source.Text[:min(len(segment.Source.Text), 3)])
	case !language.Unspaced && strings.TrimRight(typed, " \n'’(") == typed:
		insert = " " + translation
	}
	return models.Fix{Title: fmt.Sprintf("Insert “%s”", translation), Edit: models.Edit{Span: models.Span{Start: len(typed), End: len(typed)}, Text: insert}}
}

func (r *Ranker) doubtful(h *hearing, instead int) *models.Finding {
	row, use := h.Draft.Rows[h.row], h.written
	from, to := int(use.TargetFrom), int(use.TargetFrom)+int(use.Words)
	span, better := row.Translation().Span(from, to), h.spell(h.witnesses()[instead])
	written := h.Corpus.Plain(models.Target, row.Translation().Line, from, to)
	f := &models.Finding{
		Code: models.WordChoice, Severity: models.Info, Place: models.Place{Segment: h.row, Side: models.Target, Span: span},
		Subject: h.Corpus.Plain(models.Source, row.Source().Line, h.mention.From, h.mention.To),
	}
	if r.Rejected != nil && r.Rejected(f.Subject, better) {
		return nil
	}
	f.Message = fmt.Sprintf("“%s” is unlikely for “%s” here: the context suggests “%s”", written, f.Subject, better)
	var own float32
	if o := h.find(use.Key); o >= 0 {
		own = h.tallies[o].ownUses
	}
	if others := h.tallies[instead].ownUses; others > 2*own {
		f.Code = models.InconsistentTerm
		f.Message = fmt.Sprintf("“%s” is “%s” here, but “%s” elsewhere in this document (%s)", f.Subject, written, better, describe.Times(int(others)))
		if other, ok := h.nearestUse(h.tallies[instead].key); ok {
			f.Related = []models.Related{{Place: h.targetPlace(other), Message: fmt.Sprintf("translated as “%s”", better)}}
		}
	} else if instead == h.best() {
		f.Related = related(r.reasons(h, suspectsInFinding), instead, better)
	}
	// A capital that the written word owes to its place goes to the new one; a noun's own does not.
	replacement := better
	if raw := span.In(row.Segment.Target.Text); raw != written || from == 0 {
		replacement = h.Corpus.Languages[models.Target].MatchCase(better, raw)
	}
	f.Fixes = []models.Fix{{Title: fmt.Sprintf("Replace with “%s”", replacement), Edit: models.Edit{Span: span, Text: replacement}}}
	return f
}

func (h *hearing) targetPlace(u corpus.Use) models.Place {
	span := h.Draft.Rows[u.Unit].Translation().Span(int(u.TargetFrom), int(u.TargetFrom)+int(u.Words))
	return models.Place{Segment: int(u.Unit), Side: models.Target, Span: span}
}

func related(triggers [][]models.Trigger, o int, translation string) []models.Related {
	var places []models.Related
	if o < len(triggers) {
		for _, t := range triggers[o] {
			places = append(places, models.Related{Place: t.Place, Message: fmt.Sprintf("“%s” speaks for “%s”", t.Text, translation)})
		}
	}
	return places
}
