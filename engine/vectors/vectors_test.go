package vectors_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"motjuste/engine/vectors"
	"motjuste/models/flat"
)

func TestWordsOfOneSubjectPointAlike(t *testing.T) {
	const subjects, wordsEach = 20, 15
	random := rand.New(rand.NewPCG(1, 1))
	var texts flat.Lists[uint32]
	for i := range 4000 {
		for _, word := range random.Perm(wordsEach)[:4] {
			texts.Items = append(texts.Items, uint32(i/20%subjects*wordsEach+word))
		}
		texts.Close()
	}
	m, err := vectors.Learn(t.Context(), &texts, subjects*wordsEach)
	if err != nil {
		t.Fatal(err)
	}
	if same, other := m.Relatedness(0, 1), m.Relatedness(0, 10*wordsEach); same < 0.7 || other > 0.2 {
		t.Errorf("same subject %.2f, other subject %.2f", same, other)
	}
}

func TestTopicsKeepCosines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var v, w vectors.Vector
		for i := range v {
			v[i], w[i] = float32(random.NormFloat64()), float32(random.NormFloat64())
		}
		w.Add(&v, 4*random.Float32()-2)
		v.Normalize()
		w.Normalize()
		if a, b := v.Topic(), w.Topic(); math.Abs(float64(a.Cosine(&b)-v.Dot(&w))) > 0.15 {
			t.Fatalf("cosine %.2f, but of the topics %.2f", v.Dot(&w), a.Cosine(&b))
		}
	}
}
