package choice

import (
	"cmp"
	"slices"

	"motjuste/engine/glossary"
	"motjuste/engine/text"
	"motjuste/models"
)

// A ballot is a ranking in the making. Each source of evidence, the best first, takes a part of what is still open.
type ballot struct {
	target     *text.Language
	candidates []models.Candidate
	keys       []string // of the candidates, made when needed
	open       float64  // the probability of a translation that is not listed
	ceiling    float64  // what a candidate may reach that the highest tier does not use
}

// add gives candidates a part of the open probability. One that is listed already keeps its text and origin.
func (b *ballot) add(candidates []models.Candidate, trust float64) {
	share := b.open * trust
	for _, c := range candidates {
		c.Probability *= share
		b.open -= c.Probability
		if i := b.index(c.Text); i >= 0 {
			listed := &b.candidates[i]
			listed.Probability += c.Probability
			listed.Example = cmp.Or(listed.Example, c.Example)
			for _, s := range c.Synonyms {
				if !slices.Contains(listed.Synonyms, s) {
					listed.Synonyms = append(listed.Synonyms, s)
				}
			}
			continue
		}
		c.Probability = min(c.Probability, 0.99*b.ceiling)
		b.candidates = append(b.candidates, c)
	}
}

// reopen takes a share from every candidate, for the next source to give out as their equal.
func (b *ballot) reopen(share float64) {
	for i := range b.candidates {
		b.open += share * b.candidates[i].Probability
		b.candidates[i].Probability *= 1 - share
	}
	b.ceiling = 1
}

// index returns the candidate that is an inflection of a translation, or -1.
func (b *ballot) index(translation string) int {
	for _, c := range b.candidates[len(b.keys):] {
		b.keys = append(b.keys, b.target.Key(c.Text))
	}
	return slices.Index(b.keys, b.target.Key(translation))
}

// showsOtherSense reports whether the context rules out some translations: the memory
// often uses them for the term, yet hardly ever in a context like this one.
func (b *ballot) showsOtherSense(translations []string) bool {
	const leastShare, mostProbability = 0.15, 0.25
	var count, total, probability float64
	for _, c := range b.candidates {
		total += float64(c.Count)
	}
	for _, t := range translations {
		if i := b.index(t); i >= 0 {
			count += float64(b.candidates[i].Count)
			probability += b.candidates[i].Probability
		}
	}
	return count >= 2 && count >= leastShare*total && probability < min(mostProbability, count/total/2)
}

// bind puts the glossary's translations first, unless the context shows another sense, and strikes out the forbidden ones.
func (b *ballot) bind(hit glossary.Hit) {
	allowed := hit.Allowed()
	texts := make([]string, len(allowed))
	for i, t := range allowed {
		texts[i] = t.Text
	}
	trust := glossaryTrust
	if len(allowed) == 0 {
		trust = 0
	} else if b.showsOtherSense(texts) {
		trust = 1 - glossaryTrust
	}
	// Among the glossary's own translations, the context still chooses.
	weights, total := make([]float64, len(allowed)), 0.0
	for n, t := range allowed {
		if b.index(t.Text) < 0 {
			b.candidates = append(b.candidates, models.Candidate{Text: t.Text})
		}
		if weights[n] = 0.1/float64(n+1) + b.candidates[b.index(t.Text)].Probability; t.Status != glossary.Preferred {
			weights[n] /= 20
		}
		total += weights[n]
	}
	for i := range b.candidates {
		b.candidates[i].Probability *= 1 - trust
	}
	for n, t := range allowed {
		c := &b.candidates[b.index(t.Text)]
		c.Probability += (trust + (1-trust)*b.open) * weights[n] / total
		c.Origin, c.Note = models.FromGlossary, t.Entry.Note
	}
	for _, t := range hit.Forbidden() {
		if i := b.index(t.Text); i >= 0 && b.candidates[i].Origin != models.FromGlossary {
			b.candidates, b.keys = slices.Delete(b.candidates, i, i+1), slices.Delete(b.keys, i, i+1)
		}
	}
}
