package predict

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/viterin/vek/vek32"

	"motjuste/engine/text"
)

// A fragment is what has been typed of the next word.
type fragment struct {
	gap  gap // gaps while nothing is typed
	text string
}

// A guess is a word that may come next. Word -1 stands for all that are not listed.
type guess struct {
	word   int32
	text   string // as it is spelt here
	gaps   [gaps]float32
	chance float32
}

const otherWord = -1

// scratch is the space in which a scene takes its steps.
type scratch struct {
	affinity    []float32
	ahead       []float32 // by source word; see [tally]
	wordTallies []tally   // by word
	kinTallies  []tally   // by family
	votes       []votes   // by word
	allVotes    votes
	listed      []bool // by word
	candidates  []int32
	rows        []float32
	features    []float32
	upcoming    podium // the content words that are most called for
}

// A tally sums the pulls at a word or a family in one state.
type tally struct {
	attended   [reasons - byForm]float32 // by reason, from byLexicon or from byForm on: the pulls by the attention on their source
	due, spent float32                   // the pulls from source words that are not covered, and that are
	ahead      float32                   // the pulls by the attention on their source, and on the function words just before that
	typed      float32
}

// votes are how the examples go on after the words just typed.
type votes struct {
	near       float32 // by the likeness of the example
	attended   float32 // by the attention on the source word that they go on with
	continuing float32 // where the last word translates the same source word as ours
	document   float32
	longest    float32 // the most words of context that one example shares
	copied     float32 // the same for the source
	inTerm     float32 // the probability of a begun term that it goes on with, where that comes from outside the memory
	repeated   float32 // the same for the target so far
}

const (
	pulledWords = 24 // that are described, besides those of the n-grams and the examples
	gramWords   = 6  // for each length of n-gram
	finalists   = 20 // that the hidden layer sees
)

// guesses returns the words that may follow a state, the likeliest first, with all others last.
func (s *scene) guesses(st *state, f fragment) []guess {
	if guesses, ok := st.guesses[f]; ok {
		return guesses
	}
	guesses := s.step(st, f)
	for i, chance := range s.Weights.Probabilities(s.rows[:0], s.features) {
		guesses[i].chance = chance
	}
	s.favourTerms(st, guesses)
	slices.SortStableFunc(guesses[:len(guesses)-1], func(a, b guess) int { return cmp.Compare(b.chance, a.chance) })
	if st.guesses == nil {
		st.guesses = map[fragment][]guess{}
	}
	st.guesses[f] = guesses
	return guesses
}

// step returns the finalists for the next word, without their chances, and leaves their rows in s.features.
func (s *scene) step(st *state, f fragment) []guess {
	s.tally(st)
	s.vote(st)
	s.gather(st, fold(f.text))
	d := s.newDescriber(st, f)
	s.rows = zeroed(s.rows, len(s.candidates)*features)
	best := podium{places: finalists}
	for i, w := range s.candidates {
		if row := (*row)(s.rows[i*features:]); d.describe(row, w) {
			const offset = 1000 // a podium takes only positive scores
			best.offer(int32(i), offset+vek32.Dot(prior[:], row[:]))
		}
	}
	guesses := make([]guess, 0, best.taken+1)
	s.features = s.features[:0]
	for _, i := range best.best() {
		index, row := s.candidates[i], (*row)(s.rows[int(i)*features:])
		d.lookAhead(row, index)
		guesses = append(guesses, guess{word: index, text: s.spell(&s.words[index], d.capital), gaps: d.gaps(index)})
		s.features = append(s.features, row[:]...)
	}
	other := d.common
	other[isOther], other[otherTyped] = 1, other[typedLetters]
	s.features = append(s.features, other[:]...)
	return append(guesses, guess{word: otherWord})
}

// tally sums the pulls.
func (s *scene) tally(st *state) {
	s.wordTallies, s.kinTallies = zeroed(s.wordTallies, len(s.words)), zeroed(s.kinTallies, len(s.families))
	attention := s.attention(st)
	s.ahead = append(s.ahead[:0], attention...)
	for j, w := range s.source.Words {
		if !isSubstantial(w) {
			s.ahead[j+1] += s.ahead[j]
		}
	}
	for _, p := range s.pulls {
		var t *tally
		if p.reason < byForm {
			t = &s.kinTallies[p.target]
			t.attended[p.reason] += attention[p.source] * p.weight
		} else {
			t = &s.wordTallies[p.target]
			t.attended[p.reason-byForm] += attention[p.source] * p.weight
			if p.reason == byForm {
				t.ahead += s.ahead[p.source] * p.weight
			}
		}
		switch {
		case p.reason == byBackward || p.reason == byOpening || p.reason == byNearest || p.reason == byCopy:
		case st.covered[p.source] == 0:
			t.due += p.weight
		default:
			t.spent += p.weight
		}
	}
	for ; st.previous != nil; st = st.previous {
		s.wordTallies[st.last].typed++
		s.kinTallies[s.words[st.last].family].typed++
	}
}

// growth is the weight of an example's vote by the words of context that it shares.
var growth = [...]float32{0, 1, 4, 10, 20, 30, 40}

