// Package softmax ranks candidates by their features, with weights fitted on the user's own data.
//
// A candidate's score is a weighted sum of its features plus, where there was
// enough to learn from, the output of one hidden layer. A softmax over the
// scores gives probabilities. Word choice, completion and guessing all rank this way.
package softmax

import (
	"math"
	"slices"

	"github.com/viterin/vek/vek32"
)

// A Model is a fitted ranker. It is flat, so it can be stored in a model file.
type Model struct {
	Linear []float32 // a weight for each feature
	Hidden []float32 // a row of weights for each hidden unit
	Bias   []float32 // for each hidden unit
	Output []float32 // for each hidden unit
}

// Score returns the unnormalised log-probability of one candidate.
func (m *Model) Score(features []float32) float32 {
	n := len(m.Linear)
	score := vek32.Dot(m.Linear, features)
	for h, out := range m.Output {
		score += out * max(0, m.Bias[h]+vek32.Dot(m.Hidden[h*n:(h+1)*n], features))
	}
	return score
}

// Probabilities appends to into the probability of each candidate.
// Features holds the candidates' rows, one after another.
func (m *Model) Probabilities(into, features []float32) []float32 {
	first := len(into)
	for row := range slices.Chunk(features, len(m.Linear)) {
		into = append(into, m.Score(row))
	}
	Normalize(into[first:])
	return into
}

// Normalize turns scores into probabilities, in place.
func Normalize(scores []float32) {
	if len(scores) == 0 {
		return
	}
	top, sum := slices.Max(scores), float32(0)
	for i, s := range scores {
		scores[i] = float32(math.Exp(float64(s - top)))
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
