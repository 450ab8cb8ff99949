package corpus

import (
	"cmp"
	"slices"

	"motjuste/models"
)

const mostOptions = 16

// options groups a term's translations, and drops those that look like slips of the aligner.
func (c *Corpus) options(sightings []sighting, isPhrase bool) []Option {
	target := &c.Sides[models.Target]
	found, byHead := map[ID]Option{}, map[ID]uint32{}
	for _, s := range sightings {
		o, ok := found[s.key]
		if !ok {
			o = Option{Key: s.key, Head: s.head, Words: uint16(s.words)}
		}
		o.Count++
		found[s.key] = o
		byHead[o.Head]++
	}
	// Several words are one translation of a word if its main word mostly comes with the others.
	var partial []Option
	for _, o := range found {
		if !isPhrase && o.Words > 1 && 2*o.Count <= byHead[o.Head] {
			partial = append(partial, o)
		}
	}
	for _, o := range partial {
		delete(found, o.Key)
		found[o.Head] = Option{Key: o.Head, Head: o.Head, Words: 1, Count: found[o.Head].Count + o.Count}
	}
	var options []Option
	for _, o := range found {
		if Credible(int(o.Count), len(sightings), target.IsContent(o.Head)) {
			options = append(options, o)
		}
	}
	slices.SortFunc(options, func(a, b Option) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Key, b.Key)) })
	options = options[:min(len(options), mostOptions)]
	c.establish(options)
	return options
}

// Credible reports whether count links out of total are more than the aligner's noise.
func Credible(count, total int, isContent bool) bool {
	if !isContent {
		return count >= 3 && 5*count >= total
	}
	return total <= 20 || count >= 2 && 400*count >= total
}

// IndexOf returns the index of the option with a key, or -1.
func IndexOf(options []Option, key ID) int {
	return slices.IndexFunc(options, func(o Option) bool { return o.Key == key })
}

func lists(options []Option, key ID) bool { return IndexOf(options, key) >= 0 }
