package predict

import (
	"context"
	"math/rand/v2"
	"slices"

	"motjuste/engine/corpus"
	"motjuste/engine/softmax"
	"motjuste/engine/text"
	"motjuste/models"
)

const (
	orderBits   = 18
	orderWork   = 5_000_000 // pairs of a source and a target word that are learned from
	orderRate   = 0.12      // of gradient descent, at first
	fewestForID = 20        // a rarer word is known by its kind alone
)

// Order is a reordering model: it says which source word the translator will turn to next. It is
// log-linear over hashed pairs of cues, such as the jump and the word jumped to, and is learned
// from the memory's links. With no weights it expects the next word that is not yet covered.
type Order struct{ Weights []float32 }

// A route is how far a translation has come through its source.
// The source's end counts as one more word.
type route struct {
	tags    []uint32 // by source word: its identity, or its kind; odd if it must be translated
	covered []uint8  // by source word: how many target words translate it
	at      int      // the source word translated last, or -1
	word    uint32   // the tag of the last target word
	linked  bool     // that word translates a source word
}

func tag(side *corpus.Side, w corpus.Word) uint32 {
	id := uint32(w.Kind)
	if corpus.Known(w.Form) && side.Forms[w.Form].Count >= fewestForID && (w.Kind == text.Word || w.Kind == text.Punctuation) {
		id = 8 + w.Stem
	}
	return id<<1 | bit(isSubstantial(w))
}

// isSubstantial reports whether a word must have a counterpart in the other language.
func isSubstantial(w corpus.Word) bool { return w.Content || isVerbatim(w.Kind) }

// isVerbatim reports whether tokens of a kind are copied, not translated.
func isVerbatim(k text.Kind) bool { return k == text.Number || k.IsCode() }

const edgeTag = 7 << 1

func newRoute(source *corpus.Side, words []corpus.Word) route {
	r := route{tags: make([]uint32, 0, len(words)+1), covered: make([]uint8, len(words)+1), at: -1, word: edgeTag}
	for _, w := range words {
		r.tags = append(r.tags, tag(source, w))
	}
	r.tags = append(r.tags, edgeTag)
	return r
}

func (r *route) cover(j int) {
	r.covered[j] = min(r.covered[j]+1, 2)
	r.at, r.linked = j, true
}

// isDue reports whether source word j is still to be translated.
func (r *route) isDue(j int) bool { return r.tags[j]&1 == 1 && r.covered[j] == 0 }

// jumpClass is exact for short jumps, and ever coarser for long ones.
func jumpClass(jump int) uint32 {
	size := max(jump, -jump)
	if size > 4 {
		size = min(4+(size-2)/3, 9)
	}
	return uint32(size<<1) | bit(jump < 0)
}

const orderCues = 15

