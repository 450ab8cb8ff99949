package softmax_test

import (
	"math/rand/v2"
	"testing"

	"motjuste/engine/softmax"
)

// examples returns choices between a random point and the origin, where inside says when the point is right.
func examples(n int, inside func(x, y float32) bool) []softmax.Example {
	random := rand.New(rand.NewPCG(7, 7))
	var all []softmax.Example
	for range n {
		x, y := 20*random.Float32()-10, 20*random.Float32()-10
		e := softmax.Example{Features: []float32{x, y, 1, 0, 0, 0}, Right: []int{1}}
		if inside(x, y) {
			e.Right[0] = 0
		}
		all = append(all, e)
	}
	return all
}

func TestHiddenLayerLearnsWhatNoLineSeparates(t *testing.T) {
	sameSign := func(x, y float32) bool { return x*y > 0 }
	m, err := softmax.Fit(t.Context(), examples(4000, sameSign), softmax.Options{Prior: make([]float32, 3), Hidden: 16, Epochs: 10})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range [][2]float32{{5, 5}, {-5, 5}, {5, -5}, {-5, -5}} {
		got := m.Probabilities(nil, []float32{p[0], p[1], 1, 0, 0, 0})[0]
		if (got > 0.5) != sameSign(p[0], p[1]) {
			t.Errorf("P(%v) = %.2f", p, got)
		}
	}
}

func TestPriorYieldsOnlyToManyExamples(t *testing.T) {
	negative := func(x, _ float32) bool { return x < 0 }
	for n, wantPositive := range map[int]bool{0: true, 5: true, 5000: false} {
		m, err := softmax.Fit(t.Context(), examples(n, negative), softmax.Options{Prior: []float32{0.2, 0, 0}, Strength: 20, Epochs: 3})
		if err != nil || (m.Linear[0] > 0) != wantPositive {
			t.Errorf("%d examples: weight %v, error %v", n, m.Linear[0], err)
		}
	}
}
