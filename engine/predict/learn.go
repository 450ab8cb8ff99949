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

const (
	passageUnits = 60 // few enough for the sample to hold many documents
	// The weights are fitted on passages with so many content words. Three times as many save no more keys.
	heldOutWords  = 2500
	priorStrength = 300 // in examples
	hiddenUnits   = 16
	epochs        = 3
	// With fewer examples than this, the hidden layer only learns their noise.
	fewestForHidden = 4500
)

// Learn counts a memory's targets, and fits the weights by typing some of its documents with the help of all the others.
func Learn(ctx context.Context, c *corpus.Corpus, choices *choice.Model, matches *memory.Model, progress models.Progress) (Model, error) {
	const stage = "Learning to complete"
	if len(c.Units) == 0 {
		return Model{}, ctx.Err()
	}
	progress.Report(stage, 0, 3)
	defer progress.Report(stage, 3, 3)
	passages, heldOut := holdOut(c)
	m, err := count(ctx, c, heldOut)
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

// holdOut returns the passages to fit on, and which units they mask: a third of the memory at most.
func holdOut(c *corpus.Corpus) (passages []*evidence.Set, heldOut []bool) {
	heldOut = make([]bool, len(c.Units))
	room := len(c.Units) / 3
	for _, passage := range evidence.HoldOut(c, heldOutWords, passageUnits) {
		set := passage()
		masked := heldOut[set.Masked[0].First:set.Masked[0].End]
		if !masked[0] {
			if len(masked) > room {
				continue
			}
			room -= len(masked)
			for unit := range masked {
				masked[unit] = true
			}
		}
		passages = append(passages, set)
	}
	return passages, heldOut
}

// count makes all of a model but its weights. The parts from which no unit can be subtracted
// leave out the held-out ones, or the weights would learn to trust them too much.
func count(ctx context.Context, c *corpus.Corpus, heldOut []bool) (m Model, err error) {
	tasks := []func(){
		func() {
			target := &c.Sides[models.Target]
			m.Alphabet = newAlphabet(target)
			words, units := sample(c, &m.Alphabet)
			m.Ngrams = newNgrams(words, units, int(m.Alphabet.edge())+1)
			rest := words[:0]
			for i, w := range words {
				if !heldOut[units[i]] {
					rest = append(rest, w)
				}
			}
			m.Shapes = newShapes(target, &m.Alphabet, rest)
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
