package engine

import (
	"fmt"
	"slices"
	"strings"

	"motjuste/engine/choice"
	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/glossary"
	"motjuste/engine/synonym"
	"motjuste/engine/text"
	"motjuste/models"
)

// A Proposal is a decision about terms that is complete as it stands,
// so that it can be taken in an editor that has no input box.
type Proposal struct {
	Title string
	Verb  Verb
	Terms [2]string // the source and the target, or a term and its synonym
}

// A Verb says what a proposal would do.
type Verb int

// The verbs.
const (
	AddTerm Verb = iota
	ForbidTerm
	AddSynonym
	Reject
)

const (
	// mostProposed keeps each kind of proposal to what a menu can show.
	mostProposed = 3
	// longestProposed is in tokens. A longer selection is no term.
	longestProposed = 8
)

// Proposals returns the decisions that suggest themselves for a selection, or for the word under the cursor.
func (s *Snapshot) Proposals(place models.Place) []Proposal {
	if s.Pair.Target == "" {
		return nil
	}
	p := &proposer{Snapshot: s, ranker: s.Ranker(), segment: place.Segment, row: s.Evidence.Draft.Rows[place.Segment]}
	words := p.selected(place)
	if terms := p.ranker.Terms(place.Segment); place.Side == models.Source && place.Span.Len() == 0 {
		if i := slices.IndexFunc(terms, func(t choice.Term) bool { return words.within(runOf(t)) }); i >= 0 {
			words = runOf(terms[i])
		}
	}
	switch {
	case words.to <= words.from || words.to-words.from > longestProposed:
	case place.Side == models.Source:
		p.aboutSource(words)
	default:
		p.aboutTarget(words)
	}
	return p.proposals
}

// A run is the words [from, to) of one side of a segment.
type run struct{ from, to int }

func runOf(t choice.Term) run { return run{t.Mention.From, t.Mention.To} }

func (r run) within(outer run) bool { return r.from < r.to && outer.from <= r.from && r.to <= outer.to }

type proposer struct {
	*Snapshot
	ranker    *choice.Ranker
	segment   int
	row       *evidence.Row
	proposals []Proposal
}

func (p *proposer) spell(side models.Side, words run) string {
	return p.Corpus.Plain(side, p.row.Line(side), words.from, words.to)
}

// selected returns the words that a selection covers in whole or in part, or the word at the cursor.
func (p *proposer) selected(place models.Place) (words run) {
	isCursor := place.Span.Len() == 0
	for i, w := range p.row.Line(place.Side).Words {
		switch {
		case w.Kind != text.Word && (isCursor || w.Kind != text.Number):
		case isCursor && w.Content && w.Span().Touches(place.Span.Start):
			words = run{i, i + 1}
		case !isCursor && w.Span().Overlaps(place.Span):
			if words.to == 0 {
				words.from = i
			}
			words.to = i + 1
		}
	}
	if !slices.ContainsFunc(p.row.Line(place.Side).Words[words.from:words.to], func(w corpus.Word) bool { return w.Kind == text.Word }) {
		return run{} // a number alone is no term
	}
	return words
}

func (p *proposer) propose(verb Verb, title, a, b string) {
	terms := [2]string{a, b}
	if !slices.ContainsFunc(p.proposals, func(q Proposal) bool { return q.Verb == verb && q.Terms == terms }) {
		p.proposals = append(p.proposals, Proposal{fmt.Sprintf(title, a, b), verb, terms})
	}
}

// lists reports whether some of the glossary's translations include an inflection of target.
func (p *proposer) lists(translations []glossary.Translation, target string) bool {
	language := p.Corpus.Languages[models.Target]
	return slices.ContainsFunc(translations, func(t glossary.Translation) bool { return language.Key(t.Text) == language.Key(target) })
}

func (p *proposer) add(source, target string, origin models.Origin) {
	switch hit, _ := p.Glossary.Lookup(source); {
	case p.lists(hit.Allowed(), target):
	case source == target:
		p.propose(AddTerm, "Never translate “%[1]s”", source, target)
	case origin == models.FromGuess:
		p.propose(AddTerm, "Accept the guess “%s → %s” into the glossary", source, target)
	default:
		p.propose(AddTerm, "Add “%s → %s” to the glossary", source, target)
	}
}

func (p *proposer) forbid(source, target string) {
	if hit, _ := p.Glossary.Lookup(source); !p.lists(hit.Forbidden(), target) && !p.lists(hit.Allowed(), target) {
		p.propose(ForbidTerm, "Forbid “%[2]s” as a translation of “%[1]s”", source, target)
	}
}

