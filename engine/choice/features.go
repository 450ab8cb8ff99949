package choice

import (
	"math"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/softmax"
	"motjuste/models"
)

// The features of a candidate. Each kind of vote has one more, from firstVote on.
const (
	fShare = iota // ln of its share of the term's uses
	fSpread
	fUses
	fOwnTriggers
	fOwnClear
	fOwnStrongest
	fTriggers
	fStrongest
	fTopic
	fTopicBefore
	fPassage
	fClosest
	fClosestTopic
	fLatest
	fRecent
	fNearby
	fAlike
	fOwnShare
	fSameUnit
	fEcho
	fCompound
	fBackward
	fRarity
	fPhrase
	fOther
	// The rest are alike for all of a term's candidates. They tell the hidden layer how far to trust the others.
	fTotal
	fTotalOwn
	fEntropy
	fBurstiness
	firstVote
	featureCount = firstVote + voteKinds
)

// prior holds the weights for a memory that is too small to fit its own.
var prior = [featureCount]float32{
	fShare: 0.55, fSpread: 0.4, fOwnTriggers: 0.15, fOwnClear: 0.1, fOwnStrongest: 0.3, fTriggers: 0.3, fStrongest: 0.4,
	fTopic: 0.3, fTopicBefore: 0.1, fPassage: 0.1, fClosest: 0.6, fClosestTopic: 0.3,
	fLatest: 0.2, fRecent: 0.2, fNearby: 0.3, fAlike: 0.3, fOwnShare: 0.25, fEcho: 0.3, fCompound: 1.5,
	fSameUnit: 1, fOther: 0.2,
	firstVote + sameForm: 0.5, firstVote + sameLeft: 0.3, firstVote + sameRight: 0.3, firstVote + sameFarRight: 0.05,
	firstVote + sameTargetLeft: 0.5, firstVote + sameTargetRight: 0.5, firstVote + sameNotes: 0.5,
	firstVote + nearestUnit: 0.15, firstVote + nearAll: 0.1, firstVote + nearPassage: 0.1,
}

var priorModel = softmax.Model{Linear: prior[:]}

// smoothing is the number of uses, spread as the term's usually are, that is added to every vote.
const smoothing = 1.5

// ln is the natural logarithm to about three digits, which is all that a feature needs.
func ln(x float32) float32 {
	bits := math.Float32bits(x)
	m := math.Float32frombits(bits&0x007FFFFF | 0x3F800000)
	return float32(int32(bits>>23)-127)*math.Ln2 + ((0.10969*m-0.729104)*m+2.11263)*m - 1.493216
}

// lift is ln(P(o | some uses) / P(o)), where o has share of all uses and votes of those.
func lift(votes, all, share float32) float32 {
	return ln((votes/share + smoothing) / (all + smoothing))
}

