// Package learn turns a language pair's inputs into models, and keeps them in the user's cache.
//
// There are two, each in a file of its own, so that the slower never holds up the other:
// the [Model] of the memory, and the guesser's, of corpora and dictionaries.
package learn

import (
	"context"
	"errors"
	"iter"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/formats"
	"motjuste/engine/memory"
	"motjuste/engine/predict"
	"motjuste/engine/project"
	"motjuste/engine/resource"
	"motjuste/models"
)

// A Model is everything that is learned from the memory.
type Model struct {
	Corpus  corpus.Model
	Choice  choice.Model
	Memory  memory.Model
	Predict predict.Model

	Sources  []Source
	Problems Problems
}

// FromUnits runs every stage on the units of a memory.
func FromUnits(ctx context.Context, pair models.Pair, inputs []corpus.Input, options corpus.Options, progress models.Progress) (*Model, error) {
	learned, err := corpus.Learn(ctx, pair, inputs, options, progress)
	if err != nil {
		return nil, err
	}
	m := &Model{Corpus: *learned}
	c := corpus.Open(&m.Corpus)
	if m.Choice, err = choice.Learn(ctx, c, progress); err != nil {
		return nil, err
	}
	if m.Memory, err = memory.Learn(ctx, c, progress); err != nil {
		return nil, err
	}
	if m.Predict, err = predict.Learn(ctx, c, &m.Choice, &m.Memory, progress); err != nil {
		return nil, err
	}
	return m, nil
}

// Memories returns the units of a pair's memories and translated files. Each file is read as its units are asked for.
func Memories(in *project.Inputs, report func(models.Problem)) []corpus.Input {
	var inputs []corpus.Input
	for _, f := range in.Of(project.Memory) {
		units := formats.Units(f.Paths, formats.Options{Languages: f.Languages}, report)
		inputs = append(inputs, corpus.Input{Path: f.Path(), Tier: f.Tier, Units: units})
	}
	return inputs
}

func fromFiles(ctx context.Context, in *project.Inputs, progress models.Progress) (*Model, error) {
	var problems problemLog
	var options corpus.Options
	if files := in.Of(project.Vectors); len(files) > 0 { // vectors of two files are in different spaces
		options.Vectors = func(yield func(string, []float32) bool) {
			for v := range readAll(ctx, files[:1], &problems, resource.Vectors) {
				if !yield(v.Word, v.Values) {
					return
				}
			}
		}
	}
	m, err := FromUnits(ctx, in.Pair, Memories(in, problems.add), options, progress)
	if err != nil {
		return nil, err
	}
	m.Problems = problems.flatten()
	return m, nil
}

// readAll joins the items of several files. What cannot be read is logged and passed over.
func readAll[T any](ctx context.Context, files []project.Input, problems *problemLog, read func(path string) iter.Seq2[T, error]) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, f := range files {
			for item, err := range read(f.Path()) {
				switch {
				case ctx.Err() != nil:
					return
				case err == nil:
					if !yield(item) {
						return
					}
				case f.Tier == models.Project || !errors.Is(err, resource.ErrOtherLanguages):
					problems.addError(f.Path(), err)
				}
			}
		}
	}
}