// vote lets every quote of the last word speak for the word after it.
func (s *scene) vote(st *state) {
	s.votes, s.allVotes = zeroed(s.votes, len(s.words)), votes{}
	attention := s.attention(st)
	for at := s.words[st.last].quote; at > 0; at = s.quotes[at].earlier {
		here, next := &s.quotes[at], &s.quotes[at+1]
		if next.word < 0 {
			continue
		}
		shared := 1
		for earlier := st.previous; earlier != nil && shared < len(growth)-1 && s.quotes[int(at)-shared].word == earlier.last && int(at) > shared; earlier = earlier.previous {
			shared++
		}
		v, weight := &s.votes[next.word], growth[shared]
		if next.isCopy {
			v.copied = max(v.copied, float32(shared)*(0.5+0.5*float32(bit(int(here.anchor) == st.at))))
			continue
		}
		if next.place > 0 && shared >= int(next.place) && st.at >= 0 && s.termAt[st.at] == s.termAt[here.anchor] {
			v.inTerm += next.fit / termFit
		}
		cast := votes{near: weight * (0.01 + next.likeness*next.likeness*next.likeness), document: weight * next.nearness}
		if next.anchor >= 0 {
			cast.attended = weight * next.fit * (0.2 + next.likeness) * attention[next.anchor]
		} else if next.linked {
			cast.near *= 0.2
		}
		if here.anchor >= 0 && int(here.anchor) == st.at {
			cast.continuing = weight * here.fit * (0.2 + next.likeness)
			if next.linked && next.anchor < 0 {
				cast.continuing *= 0.1
			}
		}
		v.add(cast)
		s.allVotes.add(cast)
		v.longest = max(v.longest, float32(shared))
	}
	for later := st; later.previous != nil; later = later.previous {
		if later.previous.last == st.last {
			s.votes[later.last].repeated = 1
		}
	}
}

func (v *votes) add(cast votes) {
	v.near, v.attended, v.continuing, v.document = v.near+cast.near, v.attended+cast.attended, v.continuing+cast.continuing, v.document+cast.document
}

// gather lists the candidates that start with a folded prefix.
func (s *scene) gather(st *state, prefix string) {
	s.candidates, s.listed = s.candidates[:0], zeroed(s.listed, len(s.words))
	list := func(index int32) {
		for int(index) >= len(s.listed) { // the n-grams bring new words
			s.listed, s.wordTallies, s.votes = append(s.listed, false), append(s.wordTallies, tally{}), append(s.votes, votes{})
		}
		for len(s.kinTallies) < len(s.families) {
			s.kinTallies = append(s.kinTallies, tally{})
		}
		if !s.listed[index] {
			s.listed[index], s.candidates = true, append(s.candidates, index)
		}
	}
	pulled, voted := podium{places: pulledWords}, podium{places: pulledWords / 2}
	s.upcoming = podium{places: lookedAhead}
	for i := range s.words[:s.settled] {
		w, own, v := &s.words[i], &s.wordTallies[i], &s.votes[i]
		kin, form := &s.kinTallies[w.family], &own.attended
		if w.Content {
			s.upcoming.offer(int32(i), own.ahead)
		}
		if prefix != "" && compareStart(w.text, prefix) != 0 {
			continue
		}
		call := 0.3*(kin.attended[byLexicon]+kin.attended[byExamples]+kin.attended[byRanking]) + form[0] + form[byOpening-byForm] + form[byNearest-byForm] +
			0.1*form[byCopy-byForm] + form[byStranger-byForm] + form[byCognate-byForm]
		pulled.offer(int32(i), call+0.01*own.due+0.003*kin.due+0.0005*(w.recent+w.topical)+0.0001*float32(bit(w.copyable)))
		voted.offer(int32(i), v.near+v.attended+v.continuing+v.document+v.copied)
	}
	for _, index := range pulled.best() {
		list(index)
	}
	for _, index := range voted.best() {
		list(index)
	}
	for typed := st; typed.previous != nil; typed = typed.previous {
		if (prefix != "" || s.votes[typed.last].repeated > 0) && compareStart(s.words[typed.last].text, prefix) == 0 {
			list(typed.last)
		}
	}
	from, to := s.Alphabet.starting(s.target(), prefix)
	listRanks := func(p *podium) {
		for _, r := range p.best() {
			if rank(r) != s.Alphabet.edge() {
				list(s.known(s.Alphabet.Forms[r]))
			}
		}
	}
	for level, g := range st.grams {
		p := podium{places: gramWords}
		s.Ngrams.followers(&p, level, g, from, to)
		listRanks(&p)
	}
	if prefix == "" {
		list(edge)
	} else {
		p := podium{places: 2 * gramWords}
		s.Ngrams.commonest(&p, from, to)
		listRanks(&p)
	}
}

// wantsCapital reports whether the next word is written with a capital, whatever word it is.
func (f fragment) wantsCapital(st *state) bool {
	if f.text == "" {
		return st.capital
	}
	return text.IsCapitalized(f.text)
}

func (f fragment) letters() int { return utf8.RuneCountInString(f.text) }
