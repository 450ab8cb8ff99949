package synonym

// How many candidates each signal nominates. Twice as many gain nothing.
const byUsage, bySpelling, byParts = 25, 10, 20

// shortlist returns the candidates for which some signal of some probe speaks.
func (r *prober) shortlist(probes []*probe) []word {
	nominate := func(n int, scores []float32) {
		for _, c := range best(scores, n) {
			r.targets.add(c.Word, 1)
		}
	}
	n := r.target.Common
	usage, spelling, parts := make([]float32, n), make([]float32, n), make([]float32, n)
	for _, p := range probes {
		expected := r.expectedUses(p)
		for t, traits := range r.Traits {
			const positive = 100 // since best takes only such scores
			usage[t] = positive + p.nearness[t] - 0.8*abs(traits.Uses-expected) + 0.5*traits.Uses
			spelling[t], parts[t] = 0, 0
			if l := &p.likeness[t]; l.opens > unlike {
				spelling[t] = max(l.whole+2, l.opens-3, l.longer)
			}
			if shared := p.pieces[t] + p.kin[t]/3 + p.first[t] + p.last[t] + p.within[t]; shared > 0 {
				parts[t] = usage[t] + 10*sqrt(shared)
			}
		}
		if p.uses > 0 {
			nominate(byUsage, usage)
		}
		nominate(bySpelling, spelling)
		nominate(byParts, parts)
	}
	var words []word
	for _, c := range r.targets.take() {
		words = append(words, c.Word)
	}
	return words
}

// expectedUses returns the log of the number of sentences that a translation as common as the subject has.
func (g *Guesser) expectedUses(p *probe) float32 {
	return ln(1 + p.allUses*float32(len(g.target.Uses.Items)+1)/float32(len(g.source.Uses.Items)+1))
}
