package synonym

import (
	"slices"
	"sync"

	"motjuste/models"
	"motjuste/models/flat"
)

// WorthShowing is the least probability at which an editor should show a guess.
// Below it, reading the guess costs a translator more than it saves.
const WorthShowing = 0.25

const defaultLimit = 10

// A Guesser answers queries from a model. It is safe for concurrent use, and a nil one knows nothing.
// Strings in its answers may point into the model.
type Guesser struct {
	*Model
	source, target side
	probers        sync.Pool

	// The paper's matrices are built on first use, since editors never ask for them.
	paperSources, paperTargets func() *flat.Lists[cell]
}

// Open returns the guesser of a model, at once.
func Open(m *Model) *Guesser {
	g := &Guesser{
		Model:  m,
		source: openSide(&m.Corpora[models.Source], m.Languages.At(int(models.Source))),
		target: openSide(&m.Corpora[models.Target], m.Languages.At(int(models.Target))),
	}
	g.probers.New = func() any { return g.newProber() }
	g.paperSources = sync.OnceValue(func() *flat.Lists[cell] { return g.source.logOddsMatrix(vector.length) })
	g.paperTargets = sync.OnceValue(g.mapTargets)
	return g
}

// A Query asks for the translations of a source term.
type Query struct {
	Term string
	// Synonyms, unless nil, replace those of the thesauri and the memory. If empty, none at all are used.
	Synonyms []string
	// Extra are synonyms that the model has not learned: the user's own and the glossary's.
	Extra    []string
	Sentence string   // that the term stands in
	Before   []string // the sentences before that one, in order
	Method   Method
	Limit    int // of candidates; 0 for the default
}

// Lookup returns a term's dictionary senses if it has any, and otherwise guesses and the
// translations of its synonyms, best first. What their probabilities lack of 1 is the chance
// that none is right. With one of the paper's methods the term's own senses are ignored.
func (g *Guesser) Lookup(q Query) []models.Candidate {
	if g == nil || len(q.Term) > longestTerm {
		return nil
	}
	if q.Method == Ranker {
		if senses := g.Senses(q); len(senses) > 0 {
			return senses
		}
		return g.guess(q, g.relatives(q))
	}
	return g.followPaper(q, g.relatives(q))
}

// followPaper looks a term up as Andrade et al. do. Their cosines are no probabilities,
// so each candidate gets its share of the sum of all.
func (g *Guesser) followPaper(q Query, synonyms []relative) []models.Candidate {
	if q.Method == Plain || q.Method == TopK {
		synonyms = nil
	}
	if lent, chance := g.lend(q, synonyms); len(lent) > 0 {
		return ranked(g.blend(nil, lent, chance), q.limit())
	}
	cosines := g.cosines(q.Method, slices.Concat([]string{q.Term}, texts(synonyms)))
	var total float64
	for _, cosine := range cosines {
		total += float64(max(0, cosine))
	}
	var candidates []models.Candidate
	for _, c := range best(cosines, q.limit()) {
		candidates = append(candidates, models.Candidate{
			Text: g.target.spelling(c.Word), Probability: float64(c.Weight) / total,
			Origin: models.FromGuess, Synonyms: texts(synonyms),
		})
	}
	return candidates
}

func (q Query) limit() int {
	if q.Limit <= 0 {
		return defaultLimit
	}
	return min(q.Limit, mostCandidates)
}
