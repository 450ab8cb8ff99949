package evidence

import (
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
	t.Links = c.Aligner.Align(source.Stems(), t.Stems())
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
	options := c.Terms.OptionsOf(m.Term)
	for _, option := range options {
		for t, w := range a.Target {
			taken := func(l align.Link) bool { return int(l.Target) == t && a.Source[l.Source].Content }
			if w.Stem == option.Key && w.Content && !slices.ContainsFunc(a.Links, taken) {
				return corpus.NewUse(a, m, options, t, t+1, t)
			}
		}
	}
	return corpus.Use{}
}
