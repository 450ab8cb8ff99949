package synonym

import (
	"context"
	"slices"

	"github.com/viterin/vek/vek32"
)

// A speller recognises loanwords and cognates. It is a stochastic edit distance (Ristad and Yianilos,
// 1998) that gives P(target word | source word), with each edit depending on the source letter and
// its neighbours. It is learned from the lexicon, as a mixture with a model of unrelated words.
//
// An edit is a number: the deletion of the source letter, or at the word's end stopping, then its
// replacement by each target letter, then the insertion of each target letter before it.
type speller struct {
	Alphabets [2]alphabet
	Frequency []float32 // of the target's letters
	Edits     editCounts
	Trie      []trieNode // of the candidates' forms
}

// editCounts holds a row of expected counts, by edit, for each source letter,
// and for each source letter with each letter before it and after it.
type editCounts struct{ Alone, Before, After []float32 }

const deletion = 0

func (s *speller) edits() int                   { return 1 + 2*len(s.Frequency) }
func (s *speller) replacement(letter uint8) int { return 1 + int(letter) }
func (s *speller) insertion(letter uint8) int   { return 1 + len(s.Frequency) + int(letter) }

const (
	spellingRounds = 6     // of EM; katakana needs that many to settle
	mostSpellings  = 12000 // pairs to learn from; enough for every common pair of letters
	cognateOdds    = 0.02  // before looking; higher odds let common endings pass for kinship
	letterPrior    = 5     // weight of the assumption that letters are kept, in letters
	neighborPrior  = 10    // weight of a letter's own edits against those in its surroundings
)

// rows returns the counts for position i of a source word, where its length stands for its end.
func (s *speller) rows(c *editCounts, source []uint8, i int) (alone, before, after []float32) {
	letter := func(i int) int {
		if 0 <= i && i < len(source) {
			return int(source[i])
		}
		return 0
	}
	row := func(counts []float32, r int) []float32 { return counts[r*s.edits() : (r+1)*s.edits()] }
	first := letter(i) * len(s.Alphabets[0])
	return row(c.Alone, letter(i)), row(c.Before, first+letter(i-1)), row(c.After, first+letter(i+1))
}

// newCounts returns the prior: a letter stays what it is.
func (s *speller) newCounts() editCounts {
	n, size := len(s.Alphabets[0]), s.edits()
	c := editCounts{make([]float32, n*size), make([]float32, n*n*size), make([]float32, n*n*size)}
	for i, from := range s.Alphabets[0] {
		row := c.Alone[i*size:]
		row[deletion] = 0.1 * letterPrior
		for j, to := range s.Alphabets[1] {
			row[s.replacement(uint8(j))] = 0.15 * letterPrior * s.Frequency[j]
			row[s.insertion(uint8(j))] = 0.07 * letterPrior * s.Frequency[j]
			switch {
			case i == 0 && j == 0:
				row[deletion] += 0.7 * letterPrior
			case from == to:
				row[s.replacement(uint8(j))] += 0.7 * letterPrior
			}
		}
	}
	return c
}

// A script holds, for each position of one source word, the probability of each
// edit, divided by that of the letter it writes in an unrelated word.
type script [][]float32

func (s *speller) script(c *editCounts, source []uint8) script {
	size := s.edits()
	sc, all := make(script, len(source)+1), make([]float32, (len(source)+1)*size)
	for i := range sc {
		alone, before, after := s.rows(c, source, i)
		sc[i] = vek32.MulNumber_Into(all[i*size:(i+1)*size], alone, neighborPrior/vek32.Sum(alone))
		vek32.Add_Inplace(sc[i], before)
		vek32.Add_Inplace(sc[i], after)
		vek32.DivNumber_Inplace(sc[i], vek32.Sum(sc[i]))
		vek32.Div_Inplace(sc[i][s.replacement(0):s.insertion(0)], s.Frequency)
		vek32.Div_Inplace(sc[i][s.insertion(0):], s.Frequency)
	}
	return sc
}

// A column holds, for each number of source letters, the likelihood ratio that they gave the target's first letters.
// A word in letters that are rare in its text, as Latin ones are in Russian, would overflow a float32.
type column [longestWord + 1]float64

// start fills the column for no target letters.
func (sc script) start(first *column) {
	first[0] = 1
	for i := 1; i < len(sc); i++ {
		first[i] = first[i-1] * float64(sc[i-1][deletion])
	}
}

