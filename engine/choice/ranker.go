package choice

import (
	"slices"
	"sync"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/glossary"
	"motjuste/engine/synonym"
	"motjuste/models"
)

// A Ranker ranks the terms of one draft. It is safe for concurrent use. Only Evidence is required.
type Ranker struct {
	Evidence *evidence.Set
	Model    *Model
	Glossary *glossary.Glossary
	Guesser  *synonym.Guesser
	// Synonyms returns the synonyms of a term that the user has saved.
	Synonyms func(term string) []string
	// Rejected reports whether the user has turned down a translation of a term.
	Rejected func(term, translation string) bool
}

// A Term is a word or phrase of a segment's source.
type Term struct {
	Span    models.Span
	Mention corpus.Mention // its words; Term is 0 for a phrase that only the glossary knows
	Hit     *glossary.Hit  // nil unless the glossary has it

	indexed bool // Mention.Term is set
}

var hearings = sync.Pool{New: func() any { return &hearing{scene: new(scene)} }}

// open returns a hearing in a segment's scene, to be closed after use.
func (r *Ranker) open(segment int) *hearing {
	h := hearings.Get().(*hearing)
	h.set(r.Evidence, segment, len(r.Evidence.Draft.Rows), noWord)
	return h
}

func (h *hearing) close() {
	h.Set, h.written, h.before, h.after = nil, nil, nil, nil
	clear(h.runs[:cap(h.runs)])
	clear(h.cues[:cap(h.cues)])
	clear(h.readings[:cap(h.readings)])
	hearings.Put(h)
}

// Terms divides a segment's source into terms: the glossary's, the phrases
// that are translated as one, and the remaining content words.
func (r *Ranker) Terms(segment int) []Term {
	c, source := r.Evidence.Corpus, r.Evidence.Draft.Rows[segment].Source()
	var terms []Term
	for _, hit := range r.Glossary.Find(r.Glossary.Tokens(models.Source, source.Text)) {
		if hit.Fit != glossary.InCompound {
			term := termAt(source, hit.Span)
			term.Hit = &hit
			terms = append(terms, term)
		}
	}
	for i := 0; i < len(source.Mentions); i++ {
		m := source.Mentions[i]
		for ; i+1 < len(source.Mentions) && source.Mentions[i+1].From == m.From; i++ {
			if isFused(c, source.Mentions[i+1]) {
				m = source.Mentions[i+1]
			}
		}
		span := source.Span(m.From, m.To)
		if !slices.ContainsFunc(terms[max(0, len(terms)-maxLookBack):], func(t Term) bool { return t.Span.Overlaps(span) }) {
			terms = append(terms, Term{Span: span, Mention: m, indexed: true})
		}
	}
	slices.SortFunc(terms, func(a, b Term) int { return a.Span.Start - b.Span.Start })
	return terms
}

// maxLookBack keeps the search for overlaps linear in an overlong segment.
const maxLookBack = 200

// termAt returns the term that is exactly the words in a span.
func termAt(source *evidence.Source, span models.Span) Term {
	term := Term{Span: span}
	for i, w := range source.Words {
		if int(w.End) <= span.Start {
			term.Mention.From = i + 1
		}
		if int(w.Start) < span.End {
			term.Mention.To = i + 1
		}
	}
	for _, m := range source.Mentions {
		if m.From == term.Mention.From && m.To == term.Mention.To {
			term.Mention, term.indexed = m, true
		}
	}
	return term
}

// isFused reports whether a phrase is nearly always translated by one word, as "dialog box" is by
// Dialogfeld, so that its words have no translation of their own. In a script that is split into
// characters, such phrases are the words.
func isFused(c *corpus.Corpus, m corpus.Mention) bool {
	const leastShare = 0.8
	var single, all float64
	for _, o := range c.Terms.OptionsOf(m.Term) {
		if all += float64(o.Count); o.Words == 1 && (c.Languages[models.Source].Unspaced || c.Languages[models.Target].Compounds) {
			single += float64(o.Count)
		}
	}
	if c.Languages[models.Source].ByCharacter() {
		return single >= all/2 && all > 0
	}
	return all > 0 && single >= leastShare*all && !c.Languages[models.Source].Unspaced
}

// Rank returns a term's candidates, without their reasons.
func (r *Ranker) Rank(segment int, term Term) models.Ranking {
	return r.rank(segment, term, Query{}, false)
}

// RankInflections is [Ranker.Rank] with a candidate for each stem, for a caller that will choose the inflection.
func (r *Ranker) RankInflections(segment int, term Term) models.Ranking {
	return r.rank(segment, term, Query{keepInflections: true}, false)
}

// At returns the ranking, with reasons and examples, of the term at a place in a source.
func (r *Ranker) At(place models.Place) (models.Ranking, bool) {
	if place.Side != models.Source {
		return models.Ranking{}, false
	}
	terms := r.Terms(place.Segment)
	at := slices.IndexFunc(terms, func(t Term) bool { return t.Span.Touches(place.Span.Start) })
	if at < 0 {
		return models.Ranking{}, false
	}
	if at+1 < len(terms) && terms[at+1].Span.Start == place.Span.Start {
		at++
	}
	ranking := r.rank(place.Segment, terms[at], Query{}, true)
	ranking.Phrase = r.phraseAround(place.Segment, terms[at])
	return ranking, len(ranking.Candidates) > 0
}

// phraseAround ranks the longest phrase of the memory that holds a term.
func (r *Ranker) phraseAround(segment int, term Term) *models.Ranking {
	source, longest := r.Evidence.Draft.Rows[segment].Source(), term.Mention
	for _, m := range source.Mentions {
		if m.From <= term.Mention.From && term.Mention.To <= m.To && m.To-m.From > longest.To-longest.From {
			longest = m
		}
	}
	if longest == term.Mention {
		return nil
	}
	phrase := r.Rank(segment, Term{Span: source.Span(longest.From, longest.To), Mention: longest, indexed: true})
	if len(phrase.Candidates) == 0 || phrase.Candidates[0].Count < 2 {
		return nil
	}
	return &phrase
}

// A Query adjusts a look-up.
type Query struct {
	Synonyms []string // nil to find them, empty to use none
	Method   synonym.Method
	Limit    int // of candidates; 0 for a short list

	keepPoor        bool // guesses that an editor would not show
	keepInflections bool // apart, where their stems differ
}

// Lookup is [Ranker.At] for the term that a span of a segment's source holds. It withholds no guess.
func (r *Ranker) Lookup(segment int, span models.Span, q Query) models.Ranking {
	source := r.Evidence.Draft.Rows[segment].Source()
	term := termAt(source, span)
	if hit, ok := r.Glossary.Lookup(span.In(source.Text)); ok {
		term.Hit = &hit
	}
	q.keepPoor = true
	return r.rank(segment, term, q, true)
}
