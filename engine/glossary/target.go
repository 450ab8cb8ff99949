package glossary

import (
	"math"
	"slices"
	"strings"

	"motjuste/engine/text"
	"motjuste/models"
)

// Rendering returns the first of the hit's allowed translations that a target uses, and where.
func (g *Glossary) Rendering(hit Hit, target []text.Token) (Translation, models.Span, bool) {
	for _, allowed := range hit.Allowed() {
		if span, ok := g.Locate(allowed.Text, target); ok {
			return allowed, span, true
		}
	}
	return Translation{}, models.Span{}, false
}

// Locate returns where a target uses a term, and is generous about it: the term may be
// inflected, derived, part of a compound, or have its words apart and in another order.
func (g *Glossary) Locate(term string, target []text.Token) (models.Span, bool) {
	if g == nil {
		return models.Span{}, false
	}
	s := g.scripts[models.Target]
	wanted := s.termWords(term)
	for _, words := range s.readings(target) {
		if runs := s.runs(wanted, words); len(runs) > 0 {
			return slices.MaxFunc(runs, func(a, b Hit) int { return int(a.Fit) - int(b.Fit) }).Span, true
		}
		if span, ok := s.scattered(wanted, words); ok {
			return span, true
		}
	}
	return models.Span{}, false
}

// A Misuse is a forbidden term in a target.
type Misuse struct {
	Span models.Span
	Translation
	Hit *Hit // the source term that it must not translate, or nil if it is forbidden everywhere
}

// Misuses returns the forbidden terms in a target, given the hits in its source.
// Words that belong to an allowed translation of any hit are no misuse.
func (g *Glossary) Misuses(hits []Hit, target []text.Token) []Misuse {
	if g.Empty() {
		return nil
	}
	s := g.scripts[models.Target]
	var misuses []Misuse
	for _, words := range s.readings(target) {
		add := func(at Hit, t Translation, source *Hit) {
			known := slices.ContainsFunc(misuses, func(m Misuse) bool { return m.Span.Overlaps(at.Span) })
			if at.Fit > InCompound && !known && !s.isAllowed(at, hits, words) {
				misuses = append(misuses, Misuse{at.Span, t, source})
			}
		}
		for i, hit := range hits {
			for _, t := range hit.Forbidden() {
				for _, at := range s.runs(s.termWords(t.Text), words) {
					if hit.Fit > InCompound {
						add(at, t, &hits[i])
					}
				}
			}
		}
		for _, l := range g.layers {
			for _, at := range longest(l.banned().search(nil, words)) {
				add(at, Translation{Term{at.Term, Forbidden}, at.Entries[0]}, nil)
			}
		}
	}
	slices.SortFunc(misuses, func(a, b Misuse) int { return a.Span.Start - b.Span.Start })
	return misuses
}

// isAllowed reports whether the words of a seeming misuse are a longer allowed term, or fit one as well.
func (s *script) isAllowed(misuse Hit, hits []Hit, words []word) bool {
	for _, hit := range hits {
		for _, t := range hit.Allowed() {
			for _, at := range s.runs(s.termWords(t.Text), words) {
				if at.Span.Covers(misuse.Span) && (at.Span != misuse.Span || at.Fit >= misuse.Fit) {
					return true
				}
			}
		}
	}
	return false
}

// runs returns the places where the words of a term stand in a row.
func (s *script) runs(term, words []word) []Hit {
	var runs []Hit
	for first := 0; len(term) > 0 && first+len(term) <= len(words); first++ {
		run, fit := words[first:first+len(term)], Exact
		for i := 0; i < len(term) && fit != none; i++ {
			fit = min(fit, s.fit(&term[i], &run[i]))
		}
		last := &run[len(run)-1]
		if !run[0].opens || !last.shuts {
			fit = min(fit, InCompound)
		}
		if fit != none {
			runs = append(runs, Hit{Span: models.Span{Start: run[0].Span.Start, End: last.Span.End}, Fit: fit})
		}
	}
	return runs
}

// scattered looks for something like each content word of a term, and returns the place of the first.
func (s *script) scattered(term, words []word) (span models.Span, ok bool) {
	if s.Unspaced {
		return s.uninflected(term, words)
	}
	plain := make([]string, len(words))
	for i, w := range words {
		plain[i] = s.plain(w.fold)
	}
	hasContent := slices.ContainsFunc(term, func(w word) bool { return s.IsContent(w.Token) })
	for _, t := range term {
		if hasContent && !s.IsContent(t.Token) && t.Kind != text.Number {
			continue
		}
		at := s.resembling(t.fold, plain)
		if at < 0 {
			return span, false
		}
		if !ok {
			span, ok = words[at].Span, true
		}
	}
	return span, ok
}

// uninflected finds a Japanese verb or adjective by its kanji, or a verbal noun without its する.
func (s *script) uninflected(term, words []word) (models.Span, bool) {
	root := len(term)
	for root > 0 && isHiragana(term[root-1].fold) {
		root--
	}
	if runs := s.runs(term[:root], words); len(runs) > 0 {
		return runs[0].Span, true
	}
	return models.Span{}, false
}

func isHiragana(letter string) bool { return "ぁ" <= letter && letter <= "ゖ" }

// longestParticle is that of zusammen-, in bytes.
const longestParticle = 8

// resembling returns the first of the plain words that holds the root of a term's word, or -1.
func (s *script) resembling(fold string, words []string) int {
	if at := s.holding(fold, words); at >= 0 {
		return at
	}
	// A verb may have parted from its particle (fügt … hinzu, hinzugefügt), and
	// a compound may be written in pieces (E-Mail-Adresse, Ein- und Ausgabe).
	for cut := range fold {
		front, rest := s.plain(fold[:cut]), fold[cut:]
		if cut == 0 || letters(rest) < shortestRoot || len(fold) > longestWord {
			continue
		}
		isParticle := s.Compounds && cut > 1 && cut <= longestParticle
		starts := func(w string) bool {
			return w == front || isParticle && strings.HasPrefix(w, front) && s.holding(rest, []string{w}) == 0
		}
		if slices.ContainsFunc(words, starts) {
			if at := s.holding(rest, words); at >= 0 {
				return at
			}
		}
	}
	return -1
}

// holding returns the first of the plain words that starts with the root of a
// term's word or, unless it is short enough to do so by chance, contains it.
func (s *script) holding(fold string, words []string) int {
	// What derivation leaves of a word: affich-age, систем-ный. Where compounds are one word,
	// that could be all of another compound's first part.
	const rootShare, longestCompoundEnding = 0.6, 2
	whole := []rune(s.plain(fold))
	size := max(shortestRoot, int(math.Ceil(rootShare*float64(len(whole)))))
	if s.Compounds {
		size = max(shortestRoot, len(whole)-longestCompoundEnding)
	}
	size = min(size, len(whole))
	if size == shortestRoot && strings.ContainsRune(vowels, whole[size-1]) { // okno, oknem
		size--
	}
	root := string(whole[:size])
	if stem := s.plain(s.stem(fold)); letters(stem) < size {
		root, size = stem, letters(stem)
	}
	anywhere := size >= shortestRoot || s.Particles || s.Compounds && size >= shortestPart
	return slices.IndexFunc(words, func(w string) bool {
		if anywhere {
			return strings.Contains(w, root)
		}
		return strings.HasPrefix(w, root) && letters(w) <= len(whole)+s.longestEnding() ||
			len(whole) >= shortestRoot && strings.Contains(w, string(whole))
	})
}
