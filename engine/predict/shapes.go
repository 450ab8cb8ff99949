package predict

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models/flat"
)

const mostShapes = 400

// Shapes is a coarse language model, for what n-grams are too sparse to know: that an article wants
// a noun with a certain ending, or where a number may stand. A function word is its own shape,
// a content word has that of its ending and capital, and numbers and codes that of their kind.
type Shapes struct {
	Keys []uint32 // in order; shape len(Keys) is that of all other words
	// Affinity holds the pointwise mutual information of each pair of shapes, one and two words apart.
	Affinity [2][]float32
}

func shapeKey(name string, kind text.Kind, content bool) uint32 {
	switch {
	case isVerbatim(kind):
		return uint32(kind)
	case !content:
		return uint32(flat.Hash(name))
	}
	_, last := utf8.DecodeLastRuneInString(name)
	_, previous := utf8.DecodeLastRuneInString(name[:len(name)-last])
	return mix(uint32(flat.Hash(name[len(name)-last-previous:])), bit(text.IsCapitalized(name)))
}

func (s *Shapes) of(key uint32) uint16 {
	if i, ok := slices.BinarySearch(s.Keys, key); ok {
		return uint16(i)
	}
	return uint16(len(s.Keys))
}

// affinities returns, by shape, the affinity of a word with one that stands distance+1 words before it.
func (s *Shapes) affinities(distance int, earlier uint16) []float32 {
	n := len(s.Keys) + 1
	return s.Affinity[distance][int(earlier)*n:][:n]
}

func newShapes(target *corpus.Side, a *Alphabet, words []rank) Shapes {
	keys, counts := make([]uint32, a.edge()+1), map[uint32]int{}
	for r, form := range a.Forms {
		f := target.Forms[form]
		keys[r] = shapeKey(target.FormNames.At(int(form)), f.Kind, f.Content)
		counts[keys[r]] += int(f.Count)
	}
	keys[a.edge()] = shapeKey("", text.Punctuation, false)
	counts[keys[a.edge()]] = math.MaxInt
	frequent := slices.SortedFunc(maps.Keys(counts), func(x, y uint32) int { return cmp.Or(cmp.Compare(counts[y], counts[x]), cmp.Compare(x, y)) })
	s := Shapes{Keys: frequent[:min(len(frequent), mostShapes)]}
	slices.Sort(s.Keys)

	n, shapes := len(s.Keys)+1, make([]uint16, len(keys))
	for r, key := range keys {
		shapes[r] = s.of(key)
	}
	totals := make([]float64, n)
	for _, w := range words {
		totals[shapes[w]]++
	}
	for distance := range s.Affinity {
		pairs := make([]float32, n*n)
		for i := distance + 1; i < len(words); i++ {
			pairs[int(shapes[words[i-distance-1]])*n+int(shapes[words[i]])]++
		}
		const smoothing = 1 // draws rare pairs toward no affinity
		for i, seen := range pairs {
			expected := totals[i/n] * totals[i%n] / float64(len(words)+1)
			pairs[i] = float32(math.Log((float64(seen) + smoothing) / (expected + smoothing)))
		}
		s.Affinity[distance] = pairs
	}
	return s
}

// mix hashes two numbers into one.
func mix(a, b uint32) uint32 {
	h := (a*0x9E3779B1 ^ b) * 0x85EBCA6B
	return h ^ h>>15
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
