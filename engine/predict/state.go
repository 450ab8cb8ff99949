package predict

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/corpus"
	"motjuste/engine/text"
	"motjuste/models"
)

// A state is the scene after some target words. States form a trie, which is the cache of a segment.
type state struct {
	route
	previous *state
	last     int32 // the word that led here
	capital  bool  // one is due
	opening  bool  // a sentence starts here
	back     flank // of the last word
	grams    [longestGram - 1]gram
	unclosed string // the brackets and quotation marks that are open, innermost last

	attention []float32 // by source word; see [scene.attention]
	next      map[move]*state
	guesses   map[fragment][]guess
}

// A move is a word with the gap before it.
type move struct {
	word int32
	gap  gap
}

// start returns the state before the first word. What the target already holds
// after the cursor covers the source words that it clearly translates.
func (s *scene) start(after corpus.Line) *state {
	st := &state{route: newRoute(&s.corpus.Sides[models.Source], s.source.Words), last: edge, opening: true, capital: true}
	for _, w := range s.source.Words {
		if w.Kind == text.Word {
			first, _ := utf8.DecodeRuneInString(s.source.Text[w.Start:])
			st.capital = !unicode.IsLower(first)
			break
		}
	}
	for i := range st.grams {
		st.grams[i] = noGram
	}
	st.grams[0] = s.Ngrams.unigram(s.Alphabet.edge())
	for _, token := range after.Words {
		if !isSubstantial(token) {
			continue
		}
		for j, affinity := range slices.Backward(s.affinities(s.wordOf(token, after.Text, false))) {
			if affinity > 0.1 && st.covered[j] == 0 {
				st.covered[j] = 1
				break
			}
		}
	}
	return st
}

// attention returns the probability of each source word to be the next that is translated.
func (s *scene) attention(st *state) []float32 {
	if st.attention == nil {
		st.attention = s.Order.attend(make([]float32, 0, len(st.tags)), &st.route, nil)
	}
	return st.attention
}

// affinities returns, by source word, about the probability that it is translated by a word.
func (s *scene) affinities(index int32) []float32 {
	s.affinity = zeroed(s.affinity, len(s.source.Words)+1)
	family := s.words[index].family
	for i := range s.pulls {
		switch p := &s.pulls[i]; {
		case p.target == family && p.reason < byForm && p.reason != byBackward,
			p.target == index && (p.reason == byCopy || p.reason == byCognate):
			s.affinity[p.source] = max(s.affinity[p.source], p.weight)
		}
	}
	return s.affinity
}

// turn returns how often a word has been typed, if that bears on its spacing.
func (s *scene) turn(st *state, index int32) (n int) {
	for ; st != nil && s.words[index].Kind != text.Word; st = st.previous {
		n += int(bit(st.last == index))
	}
	return n
}

// advance returns the state after one more word.
func (s *scene) advance(st *state, m move) *state {
	if next, ok := st.next[m]; ok {
		return next
	}
	w := s.described(m.word)
	next := &state{
		route: st.route, previous: st, last: m.word, unclosed: st.unclosed,
		opening: opensSentence(st.opening, w.Kind, w.text), capital: opensSentence(st.capital, w.Kind, w.text),
		back: w.outline.flank(1, s.turn(st, m.word), m.gap),
	}
	next.grams[0] = s.Ngrams.unigram(w.rank)
	for i := 1; i < len(next.grams); i++ {
		next.grams[i] = s.Ngrams.extend(i-1, st.grams[i-1], w.rank)
	}
	switch r, _ := utf8.DecodeRuneInString(w.text); {
	case w.Kind != text.Punctuation:
	case st.closes(r):
		_, size := utf8.DecodeLastRuneInString(st.unclosed)
		next.unclosed = st.unclosed[:len(st.unclosed)-size]
	case r == '"' || r == '*' || unicode.In(r, unicode.Ps, unicode.Pi):
		next.unclosed += string(r)
	}
	next.word, next.linked, next.covered = tag(s.target(), w.Word), false, slices.Clone(st.covered)
	s.link(next, s.attention(st), w)
	if st.next == nil {
		st.next = map[move]*state{}
	}
	st.next[m] = next
	return next
}

// closes reports whether a mark closes the innermost one that is open.
func (st *state) closes(mark rune) bool {
	open, size := utf8.DecodeLastRuneInString(st.unclosed)
	switch {
	case size == 0:
		return false
	case open == '"' || open == '*':
		return mark == open
	case open == '„' || open == '‚' || unicode.Is(unicode.Pi, open):
		return mark != open && (mark == '"' || unicode.In(mark, unicode.Pi, unicode.Pf))
	}
	return unicode.Is(unicode.Pe, mark)
}

const (
	linkFloor = 0.02 // is added to the attention, so that a clear translation is linked wherever its source is
	// The least score of a link. A function word often translates nothing.
	leastLink, leastFunctionLink = 0.002, 0.01
	linkStranger                 = 0.01 // the affinity of any two content words
)

// link covers the source word that the state's last word most probably translates, if there is one.
func (s *scene) link(st *state, attention []float32, w *word) {
	best, bestScore := -1, float32(leastFunctionLink)
	if isSubstantial(w.Word) {
		bestScore = leastLink
	}
	affinities := s.affinities(st.last)
	for j, affinity := range affinities {
		if w.Content && s.source.Words[min(j, len(s.source.Words)-1)].Content && st.isDue(j) {
			// A word that nothing foresaw still translates something.
			affinity += linkStranger * float32(1+5*bit(s.foreign[j]))
		}
		if score := affinity * (attention[j] + linkFloor/float32(1+3*st.covered[j])); score > bestScore {
			best, bestScore = j, score
		}
	}
	if best < 0 {
		return
	}
	// A compound, or a term of several words, covers its neighbours too.
	joins := func(j int) bool { return w.Content && j >= 0 && st.isDue(j) && affinities[j] > 0.25 }
	for j := best - 1; joins(j); j-- {
		st.cover(j)
	}
	for st.cover(best); joins(st.at + 1); {
		st.cover(st.at + 1)
	}
}

// zeroed returns n zeros, in the array of s if it is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
