package bitext

import (
	"math"
	"slices"

	"motjuste/models"
)

// A bead's score is the log odds that its sides translate each other, against their being unrelated.
// The weights were tuned on documents in four languages, with sentences dropped and merged.
const (
	joinScore      = -4   // for each sentence beyond one a side
	joinBlockScore = -2.5 // more, if it starts another block
	startsScore    = 1    // both sides start a block
	oneStartsScore = -2   // only one does
	otherKindScore = -4   // such as a heading against a list item
	endingScore    = -2   // the sides end in different punctuation
	wordsWeight    = 0.75 // the words of the two sides tell much the same

	gapScore      = -4   // a sentence with no counterpart
	innerGapScore = -1   // more, if it is only part of its block
	longGapScore  = -1.5 // another after it, or where a gap is no surprise

	// copyScore is low, so that a translation typed beside a copy of its source takes the copy's place.
	copyScore = 2
	// unfinishedScore is for the length of a target that is too short only because it is still being typed.
	unfinishedScore = -0.5
	// sureScore parts the beads that may be learned from those that are merely the best at hand.
	sureScore = 0
)

// The log of the ratio of lengths has a variance of steadyVariance + letterVariance/length in a true bead,
// and of unrelatedVariance in a false one. Its tails are heavy, as translators add and leave out:
// each further standard deviation costs only tailScore.
const (
	steadyVariance    = 0.012
	letterVariance    = 0.7
	unrelatedVariance = 0.6
	tailScore         = 0.8
)

const (
	// shortText is added to lengths, since the ratio of two short ones says little.
	shortText = 10
	// mostJoined is the most sentences on one side of a bead.
	mostJoined = 5
	// hopeless is a log ratio of lengths at which joining sentences is not worth scoring.
	hopeless   = 0.9
	impossible = float32(-1e30)
)

// shapes are the beads that have both sides: how many sentences on each.
var shapes = [...][2]int{{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}, {1, 3}, {4, 1}, {1, 4}, {5, 1}, {1, 5}}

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

	ratio := target.logLength - source.logLength - s.expansion
	deviation := ratio * ratio * source.precision
	length := source.peak - min(deviation/2, float32(math.Sqrt(float64(deviation)))*tailScore)
	if shape != [2]int{1, 1} && (ratio > hopeless || ratio < -hopeless) {
		return impossible
	}
	absent := source.absent
	last := [2]*Wording{s.texts[0][i-1].Wording, s.texts[1][j-1].Wording}
	typed := j-1 == s.typing && (!last[1].Ended() || last[0].ending == 0)
	if ratio < 0 && (typed || last[1].StopsShortOf(last[0]) && s.copiesOrEnds(j)) {
		length = max(length, unfinishedScore)
		absent *= float32(math.Exp(float64(ratio)))
	} else if last[0].ending != last[1].ending {
		score += endingScore
	}
	return score + length + wordsWeight*(absent+target.absent+s.gain(i, j, shape, source, target))
}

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
