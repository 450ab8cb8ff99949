package learn

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/project"
	"motjuste/engine/synonym"
	"motjuste/models"
)

// A Base is an opened [Model]. It is immutable, and valid for as long as anything refers to it or to its strings.
type Base struct {
	*Model
	Corpus *corpus.Corpus
	Stored
}

// Guesses are the opened model of what the memory lacks.
type Guesses struct {
	Guesser  *synonym.Guesser
	Problems *Problems
	Stored
}

func baseOf(m *Model, stored Stored) *Base { return &Base{m, corpus.Open(&m.Corpus), stored} }

func guessesOf(m *guessModel, stored Stored) *Guesses {
	return &Guesses{synonym.Open(&m.Synonym), &m.Problems, stored}
}

// Empty returns the base of a pair with no memory. It costs next to nothing.
func Empty(pair models.Pair) *Base {
	m, err := FromUnits(context.Background(), pair, nil, corpus.Options{}, nil)
	if err != nil {
		panic(err) // only a memory's size or a context can fail it
	}
	return baseOf(m, Stored{})
}

// Latest returns the base that was used last, however out of date, or nil.
func (c *Cache) Latest() *Base {
	for _, path := range c.files(memoryFile) {
		if m, stored, ok := open[Model](c, path); ok {
			return baseOf(m, stored)
		}
	}
	return nil
}

// LatestGuesses is [Cache.Latest] for the guesser.
func (c *Cache) LatestGuesses() *Guesses {
	for _, path := range c.files(guessesFile) {
		if m, stored, ok := open[guessModel](c, path); ok {
			return guessesOf(m, stored)
		}
	}
	return nil
}

// Base returns the base of exactly these inputs. It learns it, unless this or another process has done so.
func (c *Cache) Base(ctx context.Context, in *project.Inputs, progress models.Progress) (*Base, error) {
	inputs := memoryInputs(in)
	if len(inputs) == 0 {
		return Empty(in.Pair), nil
	}
	sources := c.sourcesOf(inputs)
	m, stored, err := obtain(ctx, c, c.path(memoryFile, keyOf("", sources)), progress, func() (*Model, string, error) {
		defer collectEagerly(inputs)()
		m, err := fromFiles(ctx, in, progress)
		if err != nil {
			return nil, "", err
		}
		for i, f := range inputs {
			if now, _ := project.StampOf(f.Paths[:]...); now != f.Stamp {
				sources[i].Content = 0 // it changed while it was read, and the model is of neither version
			}
		}
		m.Sources = sources
		return m, c.path(memoryFile, keyOf("", sources)), nil
	})
	if err != nil {
		return nil, err
	}
	return baseOf(m, stored), nil
}

// Guesses returns the guesser for a base and the other inputs, or nil if there is nothing to learn it from.
// If previous is that, it is returned. The project's untranslated text is as it was when the base was new.
func (c *Cache) Guesses(ctx context.Context, base *Base, in *project.Inputs, previous *Guesses, progress models.Progress) (*Guesses, error) {
	inputs := slices.DeleteFunc(slices.Clone(in.Files), func(f project.Input) bool { return !slices.Contains(guessKinds, f.Kind) })
	if len(inputs)+len(base.Sources) == 0 {
		return nil, nil
	}
	// These files can be huge and are seldom touched, so their stamps stand for their content.
	path := c.path(guessesFile, keyOf(fmt.Sprint(inputs), base.Sources))
	if previous != nil && previous.Path == path {
		return previous, nil
	}
	m, stored, err := obtain(ctx, c, path, progress, func() (*guessModel, string, error) {
		m, err := learnGuesses(ctx, base.Corpus, in, progress)
		return m, path, cmp.Or(err, ctx.Err())
	})
	if err != nil {
		return nil, err
	}
	return guessesOf(m, stored), nil
}