// attend appends the probability of each source word. Where slots is not nil, it appends the weights' indexes to it.
func (o *Order) attend(attention []float32, r *route, slots *[][orderCues]uint32) []float32 {
	tagAt := func(j int) uint32 {
		if j < 0 || j >= len(r.tags) {
			return edgeTag
		}
		return r.tags[j]
	}
	isCovered := func(j int) uint32 { return bit(j < 0 || j < len(r.tags) && r.covered[j] > 0) }
	due, dueBeforeAt := 0, 0
	for j := range r.tags {
		if r.isDue(j) {
			due, dueBeforeAt = due+1, dueBeforeAt+int(bit(j <= r.at))
		}
	}
	dueBefore, first := 0, len(attention)
	from, beyond, word := mix(1, tagAt(r.at)), mix(2, tagAt(r.at+1)), mix(3, r.word)
	for j, own := range r.tags {
		isDue := int(bit(r.isDue(j)))
		skipped := max(dueBefore-dueBeforeAt, dueBeforeAt-dueBefore-isDue)
		status := uint32(r.covered[j])<<2 | bit(own == edgeTag)<<1 | own&1
		way := uint32(min(skipped, 2))<<3 | bit(j < r.at)<<2 | bit(j == r.at || j == r.at+1)<<1 | isCovered(j)
		cues := [orderCues]uint32{
			mix(4, jumpClass(j-r.at)<<8|status<<1|bit(r.linked)),
			mix(5, uint32(min(skipped, 6))<<16|way<<8|status),
			mix(6, isCovered(j-2)<<19|isCovered(j-1)<<18|isCovered(j+1)<<17|isCovered(j+2)<<16|way<<8|status),
			mix(7, uint32(min(dueBefore, 4))<<16|uint32(min(due-dueBefore-isDue, 4))<<8|bit(r.at < 0)<<7|status),
			mix(from, way), mix(beyond, way), mix(word, way<<8|status), mix(word+1, own<<1|isCovered(j)), mix(word+2, tagAt(j+1)),
			mix(8<<8|way, own), mix(9<<8|way, tagAt(j+1)), mix(10<<8|way, tagAt(j-1)), mix(11<<8|way, tagAt(j+2)),
			mix(12<<8|uint32(min(dueBefore, 3))<<1|bit(r.at < 0), tagAt(j+1)),
			mix(13<<8|uint32(min(due-dueBefore-isDue, 2))<<2|isCovered(j-1)<<1|isCovered(j), own),
		}
		score := -0.7*float32(min(skipped, 5)) - 3*float32(isCovered(j)) - 0.5*float32(bit(j != r.at+1))
		for i, cue := range cues {
			cues[i] = cue >> (32 - orderBits)
			score += o.Weights[cues[i]]
		}
		if attention = append(attention, score); slots != nil {
			*slots = append(*slots, cues)
		}
		dueBefore += isDue
	}
	softmax.Normalize(attention[first:])
	return attention
}

// learnOrder makes one pass of stochastic gradient descent over a sample of the units that are not held out.
func learnOrder(ctx context.Context, c *corpus.Corpus, heldOut []bool) Order {
	const longest = 80 // tokens; longer units are dear, and their links poor
	var (
		o              = Order{make([]float32, 1<<orderBits)}
		source, target []corpus.Word
		attention      []float32
		slots          [][orderCues]uint32
		work           int
	)
	for _, unit := range rand.New(rand.NewPCG(1, 1)).Perm(len(c.Units)) {
		if work >= orderWork || ctx.Err() != nil {
			break
		}
		source = c.Sides[models.Source].AppendWords(source[:0], uint32(unit))
		target = c.Sides[models.Target].AppendWords(target[:0], uint32(unit))
		if max(len(source), len(target)) > longest || heldOut[unit] {
			continue
		}
		links, r := c.Links.At(unit), newRoute(&c.Sides[models.Source], source)
		goals := slices.Repeat([]int{len(source)}, len(target)+1) // the first source word of each target word, or of the next that has one
		for _, link := range slices.Backward(links) {
			goals[link.Target] = int(link.Source)
		}
		for t := len(target) - 1; t >= 0; t-- {
			if goals[t] == len(source) {
				goals[t] = goals[t+1]
			}
		}
		for t, goal := range goals {
			slots = slots[:0]
			attention = o.attend(attention[:0], &r, &slots)
			attention[goal]--
			o.descend(attention, slots, orderRate*(1.05-float32(work)/orderWork))
			if work += len(source); t < len(target) {
				r.word, r.linked = tag(&c.Sides[models.Target], target[t]), false
			}
			for _, link := range links {
				if int(link.Target) == t {
					r.cover(int(link.Source))
				}
			}
		}
	}
	return o
}

func (o *Order) descend(misses []float32, slots [][orderCues]uint32, rate float32) {
	for j, miss := range misses {
		if miss < -0.005 || miss > 0.005 {
			for _, slot := range slots[j] {
				o.Weights[slot] -= rate * miss
			}
		}
	}
}
