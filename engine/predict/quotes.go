package predict

import (
	"cmp"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models"
)

// A quote is a word of an example's target. The scene's quotes lie one example after another, each between edges.
type quote struct {
	word    int32 // or -1, after a run that says nothing about what follows it
	earlier int32 // the word's previous quote, or 0
	// Anchor is the word of our source that it translates or, if it translates nothing, that the next one does.
	// It is -1 where that is a word which our source lacks.
	anchor   int16
	place    uint8 // in a term's translation, where that is the example
	linked   bool
	isCopy   bool    // the example is the source itself
	fit      float32 // how well the anchor's surroundings agree in the two sources
	likeness float32 // of the two sources as a whole
	nearness float32 // of the example's row, if it is in this document
}

func (s *scene) quote(q quote) {
	w := &s.words[q.word]
	q.earlier, w.quote = w.quote, int32(len(s.quotes))
	s.quotes = append(s.quotes, q)
}

// quoteSource makes the source an example too, since names, numbers and codes are copied, often in runs.
func (s *scene) quoteSource() {
	line, j := s.corpus.Read(models.Target, s.source.Text), 0
	if len(s.source.Words) == 0 {
		return
	}
	s.quote(quote{word: edge, anchor: -1, isCopy: true})
	for i, token := range line.Words {
		for j+1 < len(s.source.Words) && s.source.Words[j].End <= token.Start {
			j++
		}
		index := s.wordOf(token, line.Text, false)
		w := s.described(index)
		if w.copyable = true; w.Kind != text.Word {
			w.outline.sources = append(w.outline.sources, [2]gap{gapBefore(line, i), gapBefore(line, i+1)})
		}
		s.quote(quote{word: index, anchor: int16(j), linked: true, isCopy: true})
		if s.pull(index, j, byCopy, 1); s.foreign[j] || isVerbatim(w.Kind) {
			s.pull(index, j, byStranger, 1)
		}
	}
	s.quote(quote{word: edge, anchor: int16(len(s.source.Words)), isCopy: true})
	s.quotes = append(s.quotes, quote{word: -1})
}

// A quoter maps examples onto the scene's source.
type quoter struct {
	*scene
	keys    []corpus.ID // by source word
	weights []float32
	mass    float32
	first   map[corpus.ID]int16 // by key: its first source word
	next    []int16             // by source word: the next with its key, or -1

	totals  []float32 // by source word: the weight of all its uses in the examples
	pending []pull    // to be divided by the totals

	example corpus.Aligned
	theirs  []corpus.ID // the example's keys
	pairs   []pairing   // by source word of the example
	anchors []quote     // by its target word
	matched []float32   // by our source word
}

// A pairing is the word of our source that a word of an example's source stands for.
type pairing struct {
	source int16 // or -1
	fit    float32
}

// keyOf makes all numbers alike, and all codes of a kind: an example holds whichever of them stands in it.
func keyOf(w corpus.Word) corpus.ID {
	if isVerbatim(w.Kind) {
		return ^corpus.ID(w.Kind)
	}
	return w.Stem
}

func (q *quoter) weight(w corpus.Word) float32 {
	if !w.Content {
		return 0.15
	}
	return 0.15 + q.corpus.Rarity(models.Source, w.Stem)
}

func newQuoter(s *scene) *quoter {
	n := len(s.source.Words)
	q := &quoter{
		scene: s, keys: make([]corpus.ID, n), weights: make([]float32, n), first: make(map[corpus.ID]int16, n),
		next: make([]int16, n), totals: make([]float32, n+1), matched: make([]float32, n), pending: make([]pull, 0, 2048),
	}
	for j, w := range slices.Backward(s.source.Words) {
		q.keys[j], q.weights[j], q.next[j] = keyOf(w), q.weight(w), -1
		if later, ok := q.first[q.keys[j]]; ok {
			q.next[j] = later
		}
		q.first[q.keys[j]] = int16(j)
		q.mass += q.weights[j]
	}
	return q
}

// run returns how many of up to three words, from ours j and theirs i on in a direction, are the same. Two edges are.
func (q *quoter) run(j, i, direction int) (n float32) {
	for ; n < 3; n++ {
		j, i = j+direction, i+direction
		oursEnded, theirsEnded := j < 0 || j == len(q.keys), i < 0 || i == len(q.theirs)
		if oursEnded || theirsEnded {
			return n + float32(bit(oursEnded && theirsEnded))
		}
		if q.keys[j] != q.theirs[i] {
			break
		}
	}
	return n
}

// mostRepeats is how many of a word's occurrences in the source are tried, which keeps pairing linear.
const mostRepeats = 32

// pair fills in pairs, and returns the likeness of the two sources, from 0 to 1.
func (q *quoter) pair() float32 {
	source := q.example.Source
	q.theirs, q.pairs = q.theirs[:0], q.pairs[:0]
	for _, w := range source {
		q.theirs = append(q.theirs, keyOf(w))
	}
	clear(q.matched)
	for i, w := range source {
		best, bestScore := pairing{source: -1}, float32(0)
		j, ok := q.first[q.theirs[i]]
		for tried := 0; ok && j >= 0 && tried < mostRepeats; j, tried = q.next[j], tried+1 {
			left, right, sameForm := q.run(int(j), i, -1), q.run(int(j), i, 1), q.source.Words[j].Form == w.Form
			fit := (1 + left) * (1 + right) * (0.5 + 0.5*float32(bit(sameForm)))
			if !w.Content && left+right == 0 {
				fit *= 0.3 // it may be any "the"
			}
			apart := float32(j)/float32(len(q.keys)) - float32(i)/float32(len(source))
			if score := fit * (1 - apart*apart/2); score > bestScore {
				best, bestScore = pairing{j, fit}, score
			}
		}
		if q.pairs = append(q.pairs, best); best.source >= 0 {
			q.matched[best.source] = max(q.matched[best.source], min(1, 0.5+best.fit/8))
		}
	}
	var shared, words float32
	for j, degree := range q.matched {
		shared, words = shared+degree*q.weights[j], words+degree
	}
	return shared / (q.mass + 1e-6) * (0.5 + 0.5*words/float32(len(source)+1))
}

