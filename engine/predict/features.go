package predict

import (
	"math"
	"unicode"
	"unicode/utf8"

	"motjuste/engine/text"
)

// The features of a candidate for the next word.
const (
	// What the state is like. These are the same for all candidates, so only the hidden layer has a use for them.
	typedLetters = iota
	gapKnown
	bigramContext
	trigramContext
	wordsDue
	focus
	focusOnContent
	focusOnForeign
	allNear
	allAttended
	atOpening

	// The memory's targets.
	unigram
	bigram
	trigram
	bigramCount
	trigramCount
	isUnseen
	formShare
	shapeAfter
	shapeAfterNext
	leadsOn
	leadsOnInContext

	// The pulls of the source words, by reason.
	pulledByLexicon
	pulledByBackward
	pulledByExamples
	pulledByRanking
	pulledByForm
	pulledByOpening
	pulledByNearest
	pulledByCopy
	pulledByStranger
	pulledByCognate
	pulled
	formDue
	familyDue
	familySpent
	timesTyped

	// The examples.
	votedNear
	votedAttended
	votedContinuing
	votedByDocument
	longestVote
	copiedRun
	repeatedPair
	recentForm
	recentFamily
	topical

	// The word itself.
	isContent
	isMark
	isCode
	hasCapital
	capitalInSource
	isRecased
	isComplete
	gapChance
	balance
	isEdge
	edgeInFocus
	isOther
	otherTyped

	features
)

type row [features]float32

// prior holds rounded linear weights, fitted on a technical and on a general memory.
// It picks the finalists, and ranks them where a memory is too small to learn from.
var prior = row{
	unigram: -0.17, bigram: 0.07, trigram: 0.38, bigramCount: -0.2, isUnseen: 1, formShare: 0.16,
	shapeAfter: 0.33, shapeAfterNext: 0.33, leadsOn: 0.15, leadsOnInContext: 0.22,
	pulledByLexicon: -0.1, pulledByBackward: 0.1, pulledByExamples: -0.15, pulledByRanking: 0.2, pulledByForm: 0.08, pulledByOpening: 0.26,
	pulledByNearest: 0.1, pulledByStranger: 0.15, pulledByCognate: 0.16, pulled: 0.38, familyDue: 0.07, timesTyped: -0.15,
	votedNear: 0.3, votedAttended: 0.1, votedByDocument: 0.1, copiedRun: 1.2, repeatedPair: 0.6, recentForm: 0.12,
	isContent: -0.3, isCode: -0.4, hasCapital: -0.8, capitalInSource: 0.6, isRecased: -3, isComplete: 1, gapChance: 1.2, balance: 1.3,
	isEdge: -2.5, edgeInFocus: 0.7, isOther: 4, otherTyped: -4,
}

// A describer fills in the rows of one step.
type describer struct {
	*scene
	state    *state
	fragment fragment
	capital  bool
	common   row

	contexts, varieties [longestGram - 1]float32
	shapes              [2][]float32
	capitalFocus        float32 // the attention on source words with a capital
}

func (s *scene) newDescriber(st *state, f fragment) describer {
	d := describer{scene: s, state: st, fragment: f, capital: f.wantsCapital(st)}
	for level, g := range st.grams {
		d.contexts[level] = s.Ngrams.count(level, g, s.masked)
		d.varieties[level] = min(d.contexts[level], s.Ngrams.variety(level, g))
	}
	before := int32(edge)
	if st.previous != nil {
		before = st.previous.last
	}
	d.shapes = [2][]float32{s.Shapes.affinities(0, s.described(st.last).shape), s.Shapes.affinities(1, s.described(before).shape)}
	r, attention := &d.common, s.attention(st)
	for j, w := range s.source.Words {
		r[wordsDue] += float32(bit(st.isDue(j)))
		r[focus] = max(r[focus], attention[j])
		r[focusOnContent] += attention[j] * float32(bit(w.Content))
		r[focusOnForeign] += attention[j] * float32(bit(s.foreign[j]))
		d.capitalFocus += attention[j] * float32(bit(j > 0 && text.IsCapitalized(s.source.Text[w.Start:])))
	}
	r[wordsDue] = lift(r[wordsDue], 1)
	r[typedLetters], r[gapKnown], r[atOpening] = lift(float32(f.letters()), 1), float32(bit(f.gap != gaps)), float32(bit(st.opening))
	r[bigramContext], r[trigramContext] = lift(d.contexts[0], 1), lift(d.contexts[1], 1)
	r[allNear], r[allAttended] = lift(s.allVotes.near, 0.1), lift(s.allVotes.attended, 0.1)
	return d
}

