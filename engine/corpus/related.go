package corpus

import (
	"strings"
	"unicode/utf8"

	"motjuste/engine/text"
	"motjuste/models"
)

// Related reports whether two target stems are of one word family, such as "wählen" and
// "auswählen", or a word and its compound. To prefer one of them is grammar, not word choice.
func (c *Corpus) Related(a, b ID) bool {
	if a == b || !Known(a) || !Known(b) {
		return a == b
	}
	names := &c.Sides[models.Target].StemNames
	short, long := text.Unaccent(names.At(int(a))), text.Unaccent(names.At(int(b)))
	if len(short) > len(long) {
		short, long = long, short
	}
	const shortestRoot = 4 // bytes: four letters, or two ideographs
	common := 0
	for common < len(short) && short[common] == long[common] {
		common++
	}
	if common == len(short) && utf8.RuneCountInString(short) >= 3 {
		return true
	}
	return len(short) >= shortestRoot && strings.Contains(long, short) || common >= shortestRoot && 3*common >= 2*len(short)
}

// Rivals returns a term's established translations, the most frequent first: those with at least
// a tenth of its uses and five in all, one for each word family. A term with two is ambiguous.
func (c *Corpus) Rivals(term ID) []Option {
	const leastShare, fewestUses = 0.1, 5
	var (
		rivals []Option
		total  float64
	)
	options, target := c.Terms.OptionsOf(term), &c.Sides[models.Target]
	for _, o := range options {
		total += float64(o.Count)
	}
next:
	for _, o := range options {
		if o.Count < fewestUses || float64(o.Count) < leastShare*total || !target.Forms[target.Stems[o.Head].Form].Content {
			continue
		}
		for _, r := range rivals {
			if c.Related(r.Head, o.Head) {
				continue next
			}
		}
		rivals = append(rivals, o)
	}
	return rivals
}