// quote adds an example's target to the scene, and what it says about each source word to the pulls.
func (q *quoter) quote(o origin, nearness float32) {
	line, trust := "", float32(1)
	if o.draft == nil {
		q.example = corpus.Aligned{
			Source: q.corpus.Sides[models.Source].AppendWords(q.example.Source[:0], o.unit),
			Target: q.target().AppendWords(q.example.Target[:0], o.unit), Links: q.corpus.Links.At(int(o.unit)),
		}
		trust = tierTrust[q.corpus.Files[q.corpus.FileOf(o.unit)].Tier]
	} else {
		row := o.draft.Rows[o.unit]
		translation := row.Translation()
		line, q.example = translation.Text, corpus.Aligned{
			Source: append(q.example.Source[:0], row.Source().Words...), Target: append(q.example.Target[:0], translation.Words...), Links: translation.Links,
		}
	}
	if max(len(q.example.Source), len(q.example.Target)) > mostWords {
		return
	}
	likeness := trust * q.pair()
	worth := trust * (0.1 + likeness) * (0.1 + likeness) * (1 + 4*nearness)
	for _, p := range q.pairs {
		if p.source >= 0 {
			q.totals[p.source] += worth * p.fit
		}
	}
	q.anchor()
	q.scene.quote(quote{word: edge, anchor: -1})
	opening, previous := true, int16(-1)
	for t, token := range q.example.Target {
		quoted := q.anchors[t]
		if quoted.isCopy {
			quoted.word, quoted.isCopy = q.copyOf(int(quoted.anchor)), false
		} else {
			quoted.word = q.wordOf(token, line, opening)
		}
		quoted.fit, quoted.likeness, quoted.nearness = trust*quoted.fit, likeness, nearness
		q.scene.quote(quoted)
		w := &q.words[quoted.word]
		opening = opensSentence(opening, w.Kind, w.text)
		w.recent, w.topical = w.recent+nearness, w.topical+likeness*likeness
		q.families[w.family].recent += nearness
		if j := quoted.anchor; j >= 0 {
			weight := worth * quoted.fit
			if quoted.linked {
				q.pending = append(q.pending, pull{w.family, uint16(j), byExamples, weight}, pull{quoted.word, uint16(j), byForm, weight})
			}
			if j != previous {
				q.pending = append(q.pending, pull{quoted.word, uint16(j), byOpening, weight})
			}
			if likeness > 0.25 {
				q.pending = append(q.pending, pull{quoted.word, uint16(j), byNearest, likeness * likeness * likeness * likeness})
			}
		}
		previous = quoted.anchor
	}
	q.scene.quote(quote{word: edge, anchor: int16(len(q.keys)), fit: 1, likeness: likeness, nearness: nearness})
	q.quotes = append(q.quotes, quote{word: -1})
}

// tierTrust lets a lower tier fill gaps without outvoting a higher one.
var tierTrust = [...]float32{models.Project: 1, models.Personal: 0.6, models.Public: 0.35}

// copyOf returns the target word that is spelt as source word j is.
func (q *quoter) copyOf(j int) int32 {
	line := q.corpus.Read(models.Target, q.source.Words[j].Span().In(q.source.Text))
	return q.wordOf(line.Words[0], line.Text, false)
}

// anchor fills in anchors. It sets isCopy on a number or a code that our source has another one for.
func (q *quoter) anchor() {
	target := q.example.Target
	q.anchors = q.anchors[:0]
	for range target {
		q.anchors = append(q.anchors, quote{anchor: -1})
	}
	for _, link := range q.example.Links {
		p, a, w := q.pairs[link.Source], &q.anchors[link.Target], target[link.Target]
		theirs := q.example.Source[link.Source]
		isBound := p.source >= 0 && q.isBound(int(p.source))
		if a.linked = a.linked || !isBound || w.Content; p.source < 0 || p.fit <= a.fit || isBound {
			continue
		}
		a.anchor, a.fit = p.source, p.fit
		a.isCopy = keyOf(theirs) != theirs.Stem && w.Kind == theirs.Kind && theirs.Form != q.source.Words[p.source].Form
	}
	next := quote{anchor: int16(len(q.keys)), fit: 1}
	for t := range slices.Backward(target) {
		if a := &q.anchors[t]; a.linked {
			next = *a
		} else {
			a.anchor, a.fit = next.anchor, next.fit
		}
	}
}

// finish adds up the pulls of the examples, as shares of each source word's uses.
func (q *quoter) finish() {
	const doubt = 0.01 // the weight of a use that is not among the examples
	key := func(p pull) uint64 { return uint64(p.target)<<24 | uint64(p.source)<<8 | uint64(p.reason) }
	slices.SortFunc(q.pending, func(a, b pull) int { return cmp.Compare(key(a), key(b)) })
	for j, w := range q.source.Words {
		q.foreign[j] = w.Content
	}
	for i, p := range q.pending {
		if p.reason != byNearest {
			p.weight /= q.totals[p.source] + doubt + float32(bit(int(p.source) == len(q.keys)))
		}
		if i > 0 && key(p) == key(q.pending[i-1]) {
			q.pulls[len(q.pulls)-1].weight += p.weight
		} else {
			q.pulls = append(q.pulls, p)
		}
		if p.reason == byExamples {
			q.foreign[p.source] = false
		}
	}
}