// extend fills the column for one more target letter, and returns its highest value.
func (s *speller) extend(sc script, from, to *column, letter uint8) (highest float64) {
	replace, insert := s.replacement(letter), s.insertion(letter)
	var carried float64
	for i, edits := range sc {
		p := carried + from[i]*float64(edits[insert]) + 1e-20 // the floor avoids denormal numbers, which are slow
		carried = p*float64(edits[deletion]) + from[i]*float64(edits[replace])
		if to[i] = p; p > highest {
			highest = p
		}
	}
	return highest
}

// ratio returns the likelihood ratio of a whole pair, given the column of the target's last letter.
func (sc script) ratio(last *column) float64 {
	const wordEnd = 0.13 // the chance that an unrelated word stops
	return last[len(sc)-1] * float64(sc[len(sc)-1][deletion]) / wordEnd
}

// A spelledPair is an entry of the lexicon in letters.
type spelledPair struct {
	word           word
	source, target []uint8
}

// expect adds a pair's edits to the counts, weighted by the chance that its words are related, which it returns.
func (s *speller) expect(p spelledPair, sc script, counts *editCounts) float64 {
	var forward, backward [longestWord + 2]column
	sc.start(&forward[0])
	for j, letter := range p.target {
		s.extend(sc, &forward[j], &forward[j+1], letter)
	}
	n, m := len(p.source), len(p.target)
	odds := cognateOdds * sc.ratio(&forward[m])
	related := odds / (1 + odds)
	if related < 0.01 {
		return related
	}
	for i := n; i >= 0; i-- {
		alone, before, after := s.rows(counts, p.source, i)
		for j := m; j >= 0; j-- {
			step := func(edit int, rest float64) {
				rest *= float64(sc[i][edit])
				backward[j][i] += rest
				share := float32(forward[j][i] * rest)
				alone[edit] += share
				before[edit] += share
				after[edit] += share
			}
			if i < n {
				step(deletion, backward[j][i+1])
			} else if j == m {
				step(deletion, related/(forward[m][n]*float64(sc[n][deletion])))
			}
			if j < m {
				step(s.insertion(p.target[j]), backward[j+1][i])
			}
			if i < n && j < m {
				step(s.replacement(p.target[j]), backward[j+1][i+1])
			}
		}
	}
	return related
}

// learnSpeller runs EM. It returns the pairs that may be related.
func (g *Guesser) learnSpeller(ctx context.Context) []spelledPair {
	var words []word
	var spelled [2][][]rune
	for _, e := range spread(g.usefulEntries(), mostSpellings) {
		source, target := letters(g.source.language, g.Lexicon.head(e.sense)), letters(g.target.language, g.Lexicon.translation(e.sense))
		if len(source) > 0 && len(target) > 0 {
			words, spelled[0], spelled[1] = append(words, e.word), append(spelled[0], source), append(spelled[1], target)
		}
	}
	forms := make([][]rune, g.target.Forms.Start(int(g.target.Common)))
	for f := range forms {
		forms[f] = letters(g.target.language, g.target.Spellings.At(f))
	}
	s := &g.Speller
	s.Alphabets[1], s.Frequency = newAlphabet(forms)
	s.Alphabets[0], _ = newAlphabet(spelled[0])
	s.Edits = s.newCounts()
	s.Trie = g.newTrie(forms)

	pairs := make([]spelledPair, len(words))
	for i, w := range words {
		pairs[i] = spelledPair{w, s.Alphabets[0].encode(spelled[0][i]), s.Alphabets[1].encode(spelled[1][i])}
	}
	for round := 0; round < spellingRounds && ctx.Err() == nil; round++ {
		counts := s.newCounts()
		pairs = slices.DeleteFunc(pairs, func(p spelledPair) bool {
			return s.expect(p, s.script(&s.Edits, p.source), &counts) < 1e-5 && round > 0
		})
		s.Edits = counts
	}
	return pairs
}

// spellingFolds is the number of parts of the lexicon, of which the ranker practises on each with
// a speller that has not seen it. Otherwise it would trust spelling too much.
const spellingFolds = 4

func (s *speller) folds(pairs []spelledPair) (folds [spellingFolds]editCounts) {
	for fold := range folds {
		folds[fold] = s.newCounts()
		for _, p := range pairs {
			if int(p.word%spellingFolds) != fold {
				s.expect(p, s.script(&s.Edits, p.source), &folds[fold])
			}
		}
	}
	return folds
}
