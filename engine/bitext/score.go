package bitext

import (
	"math"
	"slices"

	"motjuste/models"
)

// A bead's score is the log odds that its sides translate each other, against their being unrelated.
// The weights were tuned on documents with sentences dropped and merged.
var (
	joinScore      float32 = -3   // for each sentence beyond one a side
	joinBlockScore float32 = -1.5 // more, if it starts another block
	startsScore    float32 = 1    // both sides start a block
	oneStartsScore float32 = -2   // only one does
	otherKindScore float32 = -4
	endingScore    float32 = -1.5 // the sides end in different punctuation
	wordsWeight    float32 = 0.5  // the words of the two sides tell much the same

	gapScore     float32 = -4   // a sentence with no counterpart
	longGapScore float32 = -1.5 // another after it

	// copyScore is low, so that a translation typed beside a copy of its source takes the copy's place.
	copyScore float32 = 2
	// unfinishedScore is for the length of a target that is too short only because it is still being typed.
	unfinishedScore float32 = -0.5
	// sureScore parts the beads that may be learned from those that are merely the best at hand.
	sureScore float32 = 0

	// The log of the ratio of lengths has a variance of steadyVariance + letterVariance/length in a true bead.
	steadyVariance float32 = 0.012
	letterVariance float32 = 1.2
	// unrelatedVariance is its variance between unrelated sentences.
	unrelatedVariance float32 = 0.6
)

const (
	// shortText is added to lengths, since the ratio of two short ones says little.
	shortText = 10
	// mostJoined is the most sentences on one side of a bead.
	mostJoined = 4
	impossible = float32(-1e30)
)

// shapes are the beads that have both sides: how many sentences on each.
var shapes = [...][2]int{{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}, {1, 3}, {4, 1}, {1, 4}}

// A run is what scoring needs of one side of a bead.
type run struct {
	logLength float32
	score     float32 // of joining its sentences; impossible if they cannot be
	absent    float32 // of finding none of its words
	precision float32 // of a true bead's log ratio of lengths
	peak      float32 // the score of the best ratio
}

// runsOf returns the runs that end before each sentence, by their size less one.
func runsOf(text []Sentence, weights []weights) [][mostJoined]run {
	runs := make([][mostJoined]run, len(text)+1)
	for end := range runs {
		r, length := run{}, float32(shortText)
		for size := 1; size <= mostJoined; size++ {
			first := end - size
			switch {
			case first < 0 || size > 1 && !text[first+1].Joins:
				r.score = impossible
			case size > 1 && text[first+1].Starts:
				r.score += joinScore + joinBlockScore
			case size > 1:
				r.score += joinScore
			}
			if r.score > impossible {
				length += text[first].length
				r.absent += weights[first].absent
				r.logLength, r.precision = log(length), 1/(steadyVariance+letterVariance/length)
				r.peak = log(unrelatedVariance*r.precision) / 2
			}
			runs[end][size-1] = r
		}
	}
	return runs
}

func log(x float32) float32 { return float32(math.Log(float64(x))) }

// score returns the score of the bead of a shape that ends before source i and target j.
func (s *search) score(i, j int, shape [2]int) float32 {
	source, target := &s.runs[0][i][shape[0]-1], &s.runs[1][j][shape[1]-1]
	score := source.score + target.score
	if score <= impossible {
		return impossible
	}
	first := [2]*Sentence{&s.texts[0][i-shape[0]], &s.texts[1][j-shape[1]]}
	switch {
	case (first[0].Kind == Verbatim) != (first[1].Kind == Verbatim):
		return impossible
	case first[0].Kind != first[1].Kind:
		score += otherKindScore
	}
	if first[0].Starts && first[1].Starts {
		score += startsScore
	} else if first[0].Starts || first[1].Starts {
		score += oneStartsScore
	}
	if slices.Contains(s.copies[j-shape[1]:j], true) {
		if shape == [2]int{1, 1} && first[0].hash == first[1].hash {
			return score + copyScore
		}
		return impossible
	}

	// The ratio of lengths has heavy tails: translators add and leave out.
	ratio := target.logLength - source.logLength - s.expansion
	deviation := ratio * ratio * source.precision
	length := source.peak - min(deviation/2, float32(math.Sqrt(float64(deviation)))*tail)
	absent := source.absent
	endings := [2]rune{s.texts[0][i-1].ending, s.texts[1][j-1].ending}
	if ratio < 0 && j-1 == s.typing && (endings[1] == 0 || endings[0] == 0) || ratio < 0 && endings[1] == 0 && endings[0] != 0 && s.copiesOrEnds(j) {
		length = max(length, unfinishedScore)
		absent *= float32(math.Exp(float64(ratio)))
	} else if endings[0] != endings[1] {
		score += endingScore
	}
	return score + length + wordsWeight*(absent+target.absent+s.gain(i, j, shape, source, target))
}

var tail float32 = 1.2

// copiesOrEnds reports whether the translation stops before a target sentence, or turns into a copy.
func (s *search) copiesOrEnds(j int) bool { return j == len(s.copies) || s.copies[j] }

// gain returns what the linked words of a bead add to its score.
func (s *search) gain(i, j int, shape [2]int, source, target *run) (gain float32) {
	var found [2][mostJoined]uint64
	for a := range shape[0] {
		row := &s.rows[i-a]
		for b := range shape[1] {
			shared := row.shared[j-1-b-row.marked.Start]
			found[0][a] |= shared[0]
			found[1][b] |= shared[1]
		}
		gain += s.weights[models.Source][i-1-a].gain(found[0][a], target.logLength)
	}
	for b := range shape[1] {
		gain += s.weights[models.Target][j-1-b].gain(found[1][b], source.logLength)
	}
	return gain
}
