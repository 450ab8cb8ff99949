package synonym

import (
	"slices"

	"github.com/viterin/vek/vek32"

	"motjuste/engine/softmax"
)

// The features of a form, by which a second ranker chooses among "wire", "wires" and "wiring".
const (
	formCount = iota
	formLength
	formEnding
	formRole
	formLikeness
	formListed
	formUnlisted
	formPieces
	formFeatures
)

// formPrior prefers the short and common form, which is most often the dictionary's.
var formPrior = [formFeatures]float32{formCount: 0.5, formLength: -0.7, formEnding: 1, formLikeness: 0.3, formListed: 1}

// kind is 1 for a noun and 0 for the rest. They have a ranker each, since a verb wants "protect" and a noun "protection".
func (p *probe) kind() int { return int(indicator(p.isNoun)) }

// describeForms appends a row of features for each form of a candidate.
func (r *prober) describeForms(rows []float32, p *probe, t word) []float32 {
	for _, form := range r.target.Forms.Get(t) {
		var f [formFeatures]float32
		f[formCount] = ln(float32(form.Count))
		f[formLength] = float32(len(r.target.Spellings.At(int(form.Spelling))))
		f[formEnding] = ln(p.lift[r.Endings.Of[form.Spelling]] + 0.01)
		f[formRole] = vek32.Dot(p.role[:], r.Roles.Forms[form.Spelling][:])
		if at := slices.IndexFunc(p.forms, func(l likeness) bool { return l.form == form.Spelling }); at >= 0 {
			f[formLikeness] = p.forms[at].whole
		}
		for _, s := range r.Parts.Meant.Get(t) {
			if !slices.Contains(r.hidden, s) && slices.ContainsFunc(r.Lexicon.Senses.Get(s), func(s sense) bool { return s.Form == form.Spelling }) {
				f[formListed]++
				f[formPieces] = max(f[formPieces], p.similar.at(s))
			}
		}
		f[formUnlisted], f[formListed] = indicator(f[formListed] == 0), ln(1+f[formListed])
		rows = append(rows, f[:]...)
	}
	return rows
}

// formExamples returns the choices of form that a known word's translations show.
func (r *prober) formExamples(s word, head uint32, p *probe) (examples []softmax.Example) {
	for _, t := range r.Parts.Meanings.Get(s) {
		var right []int
		for _, sense := range r.Lexicon.Senses.Get(s) {
			if row := int(sense.Form) - r.target.Forms.Start(int(t)); sense.Word == t && sense.Head == head && !slices.Contains(right, row) {
				right = append(right, row)
			}
		}
		if len(right) > 0 && len(right) < len(r.target.Forms.Get(t)) {
			examples = append(examples, softmax.Example{Features: r.describeForms(nil, p, t), Right: right})
		}
	}
	return examples
}

// bestForm returns the form of a candidate that suits a term best. Its synonyms, which follow it, have half a say.
func (r *prober) bestForm(t word, probes []*probe) form {
	forms := r.target.Forms.Get(t)
	scores := make([]float32, len(forms))
	for k := 0; k < len(probes) && len(forms) > 1; k++ {
		for i, chance := range r.FormRankers[probes[k].kind()].Probabilities(nil, r.describeForms(nil, probes[k], t)) {
			scores[i] += ln(chance+0.01) / float32(min(k+1, 2))
		}
	}
	return forms[slices.Index(scores, slices.Max(scores))]
}
