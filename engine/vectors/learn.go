package vectors

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/mat"

	"motjuste/engine/parallel"
	"motjuste/models/flat"
)

const (
	mostWords    = 30_000
	mostContexts = 6_000
	fewestTexts  = 3       // that a word must be in to get a vector
	mostTexts    = 150_000 // that are sampled
	// Words of the texts this near to each other co-occur, so that vectors capture a passage's topic.
	reach       = 1
	powerRounds = 2
)

// An entry is a cell of a sparse matrix's row.
type entry struct {
	column uint32
	value  float32
}

// Learn factors the positive pointwise mutual information of words that share a passage
// (Levy, Goldberg and Dagan, 2015). Texts holds the distinct words of each, in reading order.
func Learn(ctx context.Context, texts *flat.Lists[uint32], words int) (Model, error) {
	counts := make([]int, words)
	for _, word := range texts.Items {
		counts[word]++
	}
	var frequent []uint32
	for word, count := range counts {
		if count >= fewestTexts {
			frequent = append(frequent, uint32(word))
		}
	}
	slices.SortStableFunc(frequent, func(a, b uint32) int { return cmp.Compare(counts[b], counts[a]) })
	frequent = frequent[:min(len(frequent), mostWords)]
	if len(frequent) <= 2*Size {
		return Model{}, nil // too few to tell related words from others
	}
	m := Model{Rows: make([]uint32, words)}
	for i, word := range frequent {
		m.Rows[word] = uint32(i + 1)
	}
	contexts := min(len(frequent), mostContexts)
	rows, err := association(ctx, texts, m.Rows, len(frequent), contexts)
	if err != nil {
		return Model{}, err
	}
	m.Values, err = factor(ctx, &rows, contexts)
	center(m.Values)
	return m, err
}

// association returns max(0, ln(n(w,c) / (n(w) P(c)))), with P(c) ∝ n(c)^0.75.
func association(ctx context.Context, texts *flat.Lists[uint32], rowOf []uint32, words, contexts int) (flat.Lists[entry], error) {
	const run = 100 // texts are sampled in runs, since neighbours matter
	stride := 1 + texts.Len()/mostTexts
	var ranked flat.Lists[uint32]
	for i := range texts.Len() {
		if i/run%stride != 0 {
			continue
		}
		for _, word := range texts.At(i) {
			if row := rowOf[word]; row != 0 {
				ranked.Items = append(ranked.Items, row-1)
			}
		}
		ranked.Close()
	}
	where := flat.Group(words, func(emit func(uint32, uint32)) {
		for i := range ranked.Len() {
			for _, row := range ranked.At(i) {
				emit(row, uint32(i))
			}
		}
	})
	chance, sum := make([]float32, contexts), float32(0)
	for c := range chance {
		chance[c] = float32(math.Pow(float64(len(where.At(c))), 0.75))
		sum += chance[c]
	}
	parts, err := parallel.Map(ctx, words, 256, func(_, from, to int) (part flat.Lists[entry]) {
		together := make([]float32, words)
		for w := from; w < to; w++ {
			for _, i := range where.At(w) {
				for _, c := range ranked.At(int(i)) {
					together[c]++
				}
				first, last := max(0, int(i)-reach), min(ranked.Len()-1, int(i)+reach)
				for _, c := range ranked.Items[ranked.Start(first):ranked.Ends[last]] {
					together[c]++
				}
			}
			var total float32
			for _, n := range together[:contexts] {
				total += n
			}
			for c, n := range together[:contexts] {
				if expected := total * chance[c] / sum; n > 1 && n > expected {
					part.Items = append(part.Items, entry{uint32(c), float32(math.Log(float64(n / expected)))})
				}
			}
			clear(together[:contexts])
			part.Close()
		}
		return part
	})
	var rows flat.Lists[entry]
	for i := range parts {
		rows.Extend(&parts[i])
	}
	return rows, err
}

