// Package glossary reads and writes glossaries, and finds their terms in text.
//
// Matching leans to silence. A term is found in a source, or a forbidden one in a
// target, only where it clearly stands; a required translation counts as present
// wherever something close to it does.
package glossary

import (
	"slices"
	"sync"

	"motjuste/engine/text"
	"motjuste/models"
)

// A Glossary is an immutable set of entries, safe for concurrent use. A nil Glossary is empty.
type Glossary struct {
	scripts [2]*script
	layers  []*layer // the latest first
}

// A layer holds the indexes of a run of entries, which are built on first use.
type layer struct {
	sources func() *index
	banned  func() *index // the target terms that are forbidden whatever the source
}

// New returns a glossary of entries, which the caller must not change afterwards.
// The tokens passed to its methods must come from the same languages.
func New(entries []Entry, languages [2]*text.Language) *Glossary {
	empty := &Glossary{scripts: [2]*script{newScript(languages[0]), newScript(languages[1])}}
	return empty.With(entries)
}

// With returns a glossary in which entries come before those of g, whose indexes it shares.
func (g *Glossary) With(entries []Entry) *Glossary {
	if len(entries) == 0 {
		return g
	}
	indexOf := func(side models.Side, wanted func(*Entry, Term) bool) func() *index {
		return sync.OnceValue(func() *index {
			x := newIndex(g.scripts[side])
			for i := range entries {
				for _, term := range entries[i].Terms[side] {
					if wanted(&entries[i], term) {
						x.add(term.Text, &entries[i])
					}
				}
			}
			return x
		})
	}
	top := &layer{
		sources: indexOf(models.Source, func(e *Entry, _ Term) bool { return e.Binds() }),
		banned: indexOf(models.Target, func(e *Entry, t Term) bool {
			return t.Status == Forbidden && len(e.Terms[models.Source]) == 0
		}),
	}
	return &Glossary{scripts: g.scripts, layers: append([]*layer{top}, g.layers...)}
}

// Empty reports whether there are no entries, so that a caller can spare itself the tokens.
func (g *Glossary) Empty() bool { return g == nil || len(g.layers) == 0 }

// Tokens splits a text as the glossary's terms are split: without the words that a memory has learned, in which a term could hide.
func (g *Glossary) Tokens(side models.Side, s string) []text.Token {
	if g.Empty() {
		return nil
	}
	return g.scripts[side].Tokens(s)
}

// Find returns the terms in the tokens of a source text, in order and without overlaps:
// the longest term wins, and among those of one length the closest in spelling.
func (g *Glossary) Find(source []text.Token) []Hit {
	if g.Empty() {
		return nil
	}
	var found []Hit
	for _, words := range g.scripts[models.Source].readings(source) {
		for _, l := range g.layers {
			found = l.sources().search(found, words)
		}
	}
	return longest(found)
}

// Lookup returns the hit that covers the whole of a source term, if there is one.
func (g *Glossary) Lookup(term string) (Hit, bool) {
	if g.Empty() {
		return Hit{}, false
	}
	tokens := g.scripts[models.Source].Tokens(bare(term))
	hits := g.Find(tokens)
	if len(hits) != 1 || hits[0].Fit < Inflected || !hits[0].Span.Covers(spanOf(tokens)) {
		return Hit{}, false
	}
	return hits[0], true
}

func spanOf(tokens []text.Token) models.Span {
	return models.Span{Start: tokens[0].Span.Start, End: tokens[len(tokens)-1].Span.End}
}

// longest settles overlapping hits, and merges those that fit one span equally well.
func longest(found []Hit) []Hit {
	if len(found) < 2 {
		return found
	}
	slices.SortStableFunc(found, func(a, b Hit) int {
		if a.Span.Len() != b.Span.Len() {
			return b.Span.Len() - a.Span.Len()
		}
		return int(b.Fit) - int(a.Fit)
	})
	var kept []Hit // in text order
	for _, hit := range found {
		i, _ := slices.BinarySearchFunc(kept, hit.Span.Start+1, func(k Hit, end int) int { return k.Span.End - end })
		switch {
		case i == len(kept) || !kept[i].Span.Overlaps(hit.Span):
			kept = slices.Insert(kept, i, hit)
		case kept[i].Span == hit.Span && kept[i].Fit == hit.Fit && !slices.Contains(kept[i].Entries, hit.Entries[0]):
			kept[i].Entries = append(kept[i].Entries, hit.Entries[0])
		}
	}
	for _, hit := range kept {
		slices.SortStableFunc(hit.Entries, func(a, b *Entry) int { return int(a.Tier) - int(b.Tier) })
	}
	return kept
}
