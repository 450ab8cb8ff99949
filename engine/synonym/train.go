package synonym

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"motjuste/engine/parallel"
	"motjuste/engine/softmax"
)

const (
	wrongSynonyms = 0.2  // the chance that a set of real ones takes in an unrelated word, as thesauri do
	unseenEvery   = 11   // words; one is practised as if it had one use or none, like most terms that a translator asks about
	fewExamples   = 150  // below this, a ranker stays close to its prior
	ampleUses     = 8    // a word with this many is as likely to be practised on as any
	otherThanNoun = 0.02 // the weight of a verb or adjective: unknown terms are nouns, whose entries are also cleaner
)

// An exercise is a set of known words that were guessed with their entries hidden.
type exercise struct {
	words []word
	*hearing
	forms [2][]softmax.Example // by [probe.kind]
}

// practiceSets returns about n known words in sets that stand in for synonyms: the words of a set
// share a translation with its first. Common nouns with few senses are preferred, as being most like terms.
func (g *Guesser) practiceSets(n int, random *rand.Rand, eligible func(word) bool) [][]word {
	var words []word
	urgency := make([]float64, g.source.Content)
	for s := range g.source.Content {
		if uses := len(g.unmirroredUses(s)); uses > 0 && eligible(s) {
			words, urgency[s] = append(words, s), float64(min(uses, ampleUses))/random.ExpFloat64()
			if !g.source.isNounLike(g.Lexicon.head(g.practiceSense(s))) {
				urgency[s] *= otherThanNoun
			}
			urgency[s] /= float64(max(1, len(g.Parts.Meanings.Get(s))))
		}
	}
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(urgency[b], urgency[a]) })

	var sets [][]word
	for _, s := range words {
		if urgency[s] == 0 || n <= 0 {
			continue
		}
		set := []word{s}
		urgency[s] = 0
		for size := 2 + random.IntN(2); len(set) < size; {
			partner := noWord
			for _, t := range g.Parts.Meanings.Get(s) {
				for _, other := range g.Parts.Meant.Get(t) {
					if other < g.source.Content && urgency[other] > 0 && (partner == noWord || urgency[other] > urgency[partner]) {
						partner = other
					}
				}
			}
			if partner == noWord {
				break
			}
			set, urgency[partner] = append(set, partner), 0
		}
		sets, n = append(sets, set), n-len(set)
	}
	return sets
}

// unmirroredUses returns the sentences of a source word whose translation is not in the target text.
func (g *Guesser) unmirroredUses(s word) []uint32 {
	uses := g.source.Uses.Get(s)
	n, _ := slices.BinarySearch(uses, g.source.Mirrored)
	return uses[:n]
}

// train fits the rankers: for a term alone, for the form of a translation,
// and for joining the first one's verdicts on a term and its synonyms.
func (g *Guesser) train(ctx context.Context, words int, edits *[spellingFolds]editCounts) error {
	exercises, err := g.exercises(ctx, words, edits)
	if err != nil {
		return err
	}
	var terms, sets []softmax.Example
	var forms [2][]softmax.Example
	for _, e := range exercises {
		for i, s := range e.words {
			terms = append(terms, softmax.Example{Features: slices.Clone(e.rows[i]), Right: g.rightRows(s, e.candidates)})
		}
		for kind := range forms {
			forms[kind] = append(forms[kind], e.forms[kind]...)
		}
	}
	g.Practiced = uint32(len(terms))
	if g.TermRanker, err = fit(ctx, terms, termPrior[:], 16); err != nil {
		return err
	}
	for kind := range forms {
		if g.FormRankers[kind], err = fit(ctx, forms[kind], formPrior[:], 8); err != nil {
			return err
		}
	}
	for _, e := range exercises {
		if len(e.words) > 1 {
			chances := g.chancesAlone(e.hearing)
			for i, s := range e.words {
				sets = append(sets, softmax.Example{Features: g.describeSet(e.hearing, chances, i), Right: g.rightRows(s, e.candidates)})
			}
		}
	}
	g.SetRanker, err = fit(ctx, sets, setPrior[:], 8)
	return err
}

func fit(ctx context.Context, examples []softmax.Example, prior []float32, hidden int) (softmax.Model, error) {
	o := softmax.Options{Prior: prior, Strength: 10, Hidden: hidden, Epochs: 10} // more passes learn the dictionary's accidents
	if len(examples) < fewExamples {
		o.Strength, o.Hidden = fewExamples, 0
	}
	return softmax.Fit(ctx, examples, o)
}

func (g *Guesser) exercises(ctx context.Context, words int, edits *[spellingFolds]editCounts) ([]exercise, error) {
	if g.target.Common == 0 {
		return nil, nil
	}
	random := rand.New(rand.NewPCG(1, 1))
	var sets [][]word
	for _, set := range g.practiceSets(words, random, func(s word) bool { return len(g.Lexicon.Senses.Get(s)) > 0 }) {
		if last := len(sets) - 1; last >= 0 && len(sets[last]) > 1 && len(set) == 1 && random.Float32() < wrongSynonyms {
			sets[last] = append(sets[last], set[0])
		} else {
			sets = append(sets, set)
		}
	}
	exercises, probers := make([]exercise, len(sets)), perWorker(g.newProber)
	err := parallel.Chunks(ctx, len(sets), 8, func(worker, from, to int) {
		for i := from; i < to; i++ {
			exercises[i] = probers[worker].practice(sets[i], edits)
		}
	})
	return exercises, err
}

func (r *prober) practice(words []word, edits *[spellingFolds]editCounts) exercise {
	var subjects []subject
	for _, s := range words {
		sentences := r.unmirroredUses(s)
		if s%unseenEvery == 1 {
			sentences = sentences[:s/unseenEvery%2]
		}
		subjects = append(subjects, subject{
			text: r.Lexicon.head(r.practiceSense(s)), phrase: []word{s},
			sentences: sentences, edits: &edits[s%spellingFolds],
		})
	}
	probes := r.examine(subjects, words)
	e := exercise{words: words, hearing: r.hear(probes)}
	for i, p := range probes {
		e.forms[p.kind()] = append(e.forms[p.kind()], r.formExamples(words[i], r.practiceSense(words[i]).Head, p)...)
	}
	return e
}

// rightRows returns the rows of a word's translations, or else the last row, which stands for none.
func (g *Guesser) rightRows(s word, candidates []word) []int {
	var rows []int
	head := g.practiceSense(s).Head
	for _, sense := range g.Lexicon.Senses.Get(s) {
		if row := slices.Index(candidates, sense.Word); row >= 0 && sense.Head == head && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return []int{len(candidates)}
	}
	return rows
}

// practiceSense returns a sense of a word's headword that is closest to its usual form in the text.
func (g *Guesser) practiceSense(s word) sense {
	senses := g.Lexicon.Senses.Get(s)
	for _, f := range g.source.Forms.Get(s) {
		spelling := g.source.Spellings.At(int(f.Spelling))
		if i := slices.IndexFunc(senses, func(s sense) bool { return g.Lexicon.head(s) == spelling }); i >= 0 {
			return senses[i]
		}
	}
	return senses[0]
}
