package evidence

import (
	"cmp"
	"slices"

	"motjuste/engine/align"
	"motjuste/engine/corpus"
	"motjuste/models"
)

// A Translation is a segment's target, aligned with its source.
type Translation struct {
	corpus.Line
	Links       []align.Link
	Uses        []corpus.Use // for each of the source's mentions; Words is 0 where it is not translated
	Fingerprint uint32
}

func translate(c *corpus.Corpus, source *Source, text string) *Translation {
	t := &Translation{
		Line:        c.Read(models.Target, text),
		Uses:        make([]corpus.Use, len(source.Mentions)),
		Fingerprint: corpus.Fingerprint(source.Text, text),
	}
	if len(t.Words) == 0 || len(source.Words) == 0 {
		return t
	}
	t.Links = linkCompounds(c, source, t.Words, c.Aligner.Align(source.Stems(), t.Stems()))
	a := corpus.Aligned{Source: source.Words, Target: t.Words, Links: t.Links}
	for i, m := range source.Mentions {
		var ok bool
		if t.Uses[i], ok = c.UseOf(a, m); !ok && m.To-m.From == 1 {
			t.Uses[i] = strayUse(c, a, m)
		}
	}
	return t
}

// strayUse finds a known translation of a word among the target words that the aligner left
// alone, as it does where the word order is unusual.
func strayUse(c *corpus.Corpus, a corpus.Aligned, m corpus.Mention) corpus.Use {
	for _, option := range c.Terms.OptionsOf(m.Term) {
		for t, w := range a.Target {
			taken := func(l align.Link) bool { return int(l.Target) == t && a.Source[l.Source].Content }
			if w.Stem == option.Key && w.Content && !slices.ContainsFunc(a.Links, taken) {
				return corpus.NewUse(a, m, t, t+1, t)
			}
		}
	}
	return corpus.Use{}
}

// linkCompounds links a long new word, in a language that forms compounds, to the content words
// beside its translation that have no link: the aligner knows nothing of it, and gives it one word at most.
func linkCompounds(c *corpus.Corpus, source *Source, target []corpus.Word, links []align.Link) []align.Link {
	const shortestCompound = 8 // bytes
	if !c.Languages[models.Source].Compounds || c.Languages[models.Target].Compounds {
		return links
	}
	for _, link := range slices.Clone(links) {
		if w := source.Words[link.Source]; corpus.Known(w.Stem) || !w.Content || w.Span().Len() < shortestCompound {
			continue
		}
		for _, t := range [...]int{int(link.Target) - 1, int(link.Target) + 1} {
			linked := func(l align.Link) bool { return int(l.Target) == t }
			if 0 <= t && t < len(target) && target[t].Content && !slices.ContainsFunc(links, linked) {
				links = append(links, align.Link{Source: link.Source, Target: uint16(t)})
			}
		}
	}
	slices.SortFunc(links, func(a, b align.Link) int { return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target)) })
	return links
}
