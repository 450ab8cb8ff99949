// Package vectors gives each word a direction, such that related words point alike.
// Through them a trigger that was never seen beside a term acts like its neighbours,
// the remedy that Mascarell, Fishel and Volk (2015, section 5) propose.
package vectors

import (
	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/blas/blas32"
)

// Size is the number of dimensions.
const Size = 64

// A Vector is a word's direction, or a sum of such.
type Vector [Size]float32

// A Model holds a vector of length 1 for each word that is frequent enough to have one.
type Model struct {
	Rows   []uint32 // by word: its index in Values plus 1, or 0
	Values []Vector
}

// Of returns a word's vector, or nil.
func (m *Model) Of(word uint32) *Vector {
	if int64(word) >= int64(len(m.Rows)) || m.Rows[word] == 0 {
		return nil
	}
	return &m.Values[m.Rows[word]-1]
}

// Add adds a multiple of a word's vector, if it has one, to sum.
func (m *Model) Add(sum *Vector, word uint32, weight float32) {
	if v := m.Of(word); v != nil {
		sum.Add(v, weight)
	}
}

// Relatedness is the cosine of two words' vectors, or 0 if one has none.
func (m *Model) Relatedness(a, b uint32) float32 {
	if v, w := m.Of(a), m.Of(b); v != nil && w != nil {
		return v.Dot(w)
	}
	return 0
}

// Add adds a multiple of w to v.
func (v *Vector) Add(w *Vector, weight float32) {
	blas32.Implementation().Saxpy(Size, weight, w[:], 1, v[:], 1)
}

// Dot returns the inner product.
func (v *Vector) Dot(w *Vector) float32 { return vek32.Dot(v[:], w[:]) }

// Normalize gives v length 1, unless it is zero.
func (v *Vector) Normalize() {
	if norm := vek32.Norm(v[:]); norm > 0 {
		vek32.DivNumber_Inplace(v[:], norm)
	}
}
