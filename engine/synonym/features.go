package synonym

import (
	"slices"

	"github.com/viterin/vek/vek32"
)

// The features of a candidate for one term. A last row, which has only the first ones,
// stands for the chance that no candidate is right.
const (
	fNone = iota
	fNoneUses
	fUses
	fSpelled
	fBorrowed
	fLikeness
	fAlike
	fLikest
	fOpens
	fLonger
	fPieces
	fFirst
	fLast
	fWithin
	fEnding
	fRole
	fFormRole
	fNoun
	fClosest
	fLikely
	fTargetUses
	fUsesGap
	fRarer
	fBurstiness
	fBurstinessGap
	fClaims
	fClaimed
	fUnclaimedGap
	fCollocation
	fNearness
	fNearnessUses
	fCosine
	fStandard    = fCosine + int(views)
	fHub         = fStandard + int(views)
	termFeatures = fHub + int(views)
)

// termPrior ranks where there is little to train on. It is close to what real dictionaries teach.
var termPrior = [termFeatures]float32{
	fNone: 5.5, fSpelled: -0.4, fBorrowed: -0.5, fLikeness: 0.25, fLikest: 2, fOpens: 0.1, fLonger: 0.05,
	fPieces: 3, fClosest: 1, fFirst: 1, fLast: 1, fWithin: 0.8, fEnding: 0.2, fRole: 0.5, fFormRole: 1,
	fTargetUses: 0.1, fUsesGap: -0.3, fBurstinessGap: -0.2, fClaimed: -0.3, fNearness: 0.8, fNearnessUses: 0.15,
}

// traits are what the ranker knows of a candidate whatever the term.
type traits struct {
	Uses       float32 // the log of 1 + its sentences
	Burstiness float32
	Claimed    float32 // how many of its uses the known source words would account for
}

func (g *Guesser) learnTraits() {
	g.Traits = make([]traits, g.target.Common)
	for t := range g.target.Common {
		uses := g.target.Uses.Get(t)
		g.Traits[t] = traits{Uses: ln(float32(1 + len(uses))), Burstiness: g.target.burstiness(uses)}
	}
	for s := range g.source.Content {
		for _, l := range g.Table.Get(s) {
			if l.Word < g.target.Common {
				g.Traits[l.Word].Claimed += g.claim(s, l)
			}
		}
	}
}

func (g *Guesser) claim(s word, l link) float32 {
	return l.Forward * float32(len(g.source.Uses.Get(s))) * float32(len(g.target.Uses.Items)) / float32(len(g.source.Uses.Items))
}

// describe returns a row of features for each candidate, and one for none of them.
func (r *prober) describe(p *probe, candidates []word) []float32 {
	rows := make([]float32, (len(candidates)+1)*termFeatures)
	uses, expected := ln(1+p.uses), r.expectedUses(p)
	for i, t := range candidates {
		f, traits, l := rows[i*termFeatures:][:termFeatures], r.Traits[t], p.likeness[t]
		f[fUses] = uses
		if p.isSpelled {
			f[fSpelled], f[fBorrowed] = 1, p.borrowed
			f[fLikeness] = min(l.whole, 20) - unlike
			f[fAlike] = max(0, min(l.whole, 8)-2)
			f[fLikest] = exp(min(l.whole, 60)) / p.lookAlikes
			f[fOpens], f[fLonger] = max(0, min(l.opens, 15)-2), max(0, min(l.longer, 15))
		}
		f[fPieces], f[fFirst], f[fLast], f[fWithin] = sqrt(p.pieces[t]), p.first[t], p.last[t], p.within[t]
		var fit, role, bestRole float32 = 0, 0, -1
		for _, form := range r.target.Forms.Get(t) {
			fit += float32(form.Count) * p.lift[r.Endings.Of[form.Spelling]]
			x := vek32.Dot(p.role[:], r.Roles.Forms[form.Spelling][:])
			role, bestRole = role+x*float32(form.Count), max(bestRole, x)
		}
		f[fRole], f[fFormRole] = 3*role/float32(r.target.Counts[t]), 3*bestRole
		f[fClosest], f[fLikely] = p.closest[t], sqrt(p.likely[t])
		if p.isNoun {
			f[fNoun] = 1
		}
		f[fEnding] = ln(0.05 + fit/float32(r.target.Counts[t]))

		f[fTargetUses], f[fUsesGap], f[fRarer] = traits.Uses, abs(traits.Uses-expected), max(0, expected-traits.Uses-1)
		f[fBurstiness], f[fBurstinessGap] = traits.Burstiness, abs(traits.Burstiness-p.burstiness)
		claims, claimed := len(r.Parts.Meant.Get(t)), traits.Claimed
		for _, s := range r.hidden {
			if slices.Contains(r.Parts.Meanings.Get(s), t) {
				claims--
				for _, l := range r.Table.Get(s) {
					if l.Word == t {
						claimed -= r.claim(s, l)
					}
				}
			}
		}
		all := float32(len(r.target.Uses.Get(t)))
		f[fClaims], f[fClaimed] = ln(float32(1+claims)), ln(0.1+max(0, claimed)/all)
		f[fUnclaimedGap] = abs(ln(1+all) - ln(exp(expected)+max(0, claimed)))

		f[fCollocation] = p.collocation[t]
		f[fNearness] = p.nearness[t] / 3
		f[fNearnessUses] = f[fNearness] * uses
		for v := range int(views) {
			f[fCosine+v] = 5 * p.cosines[v][t]
			f[fStandard+v] = (p.cosines[v][t] - p.mean[v]) / p.deviation[v]
			f[fHub+v] = 10 * (r.Spaces[v].Usual[t] + 2*r.Spaces[v].Spread[t])
		}
	}
	none := rows[len(candidates)*termFeatures:]
	none[fNone], none[fNoneUses] = 1, uses
	return rows
}
