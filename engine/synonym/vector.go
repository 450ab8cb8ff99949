package synonym

import (
	"cmp"
	"math"
	"slices"

	"motjuste/models/flat"
)

// A cell is a word with a number.
type cell struct {
	Word   word
	Weight float32
}

// A vector is sparse: it lists only the words whose weight is not 0.
type vector []cell

func byWord(a, b cell) int { return cmp.Compare(a.Word, b.Word) }

func heaviestFirst(a, b cell) int {
	if a.Weight != b.Weight {
		return cmp.Compare(b.Weight, a.Weight)
	}
	return byWord(a, b)
}

// at returns a word's weight in a vector that is sorted by word.
func (v vector) at(w word) float32 {
	for len(v) > 1 {
		if half := len(v) / 2; v[half].Word <= w {
			v = v[half:]
		} else {
			v = v[:half]
		}
	}
	if len(v) == 1 && v[0].Word == w {
		return v[0].Weight
	}
	return 0
}

func (v vector) length() float32 {
	var squares float32
	for _, c := range v {
		squares += c.Weight * c.Weight
	}
	return sqrt(squares)
}

// unit scales v to length 1, in place.
func (v vector) unit() vector {
	if length := v.length(); length > 0 {
		for i := range v {
			v[i].Weight /= length
		}
	}
	return v
}

func (v vector) dense(n int) []float64 {
	values := make([]float64, n)
	for _, c := range v {
		values[c.Word] = float64(c.Weight)
	}
	return values
}

func sparse(values []float64) vector {
	var v vector
	for w, x := range values {
		if x != 0 {
			v = append(v, cell{word(w), float32(x)})
		}
	}
	return v
}

// transpose turns rows of n dimensions into n columns, each sorted by row.
func transpose(rows []vector, n int) flat.Lists[cell] {
	return flat.Group(n, func(emit func(word, cell)) {
		for r, row := range rows {
			for _, c := range row {
				emit(c.Word, cell{word(r), c.Weight})
			}
		}
	})
}

// multiply sets products to the dot product of v with each row of a matrix that is held as columns.
func multiply(products []float32, columns *flat.Lists[cell], v vector) {
	clear(products)
	for _, c := range v {
		for _, row := range columns.Get(c.Word) {
			products[row.Word] += c.Weight * row.Weight
		}
	}
}

// best returns the n highest positive values with their indexes, highest first.
func best(values []float32, n int) vector {
	top, least := make(vector, 0, min(2*n, len(values))), float32(0)
	trim := func() {
		slices.SortFunc(top, heaviestFirst)
		top = top[:min(n, len(top))]
	}
	for w, x := range values {
		if x > least {
			if top = append(top, cell{word(w), x}); len(top) == 2*n {
				trim()
				least = top[n-1].Weight
			}
		}
	}
	trim()
	return top
}

// A tally sums positive weights into a vector, in time that does not depend on the number of dimensions.
type tally struct {
	sums  []float32
	words []word
}

func newTally(dimensions int) *tally { return &tally{sums: make([]float32, dimensions)} }

func (t *tally) add(w word, weight float32) {
	if t.sums[w] == 0 {
		t.words = append(t.words, w)
	}
	t.sums[w] += weight
}

// take returns the sums in order of arrival, and empties the tally.
func (t *tally) take() vector {
	v := make(vector, 0, len(t.words))
	for _, w := range t.words {
		if t.sums[w] != 0 {
			v = append(v, cell{w, t.sums[w]})
		}
		t.sums[w] = 0
	}
	t.words = t.words[:0]
	return v
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func ln(x float32) float32   { return float32(math.Log(float64(x))) }
func exp(x float32) float32  { return float32(math.Exp(float64(x))) }

// heaviest keeps about n of the highest weights, which must be positive, in place and in linear time.
func (v vector) heaviest(n int) vector {
	if len(v) <= n {
		return v
	}
	var top float32
	for _, c := range v {
		top = max(top, c.Weight)
	}
	var histogram [256]int
	bin := func(c cell) int { return int(c.Weight / top * float32(len(histogram)-1)) }
	for _, c := range v {
		histogram[bin(c)]++
	}
	least := len(histogram)
	for kept := 0; kept < n; kept += histogram[least] {
		least--
	}
	return slices.DeleteFunc(v, func(c cell) bool { return bin(c) < least })
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
