package corpus

import (
	"slices"

	"motjuste/engine/align"
	"motjuste/engine/text"
	"motjuste/models"
)

// An Aligned is a unit or a translated segment, split and linked.
type Aligned struct {
	Source, Target []Word
	Links          []align.Link
}

// A rendering is the target words [from, to) that translate a mention, and the main one.
type rendering struct{ from, to, head int }

// among reports whether a rendering is one of the options, and cuts it down to its main word if only that is.
func (r rendering) among(options []Option, target []Word) (rendering, bool) {
	switch {
	case lists(options, KeyOf(target[r.from:r.to])):
		return r, true
	case lists(options, target[r.head].Stem):
		return rendering{r.head, r.head + 1, r.head}, true
	}
	return r, false
}

// render finds a mention's translation.
func (c *Corpus) render(a Aligned, m Mention) (r rendering, ok bool) {
	var buffer [8]int
	linked, best := buffer[:0], float32(-1)
	for _, link := range a.Links {
		if s, t := int(link.Source), int(link.Target); m.From <= s && s < m.To && a.Target[t].Kind == text.Word {
			linked = append(linked, t)
		}
	}
	if len(linked) == 1 && m.To-m.From == 1 && c.isRareCompound(a.Source[m.From]) {
		for _, t := range [...]int{linked[0] - 1, linked[0] + 1} {
			isTaken := func(l align.Link) bool { return int(l.Target) == t && a.Source[l.Source].Content }
			if 0 <= t && t < len(a.Target) && a.Target[t].Content && !slices.ContainsFunc(a.Links, isTaken) {
				linked = append(linked, t)
			}
		}
	}
	for _, t := range linked {
		var score float32
		if len(linked) > 1 {
			score = c.Affinity(a.Source[m.To-1].Stem, a.Target[t].Stem)
		}
		if a.Target[t].Content {
			score++
		}
		if score > best {
			best, r = score, rendering{t, t + 1, t}
		}
	}
	if len(linked) < 2 {
		return r, len(linked) == 1
	}
	// Grow over the mention's other content words, and over up to two words like "de la" between them.
	belongs := func(t int) bool { return a.Target[t].Content && slices.Contains(linked, t) }
	bridges := func(t int) bool {
		w := a.Target[t]
		return !w.Content && (w.Kind == text.Word || c.isHyphen(w))
	}
	for t := r.to; t < min(len(a.Target), r.to+3, r.from+longestPhrase) && (belongs(t) || bridges(t)); t++ {
		if belongs(t) {
			r.to = t + 1
		}
	}
	for t := r.from - 1; t >= max(0, r.from-3, r.to-longestPhrase) && (belongs(t) || bridges(t)); t-- {
		if belongs(t) {
			r.from = t
		}
	}
	return r, true
}

// isRareCompound reports whether a word is probably translated by several, of which the aligner,
// having hardly seen it, links just one. The words beside that one which nothing else claims are then its own.
func (c *Corpus) isRareCompound(w Word) bool {
	const shortest, mostUnits = 10, 2 // bytes, and units that hold it
	source := &c.Sides[models.Source]
	switch {
	case !c.Languages[models.Source].Compounds || c.Languages[models.Target].Compounds:
		return false
	case !Known(w.Form):
		return w.Span().Len() >= shortest
	}
	return source.Stems[w.Stem].Units <= mostUnits && len(source.FormNames.At(int(w.Form))) >= shortest
}

func (c *Corpus) isHyphen(w Word) bool {
	return w.Kind == text.Punctuation && Known(w.Form) && c.Sides[models.Target].FormNames.At(int(w.Form)) == "-"
}

// Affinity is p(t|s) p(s|t) for a source and a target stem.
func (c *Corpus) Affinity(source, target ID) float32 {
	for _, t := range c.Aligner.Translations(source) {
		if t.Word == target {
			return t.Forward * t.Backward
		}
	}
	return 0
}

// UseOf returns a mention's use, if the target translates it. Unit and Before are left to the caller.
// A translation of several words counts as its main word, unless the memory knows it whole or not at all.
func (c *Corpus) UseOf(a Aligned, m Mention) (Use, bool) {
	r, ok := c.render(a, m)
	if !ok {
		return Use{}, false
	}
	options := c.Terms.OptionsOf(m.Term)
	if r, ok = r.among(options, a.Target); !ok && !a.Target[r.head].Content {
		return Use{}, false
	}
	return NewUse(a, m, options, r.from, r.to, r.head), true
}

// NewUse describes a mention as translated by the target words [from, to), of which head is the main one.
func NewUse(a Aligned, m Mention, options []Option, from, to, head int) Use {
	use := Use{
		Key: KeyOf(a.Target[from:to]), Form: a.Source[m.To-1].Form, TargetForm: a.Target[head].Form,
		Around: Around(a.Source, m), From: uint16(m.From), TargetFrom: uint16(from), Words: uint8(to - from),
	}
	use.Option = uint8(IndexOf(options, use.Key)) // -1 is Unlisted
	for i, at := range [...]int{from - 1, to} {
		if 0 <= at && at < len(a.Target) {
			use.TargetAround[i] = shortHash(a.Target[at], a.Target[at].Form)
		}
	}
	return use
}
