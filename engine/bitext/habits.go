package bitext

import (
	"math"
	"slices"

	"motjuste/models"
)

// habits are what one translation shows of itself. The zero value knows nothing.
type habits struct {
	expansion    float32       // the usual log of a target's length over its source's
	translations map[key][]key // of stems
}

const (
	// leastTogether and leastDice admit a pair of stems: they meet in several beads, and seldom part.
	leastTogether = 2
	leastDice     = 0.5
	// leastSurprise is the least log of how much more often they meet than by chance, summed over their meetings.
	leastSurprise = 6.0
)

const (
	// doubtBeads is how many beads of no expansion are assumed, so that a few cannot mislead.
	doubtBeads = 5
	// mostStudied bounds the beads that are learned from, and with them the memory taken.
	mostStudied = 3000
)

// learn studies the one-to-one beads that the aligner is sure of.
func learn(texts [2][]Sentence, beads []Bead) habits {
	var pairs [][2]*Wording
	var expansion float64
	for _, b := range beads {
		if !b.Sure() || b.Runs[0].Len()+b.Runs[1].Len() != 2 || len(pairs) == mostStudied {
			continue
		}
		source, target := texts[0][b.Runs[0].Start], texts[1][b.Runs[1].Start]
		if source.hash != target.hash && source.Kind != Verbatim {
			pairs = append(pairs, [2]*Wording{source.Wording, target.Wording})
			expansion += math.Log(float64((target.length + shortText) / (source.length + shortText)))
		}
	}
	return habits{float32(expansion / float64(len(pairs)+doubtBeads)), associate(pairs)}
}

// associate finds the stems that occur together, by Dice's coefficient.
func associate(pairs [][2]*Wording) map[key][]key {
	uses, targetCount := map[key][]int{}, map[key]int{}
	for i, pair := range pairs {
		for _, w := range pair[models.Source].words {
			uses[w.stem] = append(uses[w.stem], i)
		}
		for _, w := range pair[models.Target].words {
			targetCount[w.stem]++
		}
	}
	translations, together := map[key][]key{}, map[key]int{}
	for stem, used := range uses {
		if len(used) < leastTogether {
			continue
		}
		clear(together)
		for _, i := range used {
			for _, w := range pairs[i][models.Target].words {
				together[w.stem]++
			}
		}
		for other, n := range together {
			if n < leastTogether || 2*float64(n) < leastDice*float64(len(used)+targetCount[other]) {
				continue
			}
			if chance := float64(len(used)*targetCount[other]) / float64(len(pairs)); float64(n)*math.Log(float64(n)/chance) >= leastSurprise {
				translations[stem] = append(translations[stem], other)
			}
		}
		slices.Sort(translations[stem])
	}
	return translations
}
