package align

import (
	"context"

	"motjuste/engine/parallel"
)

// A trainer holds what training needs besides the model.
type trainer struct {
	Bitext                // the sample, with compounds split
	frequency [2][]uint32 // in it, by side and word
	model     *Model
	couples   [2][]couple // along the items of model.Partners
}

// train returns the model of a sample of a text, without its lexicon.
func train(ctx context.Context, b *Bitext, sample []int, advance func(pairs int)) (*Model, error) {
	t := &trainer{Bitext: Bitext{Spellings: b.Spellings}, model: new(Model)}
	for side := range 2 {
		t.model.Parts[side] = compounds(b.Spellings[side], b.Spellings[1-side], b.frequency(side))
	}
	var w workspace
	for _, i := range sample {
		w.split(t.model, b.pair(i))
		t.Words[0].Append(w.parts[0]...)
		t.Words[1].Append(w.parts[1]...)
	}
	for side := range 2 {
		t.frequency[side] = t.Bitext.frequency(side)
		t.model.Jumps[side] = newJumps(t.frequency[side])
	}
	if err := t.seed(ctx); err != nil {
		return nil, err
	}
	t.estimate()
	advance(len(sample))
	for range rounds {
		if err := t.count(ctx); err != nil {
			return nil, err
		}
		t.estimate()
		advance(len(sample))
	}
	return t.model, nil
}

// wholeLink is one link in a tally. Whole numbers add up the same in any order, as floats do not.
const wholeLink = 1 << 16

// A tally is what one core has counted in a round.
type tally struct {
	lattice
	links [2][]uint64 // along the trainer's couples
	jumps [2]jumpCounts
}

// count sets the couples' counts to the links that both directions agree on, and the model's jumps to theirs.
func (t *trainer) count(ctx context.Context) error {
	tallies := make([]tally, min(parallel.Workers(), 1+t.Words[0].Len()/chunkSize))
	for i := range tallies {
		tallies[i].links = [2][]uint64{make([]uint64, len(t.couples[0])), make([]uint64, len(t.couples[1]))}
	}
	err := parallel.Chunks(ctx, t.Words[0].Len(), chunkSize, func(worker, from, to int) {
		for i := from; i < to; i++ {
			pieces(t.pair(i), func(piece [2][]uint32, _ [2]int) { tallies[worker].count(t.model, piece) })
		}
	})
	for side := range 2 {
		for i := range t.couples[side] {
			var sum uint64
			for w := range tallies {
				sum += tallies[w].links[side][i]
			}
			t.couples[side][i].count = float32(sum) / wholeLink
		}
		var jumps jumpCounts
		for w := range tallies {
			jumps.add(&tallies[w].jumps[side])
		}
		t.model.Jumps[side].estimate(&jumps)
	}
	return err
}

// Jumps are counted between links that have at least this much agreement.
const countedJump = 0.1

func (t *tally) count(m *Model, pair [2][]uint32) {
	t.fill(m, pair)
	t.infer(m)
	var landing [2][256]uint8 // by side and position: 1 + where the word is linked
	for i := range t.cells {
		c := &t.cells[i]
		agreed := c.agreed()
		t.links[c.owner][c.entry] += uint64(int64(agreed * wholeLink))
		if agreed > countedJump {
			for side := range 2 {
				if c.posterior[side] > 0.5 {
					landing[side][c.at[side]] = c.at[1-side] + 1
				}
			}
		}
	}
	for side, words := range pair {
		from := 0
		for i, word := range words {
			if to := int(landing[side][i]); to != 0 {
				t.jumps[side].count(m.Jumps[side].class(word), to-from)
				from = to
			}
		}
	}
}

const (
	// Being spelled the same counts as this many links.
	likenessLinks = 3
	// Links added to a word's total, so that a rare word claims little.
	smoothing = 3
	// A small count shrinks by about this much, so that a rare word settles on few partners.
	discount = 0.2
	// A couple is dropped when it has less than this share of its rarer word's uses.
	leastShare = 0.002
	// However often a word is linked, it may translate nothing in this share of its uses.
	leastUnlinked = 0.03
	// Agreement misses many true links, so only this share of what it leaves counts as unlinked.
	unlinkedTrust = 0.3
	// A word is taken to be rare among this many more, or no word of a tiny memory would be telling.
	unseenTokens = 500
)

// estimate sets the model's partners from the couples' counts, and drops the couples that have faded.
func (t *trainer) estimate() {
	var linked [2][]float32 // by side and word
	for side := range 2 {
		linked[side] = make([]float32, len(t.frequency[side]))
		for _, couples := range t.couples {
			for _, c := range couples {
				linked[side][c.words[side]] += c.count
			}
		}
	}
	for owner, couples := range t.couples {
		partners, kept := &t.model.Partners[owner], couples[:0]
		partners.Ends, partners.Items = partners.Ends[:0], partners.Items[:0]
		for word, uses := range t.frequency[owner] {
			for ; len(couples) > 0 && couples[0].words[owner] == uint32(word); couples = couples[1:] {
				c := couples[0]
				count := c.count*c.count/(c.count+discount) + likenessLinks*c.likeness
				if count < leastShare*float32(uses) {
					continue
				}
				p := Partner{Word: c.words[1-owner]}
				for side, word := range c.words {
					uses := float32(t.frequency[side][word])
					unlinked := unlinkedTrust * (max(0, uses-linked[side][word]) + leastUnlinked*uses + 1) / (float32(len(t.Words[side].Items)) + unseenTokens)
					p.Odds[side] = count / (linked[1-side][c.words[1-side]] + smoothing) / unlinked
				}
				partners.Items, kept = append(partners.Items, p), append(kept, c)
			}
			partners.Close()
		}
		t.couples[owner] = kept
	}
}