func (p *proposer) aboutSource(words run) {
	if p.synonymsInSelection(words) {
		return
	}
	term := p.spell(models.Source, words)
	for _, used := range p.counterparts(models.Source, words) {
		p.add(term, p.spell(models.Target, used), models.FromDocument)
	}
	candidates := p.ranker.Lookup(p.segment, p.row.Source().Span(words.from, words.to), choice.Query{}).Candidates
	candidates = slices.DeleteFunc(candidates, func(c models.Candidate) bool {
		return c.Origin == models.FromGlossary || c.Origin == models.FromGuess && c.Probability < synonym.WorthShowing
	})
	candidates = candidates[:min(len(candidates), mostProposed)]
	for _, c := range candidates {
		p.add(term, c.Text, c.Origin)
	}
	if len(candidates) == 0 && text.IsCapitalized(term) {
		p.add(term, term, models.FromDocument)
	}
	for _, c := range candidates {
		p.propose(Reject, "Stop suggesting “%[2]s” for “%[1]s”", term, c.Text)
	}
	if len(candidates) > 0 {
		p.forbid(term, candidates[0].Text)
	}
	// Synonyms help only a term that nothing else knows well.
	if len(candidates) == 0 || candidates[0].Origin == models.FromGuess || candidates[0].Origin == models.FromSynonym {
		saved := p.Decisions.Synonyms(term)
		found := slices.DeleteFunc(slices.Clone(p.Guesser.Synonyms(term)), func(s string) bool { return slices.Contains(saved, s) })
		for _, other := range found[:min(len(found), mostProposed)] {
			p.propose(AddSynonym, "Save “%[2]s” as a synonym of “%[1]s”", term, other)
		}
	}
}

// synonymsInSelection reads a selection such as "car, automobile" or "cruise control (ACC)" as two names of one thing.
func (p *proposer) synonymsInSelection(words run) bool {
	source := p.row.Source()
	for i := words.from + 1; i < words.to-1; i++ {
		if w := source.Words[i]; w.Kind == text.Punctuation && strings.ContainsAny(w.Span().In(source.Text), ",/(=、（／") {
			p.propose(AddSynonym, "Save “%s” and “%s” as synonyms", p.spell(models.Source, run{words.from, i}), p.spell(models.Source, run{i + 1, words.to}))
			return true
		}
	}
	return false
}

func (p *proposer) aboutTarget(words run) {
	target := p.spell(models.Target, words)
	sources := p.counterparts(models.Target, words)
	for _, source := range sources {
		p.add(p.spell(models.Source, source), target, models.FromDocument)
	}
	// Of several possible sources, a glossary term is the likeliest to have a wrong translation.
	for i, source := range sources {
		term := p.spell(models.Source, source)
		if _, listed := p.Glossary.Lookup(term); listed || i == 0 {
			p.forbid(term, target)
		}
	}
	if len(p.Glossary.Misuses(nil, p.Glossary.Tokens(models.Target, target))) == 0 {
		p.propose(ForbidTerm, "Forbid “%[2]s” everywhere", "", target)
	}
}

// counterparts returns what some words may correspond to on the other side: those that they are
// aligned with and, where the memory is too small to be sure, the terms at about the same place.
func (p *proposer) counterparts(side models.Side, words run) []run {
	here, there := p.row.Line(side).Words, p.row.Line(side.Other()).Words
	var terms []run
	if side == models.Target {
		for _, term := range p.ranker.Terms(p.segment) {
			terms = append(terms, runOf(term))
		}
	} else {
		for i, w := range there {
			if w.Content {
				terms = append(terms, run{i, i + 1})
			}
		}
	}
	var found []run
	if from, to, ok := p.row.Linked(side, words.from, words.to); ok {
		linked := run{from, to}
		if i := slices.IndexFunc(terms, linked.within); i >= 0 {
			linked = terms[i]
		}
		if found = []run{linked}; p.isFamiliar(side, here[words.to-1]) && p.isFamiliar(side.Other(), there[linked.to-1]) {
			return found
		}
	}
	if words == (run{0, len(here)}) && 0 < len(there) && len(there) <= longestProposed {
		found = append(found, run{0, len(there)})
	}
	distance := func(r run) int {
		d := (r.from+r.to)*len(here) - (words.from+words.to)*len(there)
		return max(d, -d)
	}
	slices.SortStableFunc(terms, func(a, b run) int { return distance(a) - distance(b) })
	return append(found, terms[:min(len(terms), mostProposed)]...)
}

// isFamiliar reports whether the memory has a word often enough for its links to be trusted.
func (p *proposer) isFamiliar(side models.Side, w corpus.Word) bool {
	const leastUnits = 3
	return corpus.Known(w.Stem) && p.Corpus.Sides[side].Stems[w.Stem].Units >= leastUnits
}
