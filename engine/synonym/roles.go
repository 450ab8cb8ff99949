package synonym

import (
	"slices"

	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/mat"
)

// A role tells how a word is used by the function words and punctuation next to it: after "the"
// or "my", before を or が. No dictionary translates those, so a linear map between the roles
// of the two languages is learned from the lexicon. It separates things from places, times and deeds.
type role [2 * roleMarkers]float32

// roleMarkers counts the commonest function words, with one place for the
// other ones, one for content words and one for the sentence's edge.
const roleMarkers = 48

type roles struct {
	Mean  [2]role // by side
	Map   []role  // by dimension of a source role, what it adds to the target's
	Forms []role  // by form of a candidate
}

// leastRidge keeps the map near 0 while there are too few words to fit it on.
const leastRidge = 5

// observe counts the neighbours of the words [from, to) of a sentence.
func (r *role) observe(c *corpus, sentence []word, from, to int) {
	marker := func(i int) word {
		switch {
		case i < 0 || i >= len(sentence):
			return 0
		case sentence[i] < c.Content || int(sentence[i]) >= len(c.Counts):
			return 1
		}
		return min(2+sentence[i]-c.Content, roleMarkers-1)
	}
	r[marker(from-1)]++
	r[roleMarkers+marker(to)]++
}

// settle turns counts into the difference of their roots from the mean's, which is short for a rare word.
func (r *role) settle(mean *role) {
	uses := vek32.Sum(r[:])
	for i, count := range r {
		r[i] = sqrt(count / max(1, uses))
	}
	vek32.Sub_Inplace(r[:], mean[:])
	vek32.MulNumber_Inplace(r[:], uses/(uses+2)/(vek32.Norm(r[:])+1e-6))
}

// meanRole returns the mean of the roots of counts.
func meanRole(all []role) (mean role) {
	for _, r := range all {
		uses := vek32.Sum(r[:])
		for i, count := range r {
			mean[i] += sqrt(count/max(1, uses)) / float32(len(all))
		}
	}
	return mean
}

// countRoles returns the counts of the common words, at the index that number gives each token.
func (c *corpus) countRoles(n int, number func(w word, token int) int) []role {
	all := make([]role, n)
	for s := range c.Sentences.Len() {
		sentence := c.Sentences.At(s)
		for i, w := range sentence {
			if w < c.Common {
				all[number(w, c.Sentences.Start(s)+i)].observe(c, sentence, i, i+1)
			}
		}
	}
	return all
}

// learnRoles fits the map by ridge regression.
func (g *Guesser) learnRoles() {
	sources := g.source.countRoles(int(g.source.Common), func(w word, _ int) int { return int(w) })
	g.Roles.Forms = g.target.countRoles(g.target.Forms.Start(int(g.target.Common)), func(w word, token int) int {
		return g.target.Forms.Start(int(w)) + int(g.target.FormOf[token])
	})
	for side, all := range [][]role{sources, g.Roles.Forms} {
		g.Roles.Mean[side] = meanRole(all)
		for i := range all {
			all[i].settle(&g.Roles.Mean[side])
		}
	}

	const n = len(role{})
	var x, y []float64
	for s := range g.source.Common {
		var translated role
		senses := g.Lexicon.Senses.Get(s)
		for _, sense := range senses {
			if sense.Word < g.target.Common {
				vek32.Add_Inplace(translated[:], g.Roles.Forms[sense.Form][:])
			}
		}
		if length := vek32.Norm(translated[:]); length > 0 {
			for i := range n {
				x, y = append(x, float64(sources[s][i])), append(y, float64(translated[i]/length))
			}
		}
	}
	g.Roles.Map = make([]role, n)
	if len(x) == 0 {
		return
	}
	from, to := mat.NewDense(len(x)/n, n, x), mat.NewDense(len(y)/n, n, y)
	var gram, cross, solution mat.Dense
	gram.Mul(from.T(), from)
	cross.Mul(from.T(), to)
	penalty := leastRidge + gram.Trace()/float64(n)
	gram.Add(&gram, mat.NewDiagDense(n, slices.Repeat([]float64{penalty}, n)))
	if solution.Solve(&gram, &cross) != nil {
		return
	}
	for i := range n {
		for j := range n {
			g.Roles.Map[i][j] = float32(solution.At(i, j))
		}
	}
}

// translate returns the role that a translation of a word with these counts should have.
func (r *roles) translate(counts role) (expected role) {
	counts.settle(&r.Mean[0])
	for i, x := range counts {
		for j, weight := range &r.Map[i] {
			expected[j] += x * weight
		}
	}
	return expected
}
