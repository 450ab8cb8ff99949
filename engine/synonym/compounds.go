package synonym

import (
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"motjuste/models"
)

const (
	partSenses = 4   // of each part of a compound that are tried together
	mostJoints = 2   // function words between the parts of a phrase, as in "de la"
	phraseUses = 500 // sentences that are searched for a phrase
)

// halves returns the senses of the two known parts of a compound or phrase, cut before the longest last part.
func (g *Guesser) halves(term string) (first, last []sense) {
	joins := g.source.language.Compounds || g.source.language.Unspaced
	for _, cut := range g.source.splits(term) {
		if !joins && !strings.ContainsAny(term[cut.at:cut.at+1], " -") {
			continue
		}
		first, last = g.likeliest(cut.first, term[:cut.at]), g.likeliest(cut.last, g.source.language.MatchCase(term[cut.at:], term))
		if len(first) > 0 && len(last) > 0 {
			return first, last
		}
	}
	return nil, nil
}

// likeliest returns a word's first senses, those of the memory before the dictionaries'.
func (g *Guesser) likeliest(w word, term string) []sense {
	listed, scores := g.priors(w, term)
	order := make([]int, len(scores))
	floats.Scale(-1, scores)
	floats.ArgsortStable(scores, order)
	senses := slices.Clone(g.Lexicon.remembered(w))
	for _, i := range order {
		senses = append(senses, listed[i])
	}
	return senses[:min(len(senses), partSenses)]
}

// phrases returns the runs of the target text that join a translation of each part of a term:
// "page margin" or "marge de page". Their probabilities add up to the chance that they are no accident.
func (g *Guesser) phrases(first, last []sense) []models.Candidate {
	var found []models.Candidate
	var total float64
	for i, a := range first {
		for j, b := range last {
			sameWord := func(of sense) func(sense) bool { return func(s sense) bool { return s.Word == of.Word } }
			if a.Word == noWord || b.Word == noWord || a.Word == b.Word ||
				slices.ContainsFunc(first[:i], sameWord(a)) || slices.ContainsFunc(last[:j], sameWord(b)) {
				continue
			}
			if c := g.phrase(a.Word, b.Word); c.Probability > 0 {
				found, total = append(found, c), total+c.Probability
			}
		}
	}
	for i := range found {
		found[i].Probability /= total + 0.5
	}
	return found
}

// phrase returns the commonest way in which the target text joins a modifier and a head, with its count as probability.
func (g *Guesser) phrase(modifier, head word) (commonest models.Candidate) {
	counts := map[string]float64{}
	var use [3]int // its first sentence, and its tokens there
	for _, s := range spread(g.target.Uses.Get(max(modifier, head)), phraseUses) {
		sentence := g.target.Sentences.Get(s)
		from := slices.IndexFunc(sentence, func(w word) bool { return w == modifier || w == head })
		to := from + 1
		for to < len(sentence) && to-from <= mostJoints && g.target.isJoint(sentence[to], sentence[from] == head) {
			to++
		}
		if to == len(sentence) || sentence[to] != modifier+head-sentence[from] {
			continue
		}
		written := g.target.written(s, from, to+1)
		if counts[written]++; counts[written] > commonest.Probability {
			commonest, use = models.Candidate{Text: written, Probability: counts[written], Origin: models.FromGuess}, [3]int{int(s), from, to + 1}
		}
	}
	if commonest.Probability > 0 {
		commonest.Example = g.target.quote(uint32(use[0]), use[1], use[2])
	}
	return commonest
}

// isJoint reports whether a word may stand inside a term: a hyphen, a Japanese の, or after the head a function word.
func (s side) isJoint(w word, afterHead bool) bool {
	if w < s.Content {
		return false
	}
	spelling := s.Words.At(int(w))[1:]
	return spelling == "-" || afterHead != s.language.Unspaced && strings.ContainsFunc(spelling, unicode.IsLetter)
}

// written returns the tokens [from, to) of a sentence, in the spelling that they usually have.
func (s side) written(sentence uint32, from, to int) string {
	var words []string
	for i := s.Sentences.Start(int(sentence)) + from; len(words) < to-from; i++ {
		if w := s.Sentences.Items[i]; w < s.Content {
			words = append(words, s.Spellings.At(int(s.Forms.Get(w)[s.FormOf[i]].Spelling)))
		} else {
			words = append(words, s.Words.At(int(w))[1:])
		}
	}
	if s.language.Unspaced {
		return strings.Join(words, "")
	}
	return strings.NewReplacer(" - ", "-", "' ", "'").Replace(strings.Join(words, " "))
}

// calque returns a compound translated part by part, for want of anything better.
func (g *Guesser) calque(first, last []sense) []models.Candidate {
	if len(first) == 0 {
		return nil
	}
	a, b, language := g.Lexicon.translation(first[0]), g.Lexicon.translation(last[0]), g.target.language
	joined := a + " " + b
	if language.Compounds || language.Unspaced {
		joined = a + language.Lower(b)
	}
	return []models.Candidate{{Text: joined, Probability: 1, Origin: models.FromGuess}}
}
