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

// A probe holds every signal about one subject. Slices of numbers are by candidate.
type probe struct {
	uses, allUses float32 // sentences, without and with those of its compounds
	burstiness    float32
	length        float32
	isNoun        bool
	lift          []float32 // by ending

	vectors         [views]vector
	cosines         [views][]float32
	mean, deviation [views]float32 // of the cosines
	role            role           // that a translation should have
	nearness        []float32      // in all views and the role together

	isSpelled  bool       // in letters that can be compared
	isBorrowed bool       // in katakana, which marks loanwords
	likeness   []likeness // by candidate, the best of its forms
	forms      []likeness // those that look alike
	lookAlikes float32    // the sum of their likelihood ratios

	similar     vector    // known words that share pieces with it, sorted
	pieces      []float32 // how far those speak for the candidate
	closest     []float32 // the cosine of the most similar one that it translates
	kin         []float32 // how far they speak for its synonyms in the lexicon
	first, last []float32 // it translates the longest known beginning, or end
	within      []float32 // it begins or ends with such a translation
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
		for _, values := range []*[]float32{&p.nearness, &p.kin, &p.pieces, &p.closest, &p.first, &p.last, &p.within} {
			*values = make([]float32, n)
		}
		for v := range views {
			p.cosines[v] = make([]float32, n)
		}
		r.probes = append(r.probes, p)
	}
	for i, s := range subjects {
		p := r.probes[i]
		s.sentences = r.source.ofItsKind(s.text, s.phrase, s.sentences)
		p.length, p.isNoun, p.lift = wordLength(s.text), r.source.isNounLike(s.text), r.Endings.lift(r.source.shapes(s.text))
		r.compareContexts(s, p)
		r.compareSpelling(s, p)
		r.comparePieces(s, p)
		r.compareParts(s, p)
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
	p.allUses = p.uses
	if len(s.phrase) == 1 {
		for _, compound := range r.Parts.Compounds.Get(s.phrase[0]) {
			uses := r.unmirroredUses(compound)
			p.allUses += float32(len(uses))
			r.counter.countUses([]word{compound}, uses)
			// The other part is a neighbour, as it is where the translation has two words.
			halves := r.Parts.Halves.Get(compound)
			at := slices.Index(halves, s.phrase[0])
			for range min(len(uses), mostUses) {
				r.counter.countAround(halves, at, at+1)
			}
		}
	}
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
		// A term with few contexts is near to nothing, so less is expected of hubs too.
		reach := p.mean[v] * n / (vek32.Sum(space.Usual) + 1e-6)
		for t, cosine := range cosines {
			p.nearness[t] += viewWeights[v] * (cosine - reach*(space.Usual[t]+hubPenalty*space.Spread[t])) / p.deviation[v]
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
	if !p.isSpelled {
		return
	}
	p.isBorrowed = strings.ContainsFunc(s.text, func(r rune) bool { return unicode.Is(unicode.Katakana, r) })
	r.Speller.lookAlikes(r.Speller.script(s.edits, r.Speller.Alphabets[0].encode(spelled)), func(l likeness) {
		known := &p.likeness[l.word]
		known.whole, known.opens, known.longer = max(known.whole, l.whole), max(known.opens, l.opens), max(known.longer, l.longer)
		if l.whole > 0 {
			p.lookAlikes += l.ratio()
			p.forms = append(p.forms, l)
		}
	})
}

func (r *prober) comparePieces(s subject, p *probe) {
	const kinOf, kinThrough = 10, 20 // candidates, and source words of each; the rest add noise
	clear(p.pieces)
	clear(p.closest)
	clear(p.kin)
	p.similar = r.Parts.similar(r.source.key(s.text), r.sources)
	slices.SortFunc(p.similar, byWord)
	for _, similar := range p.similar {
		meanings := r.meanings(similar.Word)
		for _, t := range meanings {
			p.pieces[t] += similar.Weight * similar.Weight / sqrt(float32(len(meanings)))
			p.closest[t] = max(p.closest[t], similar.Weight)
		}
	}
	for _, c := range best(p.pieces, kinOf) {
		holders := r.Parts.Meant.Get(c.Word)
		for _, holder := range spread(holders, kinThrough) {
			meanings := r.meanings(holder)
			for _, t := range meanings {
				if t != c.Word {
					p.kin[t] += c.Weight / sqrt(float32(len(holders)*len(meanings)))
				}
			}
		}
	}
}

func (r *prober) compareParts(s subject, p *probe) {
	var first, last []word // the meanings of the longest known beginning and end
	for _, cut := range r.source.splits(s.text) {
		if meanings := r.meanings(cut.first); len(meanings) > 0 {
			first = meanings
		}
		if len(last) == 0 {
			last = r.meanings(cut.last)
		}
	}
	clear(p.within)
	assign := func(values []float32, meanings []word) {
		clear(values)
		for _, t := range meanings {
			values[t] = 1 / sqrt(sqrt(float32(len(meanings))))
			for _, longer := range r.Parts.Within.Get(t) {
				p.within[longer] += values[t] / sqrt(sqrt(float32(len(r.Parts.Within.Get(t)))))
			}
		}
	}
	assign(p.first, first)
	assign(p.last, last)
}

// meanings returns the candidates that translate a source word, unless it is hidden.
func (r *prober) meanings(s word) []word {
	if slices.Contains(r.hidden, s) {
		return nil
	}
	return r.Parts.Meanings.Get(s)
}
