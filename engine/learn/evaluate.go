package learn

import (
	"context"
	"math/rand/v2"
	"slices"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/predict"
	"motjuste/engine/project"
	"motjuste/models"
)

// An Evaluation is how a model did on documents of the memory that it was not learned from.
type Evaluation struct {
	Learned, HeldOut int // units
	Documents        int // held out
	Choice           choice.Score
	Slips            choice.SlipScore
	Typing           predict.Score
}

const (
	heldOutEvery = 8    // documents
	mostHeldOut  = 6000 // units, which measure to about half a point
	// A text that is longer than this, or names no documents, is held out in parts.
	longestHeldOut = 200
)

// Evaluate learns a model without some of the memory's documents, and scores it on those.
func Evaluate(ctx context.Context, in *project.Inputs, report func(models.Problem), progress models.Progress) (Evaluation, error) {
	inputs := Memories(in, report)
	var documents [][]models.Unit
	var owners []int // of each document, in inputs
	total := 0
	for i, input := range inputs {
		first := len(documents)
		for u := range input.Units {
			if n := len(documents); n == first || len(documents[n-1]) == longestHeldOut || documents[n-1][0].Document != u.Document {
				documents, owners = append(documents, nil), append(owners, i)
			}
			documents[len(documents)-1] = append(documents[len(documents)-1], u)
			total++
		}
	}
	var result Evaluation
	var held [][]models.Unit
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(documents))
	for _, d := range order[:(len(order)+heldOutEvery-2)/heldOutEvery] {
		if result.HeldOut < mostHeldOut {
			result.HeldOut += len(documents[d])
			held, documents[d] = append(held, documents[d]), nil
		}
	}
	if result.Learned, result.Documents = total-result.HeldOut, len(held); len(held) == 0 {
		return result, nil
	}
	kept := make([][]models.Unit, len(inputs))
	for d, units := range documents {
		kept[owners[d]] = append(kept[owners[d]], units...)
	}
	for i := range inputs {
		inputs[i].Units = slices.Values(kept[i])
	}
	m, err := FromUnits(ctx, in.Pair, inputs, corpus.Options{}, progress)
	if err != nil {
		return result, err
	}
	c := corpus.Open(&m.Corpus)
	if result.Choice, err = choice.Evaluate(ctx, c, &m.Choice, held); err != nil {
		return result, err
	}
	if result.Slips, err = choice.EvaluateSlips(ctx, c, &m.Choice, held); err != nil {
		return result, err
	}
	result.Typing, err = predict.Evaluate(ctx, c, &m.Predict, &m.Choice, &m.Memory, held)
	return result, err
}
