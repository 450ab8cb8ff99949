package predict

import (
	"slices"
	"strings"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/glossary"
	"motjuste/engine/text"
	"motjuste/models"
)

// A scene is all that bears on the translation of one segment, whatever has been typed.
type scene struct {
	*Model
	corpus *corpus.Corpus
	ranker *choice.Ranker
	masked []corpus.Range // left out of the n-gram counts

	source  *evidence.Source
	terms   []term
	hits    []glossary.Hit
	banned  map[string]bool // see [scene.isForbidden]
	termAt  []*term         // by source word, or nil
	foreign []bool          // by source word: it is a content word that has no known translation

	words    []word // the first is the segment's edge
	families []family
	byForm   map[corpus.ID]int32
	byStem   map[corpus.ID]int32
	// The words before this index came with the scene. Steps add more, but do not look at each other's.
	settled int

	plainWord flank // the front of an ordinary word
	pulls     []pull
	quotes    []quote
	scratch
}

// edge is the word that stands before and after every segment.
const edge = 0

// A word is a target token that may be typed in this segment.
type word struct {
	corpus.Word // without offsets
	text        string
	family      int32
	quote       int32 // its last one, or 0

	rank    rank
	count   float32 // in the memory
	shape   uint16
	outline outline

	copyable bool    // it stands in the source
	recent   float32 // its uses in the rows around, fading with distance
	topical  float32 // its uses in the examples, by their likeness
}

// A family is the words of one stem.
type family struct {
	stem      corpus.ID
	count     float32 // in the memory; 0 until it is needed
	recent    float32
	term      *term // whose ranking lists it, or nil
	candidate *models.Candidate
	opensTerm bool // the candidate starts with it
	inflected bool
	rejected  bool // by the user, for a term of this segment
}

// A pull is a source word's call for a target word or family.
type pull struct {
	target int32
	source uint16
	reason reason
	weight float32
}

// A reason is the evidence behind a pull.
type reason uint8

const (
	// These pull at a family.
	byLexicon  reason = iota // the aligner's p(target | source)
	byBackward               // and its p(source | target)
	byExamples
	byRanking
	// These pull at a word.
	byForm     // as byExamples
	byOpening  // an example's rendering of the source word starts with it, be it only an article
	byNearest  // a close example has it at the source word
	byCopy     // it is the source word
	byStranger // it is the source word, which has no known translation
	byCognate
	reasons
)

// A term is a term of the source, with its ranking.
type term struct {
	choice.Term
	models.Ranking
	bound bool // the glossary decides its translation
}

func newScene(p *Predictor, row int) *scene {
	set := p.Ranker.Evidence
	s := &scene{
		Model: p.Model, corpus: set.Corpus, ranker: p.Ranker, masked: maskedGrams(set, row), source: set.Draft.Rows[row].Source(),
		banned: map[string]bool{}, byForm: make(map[corpus.ID]int32, 1024), byStem: make(map[corpus.ID]int32, 1024),
		words: make([]word, 0, 1024), families: make([]family, 0, 1024), quotes: make([]quote, 1, 2048), pulls: make([]pull, 0, 2048),
	}
	s.termAt, s.foreign = make([]*term, len(s.source.Words)+1), make([]bool, len(s.source.Words)+1)
	s.add(corpus.Word{Form: ^corpus.ID(0), Stem: ^corpus.ID(0), Kind: text.Punctuation}, "", s.Alphabet.edge())
	s.plainWord = newOutline(letterOf(s.language()), text.Word, s.language().Unspaced).ends[0]
	s.rankTerms(row)
	support := s.quoteExamples(p, row)
	s.consultLexicon(support)
	s.quoteTerms()
	s.markRejected()
	s.quoteSource()
	s.inflect()
	s.findCognates()
	s.settled = len(s.words)
	return s
}

// maskedGrams returns the units that the n-grams must not count. A file that is open keeps its saved units, since
// it may be all that there is to learn the language from, but for those of the segment itself.
func maskedGrams(set *evidence.Set, row int) []corpus.Range {
	c, source := set.Corpus, set.Draft.Rows[row].Segment.Source.Text
	var masked []corpus.Range
	for _, r := range set.Masked {
		if r.Len() == 0 {
			continue
		}
		switch path := c.Paths.At(c.FileOf(r.First)); {
		case path == set.Draft.Path():
			for unit := r.First; unit < r.End; unit++ {
				if c.Sides[models.Source].Text.At(int(unit)) == source {
					masked = append(masked, corpus.Range{First: unit, End: unit + 1})
				}
			}
		case !slices.ContainsFunc(set.Layers, func(d *evidence.Draft) bool { return d.Path() == path }):
			masked = append(masked, r)
		}
	}
	return masked
}

func (s *scene) target() *corpus.Side { return &s.corpus.Sides[models.Target] }

func (s *scene) language() *text.Language { return s.corpus.Languages[models.Target] }

// known returns the word of a form of the corpus.
func (s *scene) known(form corpus.ID) int32 {
	if w, ok := s.byForm[form]; ok {
		return w
	}
	f := &s.target().Forms[form]
	return s.add(corpus.Word{Form: form, Stem: f.Stem, Kind: f.Kind, Content: f.Content}, s.target().FormNames.At(int(form)), s.Alphabet.rank(form))
}

// wordOf returns the word of a token of a line. At the opening of a sentence, that is the one without its capital.
func (s *scene) wordOf(token corpus.Word, line string, opening bool) int32 {
	if corpus.Known(token.Form) {
		if opening {
			return s.known(s.target().Forms[token.Form].Plain)
		}
		return s.known(token.Form)
	}
	if w, ok := s.byForm[token.Form]; ok {
		return w
	}
	return s.add(token, s.corpus.Plain(models.Target, corpus.Line{Text: line, Words: []corpus.Word{token}}, 0, 1), noRank)
}

func (s *scene) add(token corpus.Word, name string, r rank) int32 {
	s.byForm[token.Form] = int32(len(s.words))
	s.words = append(s.words, word{Word: token, text: name, family: s.family(token.Stem), rank: r, count: -1})
	return int32(len(s.words) - 1)
}

// described returns a word with the rest of its fields filled in, which few words need.
func (s *scene) described(index int32) *word {
	w := &s.words[index]
	if w.count < 0 {
		w.count = s.Ngrams.count(0, s.Ngrams.unigram(w.rank), s.masked)
		w.shape = s.Shapes.of(shapeKey(w.text, w.Kind, w.Content))
		w.outline = newOutline(w.text, w.Kind, s.language().Unspaced)
	}
	return w
}

func (s *scene) family(stem corpus.ID) int32 {
	f, ok := s.byStem[stem]
	if !ok {
		f = int32(len(s.families))
		s.byStem[stem], s.families = f, append(s.families, family{stem: stem})
	}
	return f
}

// share returns how much of its family's uses are a word's.
func (s *scene) share(w *word) float32 {
	f := &s.families[w.family]
	if f.count == 0 {
		f.count = 1
		for _, form := range s.Alphabet.Inflections.Get(f.stem) {
			f.count += float32(s.target().Forms[form].Count)
		}
	}
	return (w.count + 0.5) / f.count
}

func (s *scene) pull(target int32, source int, why reason, weight float32) {
	s.pulls = append(s.pulls, pull{target, uint16(source), why, weight})
}

// spell returns a word as it is written at the opening of a sentence, or after a typed capital.
func (s *scene) spell(w *word, capital bool) string {
	if !capital || w.Kind != text.Word || w.copyable && w.count == 0 || strings.ToLower(w.text) != w.text {
		return w.text
	}
	return s.language().Capitalize(w.text)
}
