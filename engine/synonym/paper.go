package synonym

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"motjuste/models/flat"
)

// A Method is a way to guess. The zero value is the trained ranker; the others are those
// of Andrade et al. (2013), which rank by the cosine of context vectors alone.
type Method string

// The methods.
const (
	Ranker    Method = ""
	Plain     Method = "plain"     // the term's own vector
	TopK      Method = "topk"      // smoothed with its nearest neighbours'
	Smoothing Method = "smoothing" // smoothed with its synonyms'
	Sum       Method = "sum"       // added to its synonyms'
	Mises     Method = "mises"     // the von Mises-Fisher mean of its own and its synonyms'
)

// PaperMethods lists the paper's methods in the order of its table 1.
var PaperMethods = []Method{Plain, TopK, Smoothing, Sum, Mises}

// ParseMethod returns the method of a name. The empty name is the ranker's.
func ParseMethod(name string) (Method, error) {
	if name != "" && !slices.Contains(PaperMethods, Method(name)) {
		return Ranker, fmt.Errorf("unknown method %q: use one of %v", name, PaperMethods)
	}
	return Method(name), nil
}

// nearestNeighbors is the paper's best k.
const nearestNeighbors = 19

// A usage is a term's context vector with its frequency.
type usage struct {
	vector
	count float64
}

// logOdds returns the association of a phrase with each content word that shares a sentence with it:
// the log-odds-ratio (Evert, 2004), with 0.5 added to each cell of the contingency table.
func (c *corpus) logOdds(phrase []word, sum *tally) usage {
	sentences := c.sentencesWith(phrase)
	for _, s := range sentences {
		sentence := c.Sentences.Get(s)
		for i, w := range sentence {
			if w < c.Content && !slices.Contains(phrase, w) && !slices.Contains(sentence[:i], w) {
				sum.add(w, 1)
			}
		}
	}
	v, all, with := sum.take(), float32(c.Sentences.Len()), float32(len(sentences))
	for i, context := range v {
		both, other := context.Weight, float32(len(c.Uses.Get(context.Word)))
		v[i].Weight = ln((both + 0.5) * (all - with - other + both + 0.5) / ((with - both + 0.5) * (other - both + 0.5)))
	}
	return usage{v, float64(len(sentences))}
}

// logOddsMatrix returns the columns of the common words' vectors, each divided by what length says of it.
func (c *corpus) logOddsMatrix(length func(vector) float32) *flat.Lists[cell] {
	rows, sum := make([]vector, c.Common), newTally(int(c.Content))
	for w := range c.Common {
		row := c.logOdds([]word{w}, sum).vector
		if by := length(row); by > 0 {
			for i := range row {
				row[i].Weight /= by
			}
			rows[w] = row
		}
	}
	return new(transpose(rows, int(c.Content)))
}

// mapTargets returns the candidates' vectors x, scaled so that Tx has length 1.
// T is the translation matrix, which has a target word's p(s|t) in each column.
func (g *Guesser) mapTargets() *flat.Lists[cell] {
	rows := make([]vector, g.Table.Len())
	for s := range rows {
		for _, l := range g.Table.At(s) {
			if l.Backward > 0 {
				rows[s] = append(rows[s], cell{l.Word, l.Backward})
			}
		}
	}
	matrix, sum := transpose(rows, int(g.target.Content)), newTally(len(rows))
	return g.target.logOddsMatrix(func(x vector) float32 {
		for _, t := range x {
			for _, s := range matrix.Get(t.Word) {
				sum.add(s.Word, t.Weight*s.Weight)
			}
		}
		return sum.take().length()
	})
}

// cosines returns the similarity of each candidate to a term, which comes first, and its synonyms.
// It uses q·Tx = Tᵀq·x, which spares storing the candidates' mapped vectors.
func (g *Guesser) cosines(method Method, terms []string) []float32 {
	n := int(g.source.Content)
	var set []usage
	sum := newTally(n)
	for _, term := range terms {
		set = append(set, g.source.logOdds(g.source.phrase(term), sum))
	}
	if method == TopK {
		set = append(set[:1], g.neighbors(g.source.find(terms[0]), set[0].vector, sum)...)
	}
	mapped := newTally(int(g.target.Content))
	for _, s := range combine(method, set, n).unit() {
		for _, l := range g.Table.Get(s.Word) {
			mapped.add(l.Word, s.Weight*l.Backward)
		}
	}
	cosines := make([]float32, g.target.Common)
	multiply(cosines, g.paperTargets(), mapped.take())
	return cosines
}

// neighbors returns the usage of the source words whose vectors are nearest to that of w.
func (g *Guesser) neighbors(w word, v vector, sum *tally) []usage {
	similarities := make([]float32, g.source.Common)
	multiply(similarities, g.paperSources(), v)
	if w < g.source.Common {
		similarities[w] = 0
	}
	var nearest []usage
	for _, neighbor := range best(similarities, nearestNeighbors) {
		nearest = append(nearest, g.source.logOdds([]word{neighbor.Word}, sum))
	}
	return nearest
}

// combine returns one vector of n dimensions for a term, which comes first, and the others of its set.
func combine(method Method, set []usage, n int) vector {
	switch method {
	case TopK, Smoothing:
		return smooth(set[0], set[1:], n)
	case Sum:
		total := make([]float64, n)
		for _, u := range set {
			floats.Add(total, u.dense(n))
		}
		return sparse(total)
	case Mises:
		return meanDirection(set, n)
	}
	return set[0].vector
}

// smooth is the distance-based averaging of Pekar et al. (2006): the paper's equations 1 and 2.
func smooth(term usage, others []usage, n int) vector {
	q, mean := term.dense(n), make([]float64, n)
	var weights float64
	highest := term.count
	for _, other := range others {
		if other.length() == 0 {
			continue
		}
		x, similarity := other.dense(n), 0.0
		if term.length() > 0 {
			similarity = floats.Dot(q, x) / float64(term.length()*other.length())
		}
		weight := math.Pow(10, 0.13*similarity)
		floats.AddScaled(mean, weight/floats.Norm(x, 1), x)
		weights += weight
		highest = max(highest, other.count)
	}
	switch {
	case term.length() == 0:
		return sparse(mean)
	case weights == 0 || highest == term.count:
		return term.vector
	}
	gamma := math.Log(term.count) / math.Log(highest)
	floats.Scale((1-gamma)/weights, mean)
	floats.AddScaled(mean, gamma/floats.Norm(q, 1), q)
	return sparse(mean)
}

// meanDirection estimates the mean of a von Mises-Fisher distribution from which each vector
// was drawn as often as its term occurs: the paper's section 3.
func meanDirection(set []usage, n int) vector {
	mean := make([]float64, n)
	for _, u := range set {
		if length := u.length(); length > 0 {
			floats.AddScaled(mean, u.count/float64(length), u.dense(n))
		}
	}
	return sparse(mean).unit()
}
