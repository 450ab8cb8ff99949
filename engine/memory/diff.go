package memory

import (
	"github.com/aymanbagabas/go-udiff/lcs"

	"motjuste/engine/corpus"
	"motjuste/models"
)

// hunks returns the runs of tokens in which two lines differ by some id, and calls same for each other pair of tokens, in order.
func hunks(before, after corpus.Line, id func(corpus.Word) corpus.ID, same func(i, j int)) []lcs.Diff {
	ids := func(line corpus.Line) []rune {
		ids := make([]rune, len(line.Words))
		for i, w := range line.Words {
			ids[i] = rune(id(w))
		}
		return ids
	}
	hunks := lcs.DiffRunes(ids(before), ids(after))
	i, j := 0, 0
	for _, h := range append(hunks, lcs.Diff{Start: len(before.Words)}) {
		for ; i < h.Start; i, j = i+1, j+1 {
			same(i, j)
		}
		i, j = h.End, h.ReplEnd
	}
	return hunks
}

// Diff compares two texts word by word. The pieces that are the same or removed
// spell the old text, and those that are the same or added spell the new one.
func Diff(before, after corpus.Line) []models.Change {
	var d differ
	var oldAt, newAt int32
	hunks(before, after, func(w corpus.Word) corpus.ID { return w.Form }, func(i, j int) {
		a, b := before.Words[i], after.Words[j]
		d.compare(before.Text[oldAt:a.Start], after.Text[newAt:b.Start])
		d.compare(spelling(before, i), spelling(after, j)) // an accelerator mark may differ
		oldAt, newAt = a.End, b.End
	})
	d.compare(before.Text[oldAt:], after.Text[newAt:])
	d.flush()
	return d.changes
}

// A differ gathers pieces into as few changes as it can.
type differ struct {
	changes              []models.Change
	same, removed, added []byte // pending, in this order
}

// compare adds what stands at the same place in both texts. A space at either end of both is no change.
func (d *differ) compare(before, after string) {
	if before == after {
		d.keep(before)
		return
	}
	isSpace := func(a, b byte) bool { return a == b && a <= ' ' }
	if before != "" && after != "" && isSpace(before[0], after[0]) {
		d.keep(before[:1])
		before, after = before[1:], after[1:]
	}
	space := ""
	if n, m := len(before)-1, len(after)-1; n >= 0 && m >= 0 && isSpace(before[n], after[m]) {
		before, after, space = before[:n], after[:m], before[n:]
	}
	d.removed, d.added = append(d.removed, before...), append(d.added, after...)
	d.keep(space)
}

func (d *differ) keep(text string) {
	if text != "" && len(d.removed)+len(d.added) > 0 {
		d.flush()
	}
	d.same = append(d.same, text...)
}

func (d *differ) flush() {
	for _, c := range []models.Change{{Op: models.Same, Text: string(d.same)}, {Op: models.Removed, Text: string(d.removed)}, {Op: models.Added, Text: string(d.added)}} {
		if c.Text != "" {
			d.changes = append(d.changes, c)
		}
	}
	d.same, d.removed, d.added = d.same[:0], d.removed[:0], d.added[:0]
}
