package predict

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/memory"
	"motjuste/engine/parallel"
	"motjuste/engine/softmax"
	"motjuste/models"
)

// A Model is what completion learns from a memory. Its zero value is that of an empty one.
type Model struct {
	Alphabet Alphabet
	Ngrams   Ngrams
	Shapes   Shapes
	Spacing  Spacing
	Order    Order
	Weights  softmax.Model
}

// unlearned returns the model of no units.
var unlearned = sync.OnceValue(func() *Model {
	return &Model{
		Ngrams: newNgrams(nil, nil, 1), Shapes: newShapes(new(corpus.Side), new(Alphabet), nil),
		Spacing: Spacing{make([][gaps]float32, spacingSlots)}, Order: Order{make([]float32, 1<<orderBits)}, Weights: softmax.Model{Linear: prior[:]},
	}
})

var (
	heldOutWords  = 2_500 // content words of the sources whose translations the weights are fitted on
	priorStrength = float32(50)
	hiddenUnits   = 16
	epochs        = 3
	// With fewer examples than this, the hidden layer only learns their noise.
	fewestForHidden = 2000
)

// Learn counts a memory's targets, and fits the weights by typing some of its documents with the help of all the others.
func Learn(ctx context.Context, c *corpus.Corpus, choices *choice.Model, matches *memory.Model, progress models.Progress) (Model, error) {
	const stage = "Learning to complete"
	if len(c.Units) == 0 {
		return Model{}, ctx.Err()
	}
	progress.Report(stage, 0, 3)
	defer progress.Report(stage, 3, 3)
	var passages []*evidence.Set
	for _, passage := range evidence.HoldOut(c, heldOutWords) {
		passages = append(passages, passage())
	}
	m, err := count(ctx, c, passages)
	if err != nil {
		return Model{}, err
	}
	progress.Report(stage, 1, 3)
	parts, err := parallel.Map(ctx, len(passages), 1, func(_, i, _ int) []softmax.Example {
		return lessons(Predictor{&m, matches, &choice.Ranker{Evidence: passages[i], Model: choices}}, rand.New(rand.NewPCG(uint64(i), 1)))
	})
	if err != nil {
		return Model{}, err
	}
	progress.Report(stage, 2, 3)
	examples, options := slices.Concat(parts...), softmax.Options{Prior: prior[:], Strength: priorStrength, Epochs: epochs}
	if len(examples) >= fewestForHidden {
		options.Hidden = hiddenUnits
	}
	m.Weights, err = softmax.Fit(ctx, examples, options)
	return m, err
}

// count makes all of a model but its weights.
func count(ctx context.Context, c *corpus.Corpus, passages []*evidence.Set) (m Model, err error) {
	heldOut, size := make([]bool, len(c.Units)), 0
	for _, p := range passages {
		for _, r := range p.Masked {
			if size += r.Len(); size < len(c.Units)/3 { // a small memory cannot spare more
				for unit := r.First; unit < r.End; unit++ {
					heldOut[unit] = true
				}
			}
		}
	}
	tasks := []func(){
		func() {
			target := &c.Sides[models.Target]
			m.Alphabet = newAlphabet(target)
			words, units := sample(c, &m.Alphabet)
			m.Ngrams, m.Shapes = newNgrams(words, units, int(m.Alphabet.edge())+1), newShapes(target, &m.Alphabet, words)
		},
		func() { m.Order, m.Spacing = learnOrder(ctx, c, heldOut), newSpacing(c) },
	}
	err = parallel.Chunks(ctx, len(tasks), 1, func(_, i, _ int) { tasks[i]() })
	return m, err
}

// lessons types a held-out passage. Each word is an example before anything of it is typed,
// and one that is not plain by then is another after its first letters.
func lessons(p Predictor, random *rand.Rand) []softmax.Example {
	var examples []softmax.Example
	for row, r := range retype(&p) {
		const longest = 150 // tokens; one long unit must not use up the time
		line := r.Translation().Line
		if n := len(r.Source().Words); n == 0 || max(n, len(line.Words)) > longest {
			continue
		}
		s := newScene(&p, row)
		st := s.start(corpus.Line{})
		// teach adds an example, and reports whether the prior weights put the right word first.
		teach := func(f fragment, right string) bool {
			guesses := s.step(st, f)
			e := softmax.Example{Features: slices.Clone(s.features)}
			for i, g := range guesses {
				if g.word != otherWord && g.text == right || g.word == otherWord && e.Right == nil {
					e.Right = append(e.Right, i)
				}
			}
			examples = append(examples, e)
			return e.Right[0] == 0
		}
		for i, token := range line.Words {
			right, before := token.Span().In(line.Text), gapBefore(line, i)
			f := fragment{gap: gaps}
			if before == space && random.IntN(2) == 0 {
				f.gap = before
			}
			if letters := []rune(right); !teach(f, right) && len(letters) > 1 {
				typed := min(len(letters), 1+random.IntN(2)*random.IntN(5))
				teach(fragment{before, string(letters[:typed])}, right)
			}
			st = s.advance(st, move{s.wordOf(token, line.Text, st.opening), before})
		}
		teach(fragment{gap: gaps}, "")
	}
	return examples
}
