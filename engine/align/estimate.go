package align

import (
	"cmp"
	"slices"

	"motjuste/models/flat"
)

const (
	// Being spelled the same counts as this many links.
	likenessLinks = float32(1)
	// Links added to a word's total, so that a rare word claims little.
	smoothing = float32(1)
	// A couple is dropped when it has less than this share of its rarer word's uses.
	leastShare = float32(0.002)
	nullFloor  = float32(0.1)
	nullScale  = float32(1)
	discount   = float32(0)
)

func (t *trainer) countSample(sample []uint32) {
	for side := range 2 {
		t.inSample[side] = make([]uint32, len(t.frequency[side]))
		for _, pair := range sample {
			for _, word := range t.Words[side].At(int(pair)) {
				t.inSample[side][word]++
			}
		}
	}
}

// estimate rebuilds the model's partners from couples, of which several may name the same words.
func (t *trainer) estimate(couples []couple) {
	frequency := t.frequency
	if t.inSample[0] != nil {
		frequency = t.inSample
	}
	var tokens [2]float32
	for side := range 2 {
		t.linked[side] = zeroed(t.linked[side], len(frequency[side]))
		total := 0
		for _, n := range frequency[side] {
			total += int(n)
		}
		tokens[side] = float32(total)
		for _, c := range couples {
			t.linked[side][c.words[side]] += c.count
		}
	}
	for owner := range 2 {
		lists := flat.Group(len(frequency[owner]), func(emit func(uint32, couple)) {
			for _, c := range couples {
				if (t.frequency[0][c.words[0]] <= t.frequency[1][c.words[1]]) == (owner == 0) {
					emit(c.words[owner], c)
				}
			}
		})
		partners, kept := flat.Lists[Partner]{}, lists.Items[:0]
		for word := range lists.Len() {
			for _, c := range merged(lists.At(word), 1-owner) {
				count := c.count*c.count/(c.count+discount+1e-9) + likenessLinks*c.likeness
				if count < leastShare*float32(frequency[owner][word]) {
					continue
				}
				p := Partner{Word: c.words[1-owner]}
				for side, word := range c.words {
					uses := float32(frequency[side][word])
					unlinked := nullScale * (max(0, uses-t.linked[side][word]) + nullFloor*uses + nullAdd) / tokens[side]
					p.Odds[side] = count / (t.linked[1-side][c.words[1-side]] + smoothing) / unlinked
				}
				partners.Items, kept = append(partners.Items, p), append(kept, c)
			}
			partners.Close()
		}
		t.model.Partners[owner], t.couples[owner] = partners, kept
	}
}

const nullAdd = float32(1)

// merged adds up, in place, the couples that have the same word on a side.
func merged(couples []couple, side int) []couple {
	slices.SortFunc(couples, func(a, b couple) int { return cmp.Compare(a.words[side], b.words[side]) })
	kept := couples[:0]
	for _, c := range couples {
		if n := len(kept); n > 0 && kept[n-1].words == c.words {
			kept[n-1].count += c.count
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}

// leastTranslation is the probability, in its better direction, below which the lexicon omits a translation.
const leastTranslation = 0.01

func (t *trainer) lexicon() flat.Lists[Translation] {
	lexicon := flat.Group(len(t.frequency[0]), func(emit func(uint32, Translation)) {
		for _, couples := range t.couples {
			for _, c := range couples {
				// A word that is hardly ever linked must not look sure of its one weak link.
				forward, backward := c.count/max(1, t.linked[0][c.words[0]]), c.count/max(1, t.linked[1][c.words[1]])
				if max(forward, backward) >= leastTranslation && c.count >= linkThreshold {
					emit(c.words[0], Translation{c.words[1], forward, backward})
				}
			}
		}
	})
	for word := range lexicon.Len() {
		slices.SortFunc(lexicon.At(word), func(a, b Translation) int {
			return cmp.Or(cmp.Compare(b.Forward, a.Forward), cmp.Compare(a.Word, b.Word))
		})
	}
	return lexicon
}
