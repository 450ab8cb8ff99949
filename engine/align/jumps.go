package align

import (
	"cmp"
	"math"
	"slices"
)

// Jumps weighs how far from the last link a word's link lands, on the other side.
// The most frequent words, which carry the grammar of word order, have weights of their own.
type Jumps struct {
	Classes []uint8       // by word: its index in Weights, or 0
	Weights []JumpWeights // the first is for all other words
	Sums    []float64     // Sums[k] adds up the first k weights of all words together
}

// JumpWeights holds the weight of a jump of d at longestPiece - d.
type JumpWeights [2*longestPiece + lanes]float64

// at returns the weights of arriving at a state, from each of n.
func (w *JumpWeights) at(to, n int) []float64 { return w[longestPiece-to:][:n] }

func (j *Jumps) class(word uint32) uint8 {
	if int64(word) >= int64(len(j.Classes)) {
		return 0
	}
	return j.Classes[word]
}

func (j *Jumps) of(word uint32) *JumpWeights { return &j.Weights[j.class(word)] }

// total returns the weight of all jumps from one of n states.
func (j *Jumps) total(from, n int) float64 {
	return j.Sums[longestPiece+from] - j.Sums[longestPiece+from-n+1]
}

const (
	// A word needs this many uses to have its own weights.
	classUses = 20
	// Jumps that are taken as counted in advance: for all words, by firstJump, and for one word, as for all.
	jumpPrior, classPrior = 100, 50
	// Counted jumps are flattened by this power, or word order would outweigh the words.
	jumpTemper = 0.75
	// Before any are counted, jumps grow rarer with this power of their length.
	firstDecay = 1.4
)

// firstJump weighs jumps before any are counted: mostly on to the next word.
func firstJump(distance int) float64 { return math.Pow(1+math.Abs(float64(distance-1)), -firstDecay) }

// newJumps returns the jumps of a side before any are counted.
func newJumps(frequency []uint32) Jumps {
	var frequent []int
	for word, uses := range frequency {
		if uses >= classUses {
			frequent = append(frequent, word)
		}
	}
	slices.SortStableFunc(frequent, func(a, b int) int { return cmp.Compare(frequency[b], frequency[a]) })
	frequent = frequent[:min(len(frequent), math.MaxUint8)]
	j := Jumps{Classes: make([]uint8, len(frequency)), Weights: make([]JumpWeights, 1+len(frequent))}
	for rank, word := range frequent {
		j.Classes[word] = uint8(1 + rank)
	}
	j.estimate(new(jumpCounts))
	return j
}

// A word's own jumps are told apart by these ranges of distance, each of which ends at the number given.
var ranges = [...]int{-9, -4, -3, -2, -1, 0, 1, 2, 3, 8, longestPiece}

func rangeOf(distance int) int {
	i, _ := slices.BinarySearch(ranges[:], distance)
	return i
}

type jumpCounts struct {
	all     [len(JumpWeights{})]int
	byClass [math.MaxUint8 + 1][len(ranges)]int
}

func (c *jumpCounts) count(class uint8, distance int) {
	c.all[longestPiece-distance]++
	c.byClass[class][rangeOf(distance)]++
}

func (c *jumpCounts) add(more *jumpCounts) {
	for k, n := range more.all {
		c.all[k] += n
	}
	for class := range more.byClass {
		for r, n := range more.byClass[class] {
			c.byClass[class][r] += n
		}
	}
}

func (j *Jumps) estimate(counts *jumpCounts) {
	var (
		general JumpWeights
		usual   [len(ranges)]float64
		total   float64
	)
	j.Sums = make([]float64, len(general)+1)
	for k := range general {
		// Long jumps are too few to tell apart, so each is averaged with those around it.
		distance := longestPiece - k
		reach, sum := max(distance, -distance)/4, 0
		for _, n := range counts.all[max(0, k-reach):min(len(general), k+reach+1)] {
			sum += n
		}
		expected := float64(sum)/float64(2*reach+1) + jumpPrior*firstJump(distance)
		general[k] = math.Pow(expected, jumpTemper)
		j.Sums[k+1] = j.Sums[k] + general[k]
		usual[rangeOf(distance)] += expected
		total += expected
	}
	for class := range j.Weights {
		own := 0
		for _, n := range counts.byClass[class] {
			own += n
		}
		var leaning [len(ranges)]float64
		for r, n := range counts.byClass[class] {
			leaning[r] = (float64(n)*total/usual[r] + classPrior) / (float64(own) + classPrior)
		}
		for k, weight := range general {
			j.Weights[class][k] = weight * leaning[rangeOf(longestPiece-k)]
		}
	}
}
