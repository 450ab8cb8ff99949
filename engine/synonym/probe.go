package synonym

import (
	"slices"
	"strings"
	"unicode"

	"github.com/viterin/vek/vek32"
)

// A subject is a source term to be guessed: the one asked for, or a synonym.
type subject struct {
	text      string
	phrase    []word
	sentences []uint32 // of the source corpus
	edits     *editCounts
	atHand    *use // one that the corpus lacks
}

// A use is a term as the words [from, to) of a sentence, in a passage of distinct content words.
type use struct {
	sentence, passage []word
	from, to          int
}

// A probe holds every signal about one subject. Slices are by candidate.
type probe struct {
	uses, burstiness float32
	isSpelled        bool
	borrowed         float32
	vectors          [views]vector
	cosines          [views][]float32
	mean, deviation  [views]float32 // of the cosines
	nearness         []float32      // in all views together
	collocation      []float32
	likeness         []likeness
	lookAlikes       float32 // the sum of their likelihood ratios
	forms            []likeness
	role             role
	similar          vector
	isNoun           bool
	lift             []float32 // by ending

	pieces, closest, likely, first, last, within []float32
}

// unlike is the log-likelihood ratio of words that look nothing alike.
const unlike = -5

// A prober makes probes, reusing its memory. It is for one goroutine.
type prober struct {
	*Guesser
	counter          *counter
	targets, sources *tally
	probes           []*probe

	hidden []word // source words whose entries must not be used
}

func (g *Guesser) newProber() *prober {
	return &prober{
		Guesser: g, counter: newCounter(g.source.corpus),
		targets: newTally(int(g.target.Content)), sources: newTally(g.source.Words.Len()),
	}
}

// examine returns a probe for each subject. They are valid until the next call.
func (r *prober) examine(subjects []subject, hidden []word) []*probe {
	r.hidden = hidden
	for n := r.target.Common; len(r.probes) < len(subjects); {
		p := &probe{likeness: make([]likeness, n)}
		for _, values := range []*[]float32{&p.nearness, &p.collocation, &p.pieces, &p.closest, &p.likely, &p.first, &p.last, &p.within} {
			*values = make([]float32, n)
		}
		for v := range views {
			p.cosines[v] = make([]float32, n)
		}
		r.probes = append(r.probes, p)
	}
	for i, s := range subjects {
		r.compareContexts(s, r.probes[i])
		r.compareSpelling(s, r.probes[i])
		r.compareParts(s, r.probes[i])
		r.probes[i].isNoun = r.source.isNounLike(s.text)
		r.probes[i].lift = r.Endings.lift(r.source.shapes(s.text))
	}
	return r.probes[:len(subjects)]
}

// Nearness sums the evidence of usage, roughly as the ranker weighs it, to choose whom the ranker sees.
const (
	roleWeight = 4
	hubPenalty = 0.5 // in deviations of a candidate's cosines
)

var viewWeights = [views]float32{inPassage: 0.6, inSentence: 0.5, inWindow: 1, toLeft: 0.15, toRight: 0.15}

func (r *prober) compareContexts(s subject, p *probe) {
	p.uses, p.burstiness = float32(len(s.sentences)), r.source.burstiness(s.sentences)
	r.counter.role = role{}
	r.counter.countUses(s.phrase, s.sentences)
	if u := s.atHand; u != nil {
		p.uses++
		r.counter.countAround(u.sentence, u.from, u.to)
		r.counter.countPassage(u.passage)
	}
	p.role = r.Roles.translate(r.counter.role)
	for t := range r.target.Common {
		p.nearness[t] = roleWeight * vek32.Dot(p.role[:], r.Roles.Forms[r.target.Forms.Start(int(t))][:])
	}
	for v := range views {
		space, cosines := &r.Spaces[v], p.cosines[v]
		counts := r.counter.take(v, slices.Concat(s.phrase, r.hidden))
		p.vectors[v] = associate(r.translate(counts, r.targets), space.Rarity[0])
		multiply(cosines, &space.Columns, p.vectors[v])
		n := float32(len(cosines))
		p.mean[v] = vek32.Sum(cosines) / n
		p.deviation[v] = sqrt(max(0, vek32.Dot(cosines, cosines)/n-p.mean[v]*p.mean[v])) + 0.005
		for t, cosine := range cosines {
			p.nearness[t] += viewWeights[v] * (cosine - space.Usual[t] - hubPenalty*space.Spread[t]) / p.deviation[v]
		}
	}
	clear(p.collocation)
	for _, c := range p.vectors[inWindow] {
		if c.Word < r.target.Common {
			p.collocation[c.Word] = c.Weight
		}
	}
}