// factor returns the rows' coordinates along the matrix's main directions,
// found by subspace iteration (Halko, Martinsson and Tropp, 2011).
func factor(ctx context.Context, rows *flat.Lists[entry], columns int) ([]Vector, error) {
	transposed := flat.Group(columns, func(emit func(uint32, entry)) {
		for i := range rows.Len() {
			for _, e := range rows.At(i) {
				emit(e.column, entry{uint32(i), e.value})
			}
		}
	})
	random := rand.New(rand.NewPCG(1, 1))
	basis := make([]Vector, columns)
	for i := range basis {
		for j := range basis[i] {
			basis[i][j] = float32(random.NormFloat64())
		}
	}
	for range powerRounds {
		basis = multiply(ctx, &transposed, multiply(ctx, rows, basis))
		basis = project(flatten(basis), Size, 1)
	}
	return project(flatten(multiply(ctx, rows, basis)), Size, 0.5), ctx.Err()
}

func multiply(ctx context.Context, rows *flat.Lists[entry], by []Vector) []Vector {
	product := make([]Vector, rows.Len())
	_ = parallel.Chunks(ctx, rows.Len(), 256, func(_, from, to int) { // the caller looks at ctx
		for i := from; i < to; i++ {
			for _, e := range rows.At(i) {
				product[i].Add(&by[e.column], e.value)
			}
		}
	})
	return product
}

func flatten(vectors []Vector) []float32 {
	values := make([]float32, 0, len(vectors)*Size)
	for i := range vectors {
		values = append(values, vectors[i][:]...)
	}
	return values
}

// project returns the rows of a dense matrix along its first Size singular directions,
// each divided by its singular value to a power: 1 makes the columns orthonormal.
func project(values []float32, width int, power float64) []Vector {
	a := blas32.General{Rows: len(values) / width, Cols: width, Stride: width, Data: values}
	gram := blas32.Symmetric{N: width, Stride: width, Uplo: blas.Upper, Data: make([]float32, width*width)}
	blas32.Syrk(blas.Trans, 1, a, 0, gram)
	wide := make([]float64, len(gram.Data))
	for i, x := range gram.Data {
		wide[i] = float64(x)
	}
	projected := make([]Vector, a.Rows)
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(width, wide), true) {
		return projected
	}
	var directions mat.Dense
	eigen.VectorsTo(&directions)
	squares, onto := eigen.Values(nil), make([]Vector, width)
	for j := range min(Size, width) {
		if k := width - 1 - j; squares[k] > 1e-7*squares[width-1] {
			for i := range onto {
				onto[i][j] = float32(directions.At(i, k) / math.Pow(squares[k], power/2))
			}
		}
	}
	for r := range projected {
		for i, x := range values[r*width : (r+1)*width] {
			projected[r].Add(&onto[i], x)
		}
	}
	return projected
}

// center removes the direction that all words share, and gives each vector length 1.
func center(vectors []Vector) {
	var mean Vector
	for i := range vectors {
		vectors[i].Normalize()
		mean.Add(&vectors[i], 1/float32(len(vectors)))
	}
	for i := range vectors {
		vectors[i].Add(&mean, -1)
		vectors[i].Normalize()
	}
}

// mostPretrained is how many words of a vector file are kept; such files list the frequent ones first.
const mostPretrained = 100_000

// Reduce keeps the first pretrained vector of each word, in its Size main dimensions.
func Reduce(pretrained iter.Seq2[uint32, []float32]) Model {
	var (
		m           Model
		values      []float32
		width, kept int
	)
	for word, vector := range pretrained {
		if width = cmp.Or(width, len(vector)); width == 0 || len(vector) != width {
			continue
		}
		if int(word) >= len(m.Rows) {
			m.Rows = append(m.Rows, make([]uint32, int(word)+1-len(m.Rows))...)
		}
		if m.Rows[word] == 0 {
			values = append(values, vector...)
			kept++
			m.Rows[word] = uint32(kept)
		}
		if kept == mostPretrained {
			break
		}
	}
	if kept > 0 {
		m.Values = project(values, width, 0)
		center(m.Values)
	}
	return m
}
