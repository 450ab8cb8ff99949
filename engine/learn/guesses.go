package learn

import (
	"context"
	"iter"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/engine/resource"
	"motjuste/engine/synonym"
	"motjuste/models"
)

// A guessModel is everything that is learned about terms that the memory lacks.
type guessModel struct {
	Synonym  synonym.Model
	Problems Problems
}

// guessKinds are the inputs that the guesser reads besides the memory.
var guessKinds = []project.Kind{project.Dictionary, project.Synonyms, project.SourceCorpus, project.TargetCorpus}

func learnGuesses(ctx context.Context, c *corpus.Corpus, in *project.Inputs, progress models.Progress) (*guessModel, error) {
	var problems problemLog
	learned, err := synonym.Learn(ctx, guessInput(ctx, c, in, &problems), progress)
	if err != nil {
		return nil, err
	}
	return &guessModel{*learned, problems.flatten()}, nil
}

// EvaluateHeldOut learns a guesser without some of the words that g knows, and scores it on those.
// It also returns how many they are, which is 0 where there are too few to spare any.
func EvaluateHeldOut(ctx context.Context, g *synonym.Guesser, c *corpus.Corpus, in *project.Inputs, progress models.Progress) ([]synonym.Score, int, error) {
	cases := g.HoldOut()
	if len(cases) == 0 {
		return nil, 0, nil
	}
	var reportedBefore problemLog
	learned, err := synonym.Learn(ctx, g.Without(guessInput(ctx, c, in, &reportedBefore), cases), progress)
	if err != nil {
		return nil, 0, err
	}
	scores, err := synonym.Open(learned).Evaluate(ctx, cases)
	return scores, len(cases), err
}

func guessInput(ctx context.Context, c *corpus.Corpus, in *project.Inputs, problems *problemLog) synonym.Input {
	dictionary := func(path string) iter.Seq2[resource.Entry, error] { return resource.Dictionary(path, in.Pair) }
	thesaurus := func(path string) iter.Seq2[[]string, error] { return resource.Thesaurus(path, in.Pair.Source) }
	return synonym.Input{
		Languages: [2]string{in.Pair.Source, in.Pair.Target},
		Corpora: [2]iter.Seq[[]string]{
			concat(untranslated(in), readAll(ctx, in.Of(project.SourceCorpus), problems, resource.Corpus)),
			readAll(ctx, in.Of(project.TargetCorpus), problems, resource.Corpus),
		},
		Memory: synonym.Memory{Units: len(c.Units), Text: func(side models.Side, unit int) string { return c.Sides[side].Text.At(unit) }},
		Dictionary: func(yield func(source, target string) bool) {
			for entry := range readAll(ctx, in.Of(project.Dictionary), problems, dictionary) {
				if !yield(entry.Source, entry.Target) {
					return
				}
			}
		},
		Lexicon:  lexicon(c),
		Synonyms: readAll(ctx, in.Of(project.Synonyms), problems, thesaurus),
	}
}

// untranslated yields, for each of the project's documents, the sources that the memory does not hold.
func untranslated(in *project.Inputs) iter.Seq[[]string] {
	var documents [][2]string
	for _, f := range in.Of(project.Memory) {
		if ext := formats.Ext(f.Path()); f.Tier == models.Project && ext != ".tmx" && ext != ".mo" {
			documents = append(documents, f.Paths)
		}
	}
	for _, path := range in.Untranslated {
		documents = append(documents, [2]string{path, ""})
	}
	return func(yield func([]string) bool) {
		for _, paths := range documents {
			d, err := formats.Load(paths, formats.Options{Languages: in.Pair})
			if err != nil {
				continue // reported when the memory was read
			}
			var sources []string
			for _, s := range d.Segments {
				if !s.Learnable() && s.State != models.Locked {
					sources = append(sources, s.Source.Text)
				}
			}
			if len(sources) > 0 && !yield(slices.Compact(sources)) {
				return
			}
		}
	}
}

func concat[T any](seqs ...iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, seq := range seqs {
			for item := range seq {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// lexicon yields the memory's words with their established translations, the usual one first.
func lexicon(c *corpus.Corpus) iter.Seq2[string, string] {
	return func(yield func(source, target string) bool) {
		for stem := range c.Terms.FirstPhrase {
			for _, option := range c.Terms.OptionsOf(stem) {
				if option.Established && !yield(c.Sides[models.Source].Name(stem), c.OptionName(stem, option)) {
					return
				}
			}
		}
	}
}