// describe fills in the features: a row for each tally, and one for a translation that is none of them.
func (h *hearing) describe() {
	var sum tally
	var singles float32
	for i := range h.tallies {
		t := &h.tallies[i]
		sum.uses += t.uses
		sum.documents += t.documents
		sum.ownUses += t.ownUses
		sum.read += t.read
		sum.topic += t.topic
		sum.topicBefore += t.topicBefore
		sum.passage += t.passage
		sum.closest = max(sum.closest, t.closest)
		sum.closestTopic = max(sum.closestTopic, t.closestTopic)
		for k, v := range t.votes {
			sum.votes[k] += v
		}
		if t.uses <= 2 {
			singles++
		}
	}
	h.features = zeros(h.features, (len(h.tallies)+1)*featureCount)
	var entropy float32
	for i := range h.tallies {
		t, f := &h.tallies[i], h.features[i*featureCount:]
		share := t.uses / sum.uses
		entropy -= share * ln(share)
		f[fShare], f[fSpread], f[fUses] = ln(share), ln(t.documents/sum.documents), 1/t.uses
		for k, v := range t.votes {
			if sum.votes[k] > 0 {
				f[firstVote+k] = lift(v, sum.votes[k], share)
			}
		}
		if sum.read > 0 {
			// The mean cosine of the option's uses against that of all, shrunk where they are few.
			excess := func(own, all float32) float32 { return 10 * (own - all/sum.read*t.read) / (t.read + 3) }
			f[fTopic], f[fTopicBefore] = excess(t.topic, sum.topic), excess(t.topicBefore, sum.topicBefore)
			f[fPassage] = excess(t.passage, sum.passage)
			f[fClosest], f[fClosestTopic] = t.closest-sum.closest, t.closestTopic-sum.closestTopic
		}
		f[fLatest], f[fRecent], f[fNearby], f[fAlike] = t.latest, ln(1+t.recent), ln(1+t.nearby), ln(1+t.alike)
		f[fOwnShare] = lift(t.ownUses, sum.ownUses, share)
		f[fSameUnit], f[fEcho], f[fCompound] = min(t.sameUnit, 2), ln(1+2*t.echo), min(t.compound, 1.5)
		f[fRarity] = h.Corpus.Rarity(models.Target, t.head)
		if corpus.Known(t.head) {
			f[fBackward] = min(0, ln((t.uses+0.5)/(float32(h.Corpus.Sides[models.Target].Stems[t.head].Units)+1)))
		}
		if t.words > 1 {
			f[fPhrase] = 1
		}
	}
	if sum.read > 0 {
		h.describeTriggers(sum.uses)
	}
	other := h.features[len(h.tallies)*featureCount:]
	other[fShare] = ln((0.3 + 0.5*singles) / (sum.uses + 1)) // after Good and Turing
	other[fSpread], other[fOther] = other[fShare], 1
	for row := 0; row < len(h.features); row += featureCount {
		f := h.features[row:]
		f[fTotal], f[fTotalOwn], f[fEntropy] = ln(sum.uses+1), ln(sum.ownUses+1), entropy
		f[fBurstiness] = ln((sum.uses + 1) / (sum.documents + 1))
	}
}

// describeTriggers sums, over the cues, how far each moves the term's distribution towards each option.
// It is the paper's P(· | A, W) against P(· | A), smoothed, so that a word seen once decides nothing.
func (h *hearing) describeTriggers(total float32) {
	n, earlier := len(h.tallies), h.inEarlierSentences()
	ownScale, scale := 1/sqrt(h.ownMass+0.5), 1/sqrt(h.wideMass+1)
	for i := range h.cues {
		c := &h.cues[i]
		near := h.near[i*n : (i+1)*n]
		all := sumOf(near)
		if all == 0 {
			continue
		}
		together := h.together[i*n : (i+1)*n]
		allTogether, weight := sumOf(together), h.triggerWeight(c)
		for o := range h.tallies {
			f, share := h.features[o*featureCount:], h.tallies[o].uses/total
			moved := weight * lift(near[o], all, share)
			if isOwn := c.own || c.note; !isOwn || earlier[i] {
				f[fTriggers] += scale * moved
				if f[fStrongest] = max(f[fStrongest], moved); !isOwn {
					continue
				}
			}
			f[fOwnTriggers] += ownScale * moved
			f[fOwnStrongest] = max(f[fOwnStrongest], moved)
			f[fOwnClear] += ownScale * weight * clearness(together[o], allTogether, share)
		}
	}
}

// inEarlierSentences marks the cues that stand in the segment's sentences before the mention's.
func (h *hearing) inEarlierSentences() (earlier [mostCues]bool) {
	source, passed := h.Draft.Rows[h.row].Source(), false
	for _, w := range slices.Backward(source.Words[:h.mention.From]) {
		passed = passed || source.EndsSentence(w)
		if slot := *h.slot(w.Stem); passed && w.Content && slot != 0 {
			earlier[slot-1] = true
		}
	}
	return earlier
}

// clearness is by how many standard deviations, beyond the one that chance explains,
// votes out of all differ from a share.
func clearness(votes, all, share float32) float32 {
	z := (votes - share*all) / sqrt(all*share*(1-share)+0.5)
	return min(3, max(0, z-1)) + max(-3, min(0, z+1))
}

// triggerWeight favours cues that are near, rare, and related in meaning to the term.
func (h *hearing) triggerWeight(c *cue) float32 {
	return c.nearness() * c.rarity * (1 + max(0, h.Corpus.Vectors.Relatedness(c.stem, h.mention.Term)))
}

func sumOf(values []float32) (sum float32) {
	for _, v := range values {
		sum += v
	}
	return sum
}

// judge sets the probabilities.
func (h *hearing) judge(weights *softmax.Model) {
	h.describe()
	h.probabilities = weights.Probabilities(h.probabilities[:0], h.features)
}
