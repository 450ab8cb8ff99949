package synonym

import (
	"slices"

	"github.com/viterin/vek/vek32"

	"motjuste/engine/text"
)

// The features of a candidate for one term. A last row, which has only the first two,
// stands for the chance that no candidate is right.
const (
	fNone = iota
	fNoneUses

	// These are the term's alone. They tell the hidden layer which signals to heed.
	fUses
	fNoun
	fSpelled
	fBorrowed

	fLikeness // the speller's log-likelihood ratio
	fLikest   // its posterior among all look-alikes
	fOpens
	fLonger

	fPieces
	fClosest
	fKin
	fFirst
	fLast
	fWithin

	fEnding
	fRole
	fFormRole // of the form that fits best
	fLengthGap
	fCapital

	fTargetUses
	fUsesGap
	fRarer
	fBurstiness
	fBurstinessGap
	fClaims       // known words that it translates
	fClaimed      // the share of its uses that those explain
	fUnclaimedGap // between its uses and what those and the term would explain

	fNearness
	fNearnessUses
	fCosine                             // this and the next two for each view
	fStandard    = fCosine + int(views) // the cosine's z-score among the candidates
	fHub         = fStandard + int(views)
	termFeatures = fHub + int(views)
)

// termPrior ranks where there is little to train on. It is close to what real dictionaries teach.
var termPrior = [termFeatures]float32{
	fNone: 5.5, fNoneUses: 0.1, fSpelled: -0.4, fBorrowed: -0.5, fLikeness: 0.25, fLikest: 2, fOpens: 0.12, fLonger: 0.05,
	fPieces: 3.5, fClosest: 1.5, fKin: 0.3, fFirst: 0.8, fLast: 0.5, fWithin: 0.7,
	fEnding: 0.25, fRole: 0.6, fFormRole: 1.5, fLengthGap: -0.3, fCapital: -0.5,
	fTargetUses: 0.15, fUsesGap: -0.25, fBurstinessGap: -0.2, fClaimed: -0.4, fNearness: 0.7, fNearnessUses: 0.15,
}

// traits are what the ranker knows of a candidate whatever the term.
type traits struct {
	Uses       float32 // the log of 1 + its sentences
	Burstiness float32
	Length     float32
	Claimed    float32 // how many of its uses the known source words would account for
}

func (g *Guesser) learnTraits() {
	g.Traits = make([]traits, g.target.Common)
	for t := range g.target.Common {
		uses := g.target.Uses.Get(t)
		g.Traits[t] = traits{Uses: ln(float32(1 + len(uses))), Burstiness: g.target.burstiness(uses), Length: wordLength(g.target.spelling(t))}
	}
	for s := range g.source.Content {
		for _, l := range g.Table.Get(s) {
			if l.Word < g.target.Common {
				g.Traits[l.Word].Claimed += g.claim(s, l.Forward)
			}
		}
	}
}

// claim returns the sentences of the target text that a share of a source word's would correspond to.
func (g *Guesser) claim(s word, share float32) float32 {
	return share * float32(len(g.source.Uses.Get(s))) * float32(len(g.target.Uses.Items)) / float32(len(g.source.Uses.Items)+1)
}

// describe returns a row of features for each candidate, and one for none of them.
func (r *prober) describe(p *probe, candidates []word) []float32 {
	rows := make([]float32, (len(candidates)+1)*termFeatures)
	uses, expected := ln(1+p.uses), r.expectedUses(p)
	for i, t := range candidates {
		f, traits := (*[termFeatures]float32)(rows[i*termFeatures:]), r.Traits[t]
		f[fUses], f[fNoun] = uses, indicator(p.isNoun)
		if l := p.likeness[t]; p.isSpelled {
			f[fSpelled], f[fBorrowed] = 1, indicator(p.isBorrowed)
			f[fLikeness], f[fLikest] = min(l.whole, 20)-unlike, l.ratio()/p.lookAlikes
			f[fOpens], f[fLonger] = max(0, min(l.opens, 15)-2), max(0, min(l.longer, 15))
		}
		f[fPieces], f[fClosest], f[fKin] = sqrt(p.pieces[t]), p.closest[t], sqrt(p.kin[t])
		f[fFirst], f[fLast], f[fWithin] = p.first[t], p.last[t], p.within[t]

		f[fFormRole] = -3
		for _, form := range r.target.Forms.Get(t) {
			share, fit := float32(form.Count)/float32(r.target.Counts[t]), 3*vek32.Dot(p.role[:], r.Roles.Forms[form.Spelling][:])
			f[fEnding] += share * p.lift[r.Endings.Of[form.Spelling]]
			f[fRole], f[fFormRole] = f[fRole]+share*fit, max(f[fFormRole], fit)
		}
		f[fEnding] = ln(0.05 + f[fEnding])
		f[fLengthGap], f[fCapital] = abs(traits.Length-p.length), indicator(text.IsCapitalized(r.target.spelling(t)))

		f[fTargetUses], f[fUsesGap], f[fRarer] = traits.Uses, abs(traits.Uses-expected), max(0, expected-traits.Uses-1)
		f[fBurstiness], f[fBurstinessGap] = traits.Burstiness, abs(traits.Burstiness-p.burstiness)
		claims, claimed := r.claims(t)
		f[fClaims], f[fClaimed] = ln(1+claims), ln(0.1+claimed/float32(len(r.target.Uses.Get(t))))
		f[fUnclaimedGap] = abs(traits.Uses - ln(exp(expected)+claimed))

		f[fNearness], f[fNearnessUses] = p.nearness[t]/3, p.nearness[t]/3*uses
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

// claims returns how many source words a candidate translates, and how many
// of its uses they would account for. Hidden words do not count.
func (r *prober) claims(t word) (words, uses float32) {
	words, uses = float32(len(r.Parts.Meant.Get(t))), r.Traits[t].Claimed
	for _, s := range r.hidden {
		if slices.Contains(r.Parts.Meanings.Get(s), t) {
			words, uses = words-1, uses-r.claim(s, r.usualness(s, t))
		}
	}
	return max(0, words), max(0, uses)
}

func indicator(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
