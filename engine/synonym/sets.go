package synonym

// A hearing holds the evidence on a shortlist, for each of a term and its synonyms.
type hearing struct {
	candidates []word
	rows       [][]float32 // by subject, as from describe
	uses       []float32   // by subject
	combined   []float32   // by candidate, its nearness to the subjects' combined vector
}

func (r *prober) hear(probes []*probe) *hearing {
	h := &hearing{candidates: r.shortlist(probes)}
	var set []usage
	for _, p := range probes {
		h.rows, h.uses = append(h.rows, r.describe(p, h.candidates)), append(h.uses, p.uses)
		set = append(set, usage{p.vectors[inWindow], float64(p.uses)})
	}
	if len(probes) > 1 {
		cosines, space := make([]float32, r.target.Common), &r.Spaces[inWindow]
		multiply(cosines, &space.Columns, meanDirection(set, int(r.target.Content)))
		for _, t := range h.candidates {
			h.combined = append(h.combined, cosines[t]-space.Usual[t])
		}
	}
	return h
}

// chancesAlone returns the probabilities of the candidates, and last of none, for each subject on its own.
func (g *Guesser) chancesAlone(h *hearing) (chances [][]float32) {
	for _, rows := range h.rows {
		chances = append(chances, g.TermRanker.Probabilities(nil, rows))
	}
	return chances
}

// The features of a candidate for a term with its synonyms. They saturate, so that
// a wrong synonym, which gives the right candidate next to nothing, cannot veto it.
const (
	setNone = iota
	setOwn
	setOwnStrictly
	setSupport
	setOwnChance
	setOwnByUses
	setAgreement
	setStrongest
	setMean
	setCombined
	setTargetUses
	setSize
	setFeatures
)

const undecided = 0.01 // about one in the length of a shortlist

// setPrior gives each term a say by its frequency, as the paper does: a short text has only contexts to go by.
var setPrior = [setFeatures]float32{
	setNone: -2.5, setOwn: 0.3, setOwnStrictly: 0.15, setMean: 0.6, setSupport: 0.4, setAgreement: 0.25, setStrongest: 1.5, setTargetUses: -0.1,
}

// describeSet returns rows like those of describe, for one subject of a hearing with the others as its synonyms.
func (g *Guesser) describeSet(h *hearing, chances [][]float32, term int) []float32 {
	synonyms := float32(len(chances) - 1)
	var weights float32
	for _, uses := range h.uses {
		weights += sqrt(uses + 1)
	}
	// Where the term's own evidence points at nothing, any candidate may be right.
	open := chances[term][len(h.candidates)] * undecided
	rows := make([]float32, 0, len(chances[term])*setFeatures)
	for i, own := range chances[term] {
		var f [setFeatures]float32
		var support float32
		for k, p := range chances {
			f[setMean] += ln(p[i]+1e-4) * sqrt(h.uses[k]+1) / weights
			if k != term {
				f[setAgreement] += ln(1+p[i]*3000) / sqrt(synonyms)
				f[setStrongest], support = max(f[setStrongest], p[i]), support+p[i]
			}
		}
		f[setOwn], f[setOwnChance], f[setSupport] = ln(own+open+1e-5), own, ln(support/synonyms+0.005)
		f[setOwnStrictly] = ln(own+1e-5) * min(1, h.uses[term]/3)
		if i < len(h.candidates) {
			f[setOwnByUses], f[setSize] = f[setOwn]*ln(1+h.uses[term])/4, ln(synonyms)
			f[setCombined], f[setTargetUses] = 5*h.combined[i], g.Traits[h.candidates[i]].Uses
		} else {
			f = [setFeatures]float32{setNone: 1, setOwn: f[setOwn], setOwnStrictly: f[setOwnStrictly], setSupport: f[setSupport]}
		}
		rows = append(rows, f[:]...)
	}
	return rows
}
