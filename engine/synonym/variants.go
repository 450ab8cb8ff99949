package synonym

import (
	"context"
	"slices"
	"strings"

	"motjuste/engine/parallel"
	"motjuste/models/flat"
)

// leveler removes the differences between accepted spellings of one word.
var leveler = strings.NewReplacer(
	"-", "", "‐", "", "‑", "", " ", "", "・", "", "ph", "f",
	"ヴァ", "バ", "ヴィ", "ビ", "ヴェ", "ベ", "ヴォ", "ボ", "ヴ", "ブ",
	"ァ", "ア", "ィ", "イ", "ゥ", "ウ", "ェ", "エ", "ォ", "オ", "ヂ", "ジ", "ヅ", "ズ",
)

// glides are the katakana after which ア and ヤ sound alike.
const glides = "イキギシジチニヒビピミリ"

// loose returns a spelling that a word shares with its variants: E-Mail and Email,
// Photo and Foto, ギア and ギヤ, モーター and モータ.
func loose(key string) string {
	letters := []rune(strings.TrimSuffix(leveler.Replace(key), "ー"))
	for i := 1; i < len(letters); i++ {
		if letters[i] == 'ヤ' && strings.ContainsRune(glides, letters[i-1]) {
			letters[i] = 'ア'
		}
	}
	return string(letters)
}

func variantHash(key string) uint64 { return flat.Hash(loose(key)) << 32 }

func (g *Guesser) indexVariants(ctx context.Context) error {
	runs, err := parallel.Map(ctx, g.source.Words.Len(), 4096, func(_, from, to int) (entries []uint64) {
		for w := from; w < to; w++ {
			if g.isAttested(word(w)) {
				entries = append(entries, variantHash(g.source.Words.At(w))|uint64(w))
			}
		}
		return entries
	})
	g.Thesaurus.Variants = slices.Concat(runs...)
	slices.Sort(g.Thesaurus.Variants)
	return err
}

// variants returns the attested words that are spellings of a term, the term's own included.
func (g *Guesser) variants(term string) []word {
	var words []word
	key, entries := g.source.key(term), g.Thesaurus.Variants
	hash := variantHash(key)
	for i, _ := slices.BinarySearch(entries, hash); i < len(entries) && entries[i]>>32 == hash>>32; i++ {
		if w := word(entries[i]); loose(g.source.Words.At(int(w))) == loose(key) {
			words = append(words, w)
		}
	}
	return words
}
