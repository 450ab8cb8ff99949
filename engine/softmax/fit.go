package softmax

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/blas/blas32"
)

// An Example is a set of candidates of which at least one was right.
type Example struct {
	Features []float32 // the candidates' rows, one after another
	Right    []int     // the rows that count as right
}

// Options guide [Fit].
type Options struct {
	// Prior holds a weight for each feature: the answer when there are no examples,
	// and what a few examples cannot pull far from.
	Prior []float32
	// Strength is the weight of the prior, in examples.
	Strength float32
	Hidden   int // units in the hidden layer; 0 for a linear model
	Epochs   int
}

const (
	batchSize    = 32
	learningRate = 0.01 // Adam's first step on standardised features; it falls linearly to 0
	hiddenDecay  = 30   // L2 on the hidden layer, in examples: it stays near 0 until there are thousands
	minimumSteps = 300  // a small set is passed over more often, so that the fit converges
)

// Fit maximises the likelihood of the right candidates by Adam (Kingma and Ba, 2015).
// The result depends only on the arguments. It standardises the examples' features in place.
func Fit(ctx context.Context, examples []Example, o Options) (Model, error) {
	if len(examples) == 0 {
		return Model{Linear: slices.Clone(o.Prior)}, nil
	}
	mean, scale := standardize(examples, len(o.Prior))
	f := newFitter(vek32.Mul(o.Prior, scale), o, len(examples))
	batches := (len(examples) + batchSize - 1) / batchSize
	epochs := max(o.Epochs, (minimumSteps+batches-1)/batches)
	for range epochs {
		if err := ctx.Err(); err != nil {
			return Model{}, err
		}
		for batch := range slices.Chunk(f.random.Perm(len(examples)), batchSize) {
			for _, i := range batch {
				f.accumulate(examples[i], 1/float32(len(batch)))
			}
			f.step(epochs * batches)
		}
	}
	return f.unstandardized(mean, scale), nil
}

// standardize gives each feature mean 0 and deviation 1, and returns what they were.
func standardize(examples []Example, n int) (mean, scale []float32) {
	sum, squares, rows := make([]float64, n), make([]float64, n), 0.0
	for _, e := range examples {
		for row := range slices.Chunk(e.Features, n) {
			rows++
			for j, x := range row {
				sum[j] += float64(x)
				squares[j] += float64(x) * float64(x)
			}
		}
	}
	mean, scale = make([]float32, n), make([]float32, n)
	for j := range n {
		m := sum[j] / rows
		// The floor keeps a feature that hardly ever fired from getting a huge weight.
		mean[j], scale[j] = float32(m), float32(math.Sqrt(max(squares[j]/rows-m*m, 0.01)))
	}
	for _, e := range examples {
		for row := range slices.Chunk(e.Features, n) {
			vek32.Sub_Inplace(row, mean)
			vek32.Div_Inplace(row, scale)
		}
	}
	return mean, scale
}

// A fitter is Adam's state. Weights and gradient are each one array, seen as a Model.
type fitter struct {
	weights, gradient, first, second []float32
	anchor, pull                     []float32 // the L2 term draws each weight to its anchor
	model, slope                     Model
	steps                            int
	random                           *rand.Rand
	scores, activations              []float32
}

func newFitter(prior []float32, o Options, examples int) *fitter {
	n := len(prior)
	array := func() []float32 { return make([]float32, n+o.Hidden*(n+2)) }
	view := func(a []float32) Model {
		rows := n + o.Hidden*n
		return Model{Linear: a[:n], Hidden: a[n:rows], Bias: a[rows : rows+o.Hidden], Output: a[rows+o.Hidden:]}
	}
	f := &fitter{
		weights: array(), gradient: array(), first: array(), second: array(), anchor: array(), pull: array(),
		random: rand.New(rand.NewPCG(1, 1)),
	}
	f.model, f.slope = view(f.weights), view(f.gradient)
	copy(f.weights, prior)
	copy(f.anchor, prior)
	for i := range f.pull {
		f.pull[i] = hiddenDecay / float32(examples+hiddenDecay) / 10
		if i < n {
			f.pull[i] = o.Strength / float32(examples)
		}
	}
	for i := range f.model.Hidden {
		f.model.Hidden[i] = float32(f.random.NormFloat64() / math.Sqrt(float64(n)))
	}
	return f
}

// accumulate adds one example's share of the gradient of the negative log-likelihood.
func (f *fitter) accumulate(e Example, share float32) {
	m, n, units := &f.model, len(f.model.Linear), len(f.model.Output)
	f.scores, f.activations = f.scores[:0], f.activations[:0]
	for row := range slices.Chunk(e.Features, n) {
		score := vek32.Dot(m.Linear, row)
		for h, out := range m.Output {
			a := max(0, m.Bias[h]+vek32.Dot(m.Hidden[h*n:(h+1)*n], row))
			f.activations = append(f.activations, a)
			score += out * a
		}
		f.scores = append(f.scores, score)
	}
	Normalize(f.scores)
	right := float32(1e-20)
	for _, r := range e.Right {
		right += f.scores[r]
	}
	for _, r := range e.Right {
		f.scores[r] -= (f.scores[r] + 1e-20) / right
	}
	for r, miss := range f.scores {
		if -1e-3 < miss && miss < 1e-3 {
			continue // most candidates are hopeless, and move nothing
		}
		miss *= share
		row := e.Features[r*n : (r+1)*n]
		addScaled(f.slope.Linear, miss, row)
		for h, a := range f.activations[r*units : (r+1)*units] {
			if a > 0 {
				f.slope.Output[h] += miss * a
				f.slope.Bias[h] += miss * m.Output[h]
				addScaled(f.slope.Hidden[h*n:(h+1)*n], miss*m.Output[h], row)
			}
		}
	}
}

func addScaled(to []float32, by float32, x []float32) {
	blas32.Implementation().Saxpy(len(x), by, x, 1, to, 1)
}

func (f *fitter) step(of int) {
	const beta1, beta2 = 0.9, 0.99
	f.steps++
	t := float64(f.steps)
	rate := float32(learningRate * (1 - (t-1)/float64(of)) * math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t)))
	for i, g := range f.gradient {
		g += f.pull[i] * (f.weights[i] - f.anchor[i])
		if -1e-12 < g && g < 1e-12 {
			continue // a dead unit would decay into denormal numbers, which are slow
		}
		f.first[i] += (1 - beta1) * (g - f.first[i])
		f.second[i] += (1 - beta2) * (g*g - f.second[i])
		f.weights[i] -= rate * f.first[i] / (float32(math.Sqrt(float64(f.second[i]))) + 1e-7)
	}
	clear(f.gradient)
}

// unstandardized returns the model for features as they come.
func (f *fitter) unstandardized(mean, scale []float32) Model {
	m, n := f.model, len(mean)
	vek32.Div_Inplace(m.Linear, scale)
	for h := range m.Output {
		row := m.Hidden[h*n : (h+1)*n]
		vek32.Div_Inplace(row, scale)
		m.Bias[h] -= vek32.Dot(row, mean)
	}
	return m
}