// burstiness returns the log of a word's sentences per passage: high for a word that texts are about.
func (c *corpus) burstiness(sentences []uint32) float32 {
	passages := 0
	for i, s := range sentences {
		if i == 0 || c.PassageOf[s] != c.PassageOf[sentences[i-1]] {
			passages++
		}
	}
	return ln(float32(len(sentences)+1) / float32(passages+1))
}

func (r *prober) compareSpelling(s subject, p *probe) {
	for t := range p.likeness {
		p.likeness[t] = likeness{whole: unlike, opens: unlike, longer: unlike}
	}
	spelled := letters(r.source.language, s.text)
	p.isSpelled, p.lookAlikes, p.forms = len(spelled) > 0, exp(5), p.forms[:0]
	p.borrowed = 0
	if !p.isSpelled {
		return
	}
	if strings.ContainsFunc(s.text, func(r rune) bool { return unicode.Is(unicode.Katakana, r) }) {
		p.borrowed = 1
	}
	r.Speller.lookAlikes(r.Speller.script(s.edits, r.Speller.Alphabets[0].encode(spelled)), func(l likeness) {
		known := &p.likeness[l.word]
		known.whole, known.opens, known.longer = max(known.whole, l.whole), max(known.opens, l.opens), max(known.longer, l.longer)
		if l.whole > 0 {
			p.lookAlikes += exp(min(l.whole, 60))
			p.forms = append(p.forms, l)
		}
	})
}

func (r *prober) compareParts(s subject, p *probe) {
	for _, values := range [][]float32{p.pieces, p.first, p.last, p.within} {
		clear(values)
	}
	p.similar = r.Parts.similar(r.source.key(s.text), r.sources)
	slices.SortFunc(p.similar, byWord)
	clear(p.closest)
	clear(p.likely)
	for _, similar := range p.similar {
		meanings := r.meanings(similar.Word)
		for _, t := range meanings {
			p.pieces[t] += similar.Weight * similar.Weight / sqrt(float32(len(meanings)))
			p.closest[t] = max(p.closest[t], similar.Weight)
		}
		if len(meanings) > 0 {
			for _, l := range r.Table.Get(similar.Word) {
				if l.Word < r.target.Common {
					p.likely[l.Word] += similar.Weight * similar.Weight * l.Forward
				}
			}
		}
	}
	var first, last []word // the meanings of the longest known beginning and end
	for _, cut := range r.source.splits(s.text) {
		if meanings := r.meanings(cut.first); len(meanings) > 0 {
			first = meanings
		}
		if len(last) == 0 {
			last = r.meanings(cut.last)
		}
	}
	spread := func(values []float32, meanings []word) {
		for _, t := range meanings {
			values[t] = 1 / sqrt(sqrt(float32(len(meanings))))
			for _, longer := range r.Parts.Within.Get(t) {
				p.within[longer] += values[t] / sqrt(sqrt(float32(len(r.Parts.Within.Get(t)))))
			}
		}
	}
	spread(p.first, first)
	spread(p.last, last)
}

func (r *prober) meanings(s word) []word {
	if slices.Contains(r.hidden, s) {
		return nil
	}
	return r.Parts.Meanings.Get(s)
}

// How many candidates each signal nominates. Twice as many gain nothing.
const byUsage, bySpelling, byParts = 25, 10, 20

// shortlist returns the candidates for which some signal of some probe speaks.
func (r *prober) shortlist(probes []*probe) []word {
	nominate := func(n int, scores []float32) {
		for _, c := range best(scores, n) {
			r.targets.add(c.Word, 1)
		}
	}
	n := r.target.Common
	usage, spelling, parts := make([]float32, n), make([]float32, n), make([]float32, n)
	for _, p := range probes {
		expected := r.expectedUses(p)
		for t, traits := range r.Traits {
			const positive = 100 // since best takes only such scores
			usage[t] = positive + p.nearness[t] - 0.8*abs(traits.Uses-expected) + 0.5*traits.Uses
			spelling[t], parts[t] = 0, 0
			if l := &p.likeness[t]; l.opens > unlike {
				spelling[t] = max(l.whole+2, l.opens-3, l.longer)
			}
			if shared := p.pieces[t] + p.first[t] + p.last[t] + p.within[t]; shared > 0 {
				parts[t] = usage[t] + 10*sqrt(shared)
			}
		}
		if p.uses > 0 {
			nominate(byUsage, usage)
		}
		nominate(bySpelling, spelling)
		nominate(byParts, parts)
	}
	var words []word
	for _, c := range r.targets.take() {
		words = append(words, c.Word)
	}
	return words
}

// expectedUses returns the log of the number of sentences that a translation as common as the subject has.
func (g *Guesser) expectedUses(p *probe) float32 {
	return ln(1 + p.uses*float32(len(g.target.Uses.Items)+1)/float32(len(g.source.Uses.Items)+1))
}
