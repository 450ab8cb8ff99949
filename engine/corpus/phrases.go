package corpus

import (
	"context"
	"maps"
	"slices"

	"motjuste/models"
)

const (
	phraseSample = 150_000 // units in which phrases are looked for
	// A phrase is translated the same way, as a whole, at least this often,
	fewestPhraseUses = 3
	// and makes up this share of the uses of its rarer end.
	leastPhraseShare = 0.04
)

// findPhrases lists the runs of source words that the memory translates as a whole, time and again.
func (c *Corpus) findPhrases(ctx context.Context) error {
	type translated struct {
		stems [longestPhrase]ID
		words uint8
		key   ID
	}
	stems := c.Sides[models.Source].Stems
	stride := 1 + len(c.Units)/phraseSample
	counts := map[translated]int{}
	err := inRounds(ctx, len(c.Units)/stride, func(from, to int) (found []translated) {
		var a Aligned
		for i := from; i < to; i++ {
			c.load(&a, uint32(i*stride))
			for start, w := range a.Source {
				if !w.Content || stems[w.Stem].Units < fewestPhraseUses {
					continue
				}
				for end := range phraseEnds(a.Source, start) {
					m := Mention{From: start, To: end}
					if r, ok := c.render(a, m); ok && stems[a.Source[end-1].Stem].Units >= fewestPhraseUses && isWhole(a, m, r) {
						t := translated{words: uint8(end - start), key: KeyOf(a.Target[r.from:r.to])}
						for j, w := range a.Source[start:end] {
							t.stems[j] = w.Stem
						}
						found = append(found, t)
					}
				}
			}
		}
		return found
	}, func(found []translated) {
		for _, t := range found {
			counts[t]++
		}
	}, func(int) {})

	keys := map[string]bool{}
	c.Terms.Opens = make([]bool, len(stems))
	for t, count := range counts {
		rarer := min(stems[t.stems[0]].Units, stems[t.stems[t.words-1]].Units)
		if count >= fewestPhraseUses && float64(count*stride) >= leastPhraseShare*float64(rarer) {
			words := make([]Word, t.words)
			for i := range words {
				words[i].Stem = t.stems[i]
			}
			keys[string(phraseKey(nil, words))] = true
			c.Terms.Opens[t.stems[0]] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		c.Terms.Phrases.Add(key)
	}
	return err
}

// isWhole reports whether no content word of a mention is translated outside its rendering.
func isWhole(a Aligned, m Mention, r rendering) bool {
	for _, link := range a.Links {
		s, t := int(link.Source), int(link.Target)
		if m.From <= s && s < m.To && a.Source[s].Content && (t < r.from || t >= r.to) {
			return false
		}
	}
	return true
}