// describe fills in a candidate's row, and reports whether there is any evidence for it.
func (d *describer) describe(r *row, index int32) bool {
	w := d.described(index)
	own, kin, v := &d.wordTallies[index], &d.kinTallies[w.family], &d.votes[index]
	if w.count == 0 && w.quote == 0 && own.typed == 0 && index != edge {
		return false // it is known from masked units alone
	}
	if (w.Kind == text.Tag || w.Kind == text.Placeholder) && !w.copyable && d.fragment.text == "" {
		return false // another segment's would break this one
	}
	*r = d.common
	d.describeGrams(r, w)

	// A pull below this is as good as none.
	const faint = 0.001
	for why := range byForm {
		r[pulledByLexicon+int(why)] = lift(kin.attended[why], faint)
	}
	for why, sum := range own.attended {
		r[pulledByForm+why] = lift(sum, faint)
	}
	r[pulled] = lift(kin.attended[byLexicon]+kin.attended[byExamples]+kin.attended[byRanking]+3*own.attended[byStranger-byForm], faint)
	r[formDue], r[familyDue], r[familySpent] = lift(own.due, 0.02), lift(kin.due, 0.02), lift(kin.spent, 0.05)
	r[timesTyped] = lift(kin.typed, 1)

	all := &d.allVotes
	r[votedNear], r[votedAttended] = lift(v.near/(all.near+0.3), 0.01), lift(v.attended/(all.attended+0.3), 0.005)
	r[votedContinuing], r[votedByDocument] = lift(v.continuing/(all.continuing+1), 0.01), lift(v.document/(all.document+1), 0.02)
	r[longestVote], r[copiedRun], r[repeatedPair] = lift(v.longest, 1), lift(v.copied, 1), v.repeated
	r[recentForm], r[recentFamily], r[topical] = lift(w.recent, 0.1), lift(d.families[w.family].recent, 0.1), lift(w.topical, 0.02)

	d.describeSpelling(r, w)
	if index == edge {
		attention := d.attention(d.state)
		r[isEdge], r[edgeInFocus] = 1, lift(attention[len(attention)-1], faint)
	}
	if d.fragment.gap != gaps {
		r[gapChance] = logarithm(0.002 + d.gaps(index)[d.fragment.gap]*float32(bit(index != edge)))
	}
	return true
}

// describeGrams interpolates the n-grams with absolute discounting (Ney, Essen and Kneser 1994).
func (d *describer) describeGrams(r *row, w *word) {
	const discount, unseen = 0.8, 0.3
	p := float32(unseen)
	if w.count > 0 {
		p += min(w.count, float32(d.Ngrams.Contexts[w.rank]))
	}
	p /= float32(len(d.Ngrams.Levels[1].Words) + 1000)
	const typical = 9 // so that a row of zeros is a candidate of middling probability
	r[unigram], r[isUnseen] = logarithm(p)+typical, float32(bit(w.count == 0))
	seen := w.count
	for level, g := range d.state.grams {
		if seen > 0 {
			seen = d.Ngrams.count(level+1, d.Ngrams.extend(level, g, w.rank), d.masked)
		}
		if d.contexts[level] > 0 {
			p = (max(0, seen-discount) + discount*d.varieties[level]*p) / d.contexts[level]
		}
		r[bigram+level], r[bigramCount+level] = logarithm(p)+typical, lift(seen, 1)
	}
	if w.count > 0 {
		r[formShare] = logarithm(d.share(w))
	}
	r[shapeAfter], r[shapeAfterNext] = d.shapes[0][w.shape], d.shapes[1][w.shape]
}

func (d *describer) describeSpelling(r *row, w *word) {
	r[isContent], r[isMark], r[isCode] = float32(bit(w.Content)), float32(bit(w.Kind == text.Punctuation)), float32(bit(isVerbatim(w.Kind)))
	if text.IsCapitalized(w.text) {
		r[hasCapital], r[capitalInSource] = 1, d.capitalFocus
	} else if d.capital && !d.state.capital && w.Kind == text.Word {
		r[isRecased] = 1
	}
	r[isComplete] = float32(bit(d.fragment.text != "" && len(w.text) == len(d.fragment.text)))
	switch mark, _ := utf8.DecodeRuneInString(w.text); {
	case w.Kind != text.Punctuation:
	case d.state.closes(mark):
		r[balance] = 1
	case unicode.In(mark, unicode.Pe, unicode.Pf), d.state.unclosed != "" && (w.text == "" || mark == '.'):
		r[balance] = -1
	}
}

// lookedAhead is how many of the words that are called for are tried after a function word.
const lookedAhead = 3

// lookAhead says how often the content words that are about to come follow a candidate, as a noun follows its article.
func (d *describer) lookAhead(r *row, index int32) {
	w := &d.words[index]
	if w.count == 0 {
		return
	}
	alone, pair := d.Ngrams.unigram(w.rank), d.Ngrams.extend(0, d.state.grams[0], w.rank)
	var shares, inContext float32
	for i, later := range d.upcoming.best() {
		next := d.described(later)
		if seen := d.Ngrams.count(1, d.Ngrams.extend(0, alone, next.rank), d.masked); seen > 0 {
			shares += d.upcoming.scores[i] * seen / (next.count + 1)
			inContext += d.upcoming.scores[i] * lift(d.Ngrams.count(2, d.Ngrams.extend(1, pair, next.rank), d.masked), 1)
		}
	}
	r[leadsOn], r[leadsOnInContext] = lift(shares, 0.002), lift(inContext, 0.05)
}

// gaps returns the probability of each gap before a word.
func (d *describer) gaps(index int32) [gaps]float32 {
	if d.state.previous == nil || index == edge {
		return [gaps]float32{noGap: 1}
	}
	return d.Spacing.chances(d.state.back, d.words[index].outline.flank(0, int(d.wordTallies[index].typed)*int(bit(d.words[index].Kind != text.Word)), gaps))
}

// lift is log(1 + x/unit): 0 for nothing, and logarithmic well above the unit.
func lift(x, unit float32) float32 {
	if x == 0 {
		return 0
	}
	return logarithm(1 + x/unit)
}

// logarithm is the natural one of a positive number, to within 0.006: the exponent, and a parabola through the mantissa.
func logarithm(x float32) float32 {
	bits := math.Float32bits(x)
	m := math.Float32frombits(bits&0x007FFFFF|0x3F800000) - 1
	return math.Ln2 * (float32(int32(bits>>23)-127) + m + 0.346*m*(1-m))
}
