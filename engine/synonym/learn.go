package synonym

import (
	"context"
	"iter"

	"motjuste/engine/text"
	"motjuste/models"
)

// Input is what there is to learn from. Arrays are by side, and any source may be nil.
// Each sequence is read once.
type Input struct {
	Languages  [2]string
	Corpora    [2]iter.Seq[[]string] // documents, each a list of paragraphs
	Memory     Memory
	Dictionary iter.Seq2[string, string] // a source term and one translation
	Lexicon    iter.Seq2[string, string] // the same, as found in the memory, a term's usual translation first
	Synonyms   iter.Seq[[]string]        // sets of source terms
}

// A Memory is translated text, of which a sample counts as corpora.
type Memory struct {
	Units int
	Text  func(side models.Side, unit int) string
}

// Learn builds a model. Time and memory are proportional to the corpora and dictionaries,
// and stop growing with the memory's size.
func Learn(ctx context.Context, in Input, progress models.Progress) (*Model, error) {
	m := new(Model)
	for s, code := range in.Languages {
		m.Languages.Append(code)
		progress.Report("Reading reference texts", s, len(in.Languages))
		if err := m.readCorpus(ctx, in, models.Side(s)); err != nil {
			return nil, err
		}
	}
	g, e := Open(m), thorough
	if in.Memory.Units > smallMemory && m.Corpora[models.Target].Reference == 0 {
		e = brief
	}
	steps := []func(context.Context) error{
		func(ctx context.Context) error { return g.readLexicon(ctx, in.Dictionary, in.Lexicon) },
		func(ctx context.Context) error { return g.readThesaurus(ctx, in.Synonyms) },
		g.learnTable,
		func(ctx context.Context) error { return g.learnRankers(ctx, e) },
	}
	for i, step := range steps {
		progress.Report("Learning to guess", i, len(steps))
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return m, ctx.Err()
}

// An effort says how many words are guessed while learning, which is most of its cost.
type effort struct {
	practiced  int // known words; more than 1,600 add under a point
	selfTaught int // unknown words, the commonest
}

var (
	thorough = effort{practiced: 1600, selfTaught: 600}
	// brief is for a large memory without reference texts. It knows its common words, and others wait for it.
	brief = effort{practiced: 700}
)

func (g *Guesser) learnRankers(ctx context.Context, e effort) error {
	g.learnParts()
	g.learnEndings()
	g.learnTraits()
	g.learnRoles()
	edits := g.Speller.folds(g.learnSpeller(ctx))
	if err := g.extendTable(ctx, e.selfTaught); err != nil {
		return err
	}
	if err := g.learnSpaces(ctx); err != nil {
		return err
	}
	g.learnTrust()
	return g.train(ctx, e.practiced, &edits)
}

func (m *Model) readCorpus(ctx context.Context, in Input, s models.Side) error {
	c := &m.Corpora[s]
	r := reader{side: side{c, text.For(in.Languages[s])}, keepTexts: s == models.Target, seen: map[uint64]bool{}}
	reference := in.Corpora[s]
	if r.side.language.ByCharacter() {
		reference = r.learnGroups(reference, in.Memory.sample(s))
	}
	if err := r.read(ctx, reference); err != nil {
		return err
	}
	c.Reference = uint32(r.sentences.Len())
	c.Mirrored = c.Reference
	if err := r.read(ctx, in.Memory.sample(s)); err != nil {
		return err
	}
	if in.Memory.Units > smallMemory {
		c.Mirrored = uint32(r.sentences.Len())
	}
	r.finish()
	return nil
}

const (
	smallMemory  = 2000      // units; too few to give up any
	blockUnits   = 20        // count as a document
	sampleBlocks = 500       // for each side: enough to train on, and about a second's work
	sampleBytes  = 1_500_000 // for each side, where units are long
)

// sample returns blocks from all over the memory. The two sides get different ones, unless the
// memory is small: an unknown term's sentences have no translation, so neither may those of the
// words that the ranker practises on.
func (m Memory) sample(s models.Side) iter.Seq[[]string] {
	var starts []int
	for start := 0; start < m.Units; start += blockUnits {
		if m.Units <= smallMemory || start/blockUnits%2 == int(s) {
			starts = append(starts, start)
		}
	}
	starts = spread(starts, sampleBlocks)
	return func(yield func([]string) bool) {
		allowance := 0
		for _, start := range starts {
			if allowance += sampleBytes / len(starts); allowance <= 0 {
				continue
			}
			var block []string
			for unit := start; unit < min(m.Units, start+blockUnits); unit++ {
				block = append(block, m.Text(s, unit))
				allowance -= len(block[len(block)-1])
			}
			if !yield(block) {
				return
			}
		}
	}
}
