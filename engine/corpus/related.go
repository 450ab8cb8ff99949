package corpus

import (
	"slices"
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
	if a := skeleton(short); len(a) >= 3 && a == skeleton(long) {
		return true
	}
	return len(short) >= shortestRoot && strings.Contains(long, short) || common >= shortestRoot && 3*common >= 2*len(short)
}

// skeleton returns a stem's consonants, which survive a change of vowel: sterben, starb, gestorben.
func skeleton(stem string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("aeiou", r) {
			return -1
		}
		return r
	}, strings.TrimPrefix(stem, "ge"))
}

// Rivals returns a term's established translations, the most frequent first, if it has several.
// Such a term is ambiguous.
func (t *Terms) Rivals(term ID) []Option {
	options := t.OptionsOf(term)
	n := 0
	for n < len(options) && options[n].Established {
		n++
	}
	if n < 2 {
		return nil
	}
	return options[:n]
}

// establish marks the options with at least a tenth of the uses and five in all,
// one for each word family, and moves them to the front.
func (c *Corpus) establish(options []Option) {
	const leastShare, fewestUses, leastOfTarget = 0.1, 5, 0.03
	target := &c.Sides[models.Target]
	var total float64
	for _, o := range options {
		total += float64(o.Count)
	}
	n := 0
	for i, o := range options {
		related := func(r Option) bool { return c.Related(r.Head, o.Head) }
		// A frequent word that is seldom linked to the term merely stands near its translation.
		bystander := float64(o.Count) < min(2*leastShare*total, leastOfTarget*float64(target.Stems[o.Head].Units))
		if o.Count >= fewestUses && float64(o.Count) >= leastShare*total && target.IsContent(o.Head) && !bystander && (n == 0 || !c.isName(o.Head)) && !slices.ContainsFunc(options[:n], related) {
			copy(options[n+1:i+1], options[n:i])
			o.Established = true
			options[n] = o
			n++
		}
	}
}

// isName reports whether a target word is mostly copied from the source with its capital.
// As a second translation of a term it is only a neighbour, like the name after "Sir".
func (c *Corpus) isName(stem ID) bool {
	source, target := &c.Sides[models.Source], &c.Sides[models.Target]
	form, ok := source.FormNames.Find(target.Name(stem))
	return ok && text.IsCapitalized(target.Name(stem)) && source.Forms[form].Plain == form &&
		2*source.Forms[form].Count >= target.Stems[stem].Units
}
