package vectors

import "math/bits"

// A Topic is the direction of a text in four bits a dimension, so that two fit a cache line.
// Word p holds bit p of every dimension, and a dimension's value is step × Σ ±2^p.
type Topic [4]uint64

// step spreads the sixteen values over three standard deviations of a unit vector's dimensions.
const step = 3.0 / 8 / 15

// Topic returns the direction of a sum of word vectors. That of no words is the zero Topic.
func (v Vector) Topic() (t Topic) {
	if v == (Vector{}) {
		return t
	}
	v.Normalize()
	for i, x := range v {
		level := uint64(min(15, max(0, x/(2*step)+8)))
		for p := range t {
			t[p] |= level >> p & 1 << i
		}
	}
	return t
}

// Cosine approximates the cosine of two directions. It is 0 if either text has no words.
func (t *Topic) Cosine(u *Topic) float32 {
	if t[3]|t[2] == 0 || u[3]|u[2] == 0 {
		return 0
	}
	differing := 0
	for p, plane := range t {
		differing += (bits.OnesCount64(plane^u[0]) + 2*bits.OnesCount64(plane^u[1]) +
			4*bits.OnesCount64(plane^u[2]) + 8*bits.OnesCount64(plane^u[3])) << p
	}
	return step * step * float32(15*15*Size-2*differing)
}
