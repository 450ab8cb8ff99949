package engine_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"motjuste/engine"
	"motjuste/models"
)

func TestSnapshotsKeepTheirTextUntilReleased(t *testing.T) {
	d := newDesk(t)
	e, path, text := d.open(true), d.path("main.po"), entries("house", "Haus", 10)
	e.Open(path, text)
	random := rand.New(rand.NewPCG(3, 4))
	held := map[*engine.Snapshot]string{}
	for i := range 2000 {
		at := random.IntN(len(text))
		if random.IntN(20) > 0 { // mostly inside a translation, where memory is reused
			at += strings.Index(text[at:]+"Haus", "Haus")
		}
		edit := models.Edit{Span: models.Span{Start: at, End: at}, Text: "xyz"[:random.IntN(4)]}
		if strings.HasPrefix(text[at:], "x") {
			edit.Span.End++
		}
		if text = edit.Apply(text); e.Edit(path, edit) != text {
			t.Fatalf("the text is wrong after edit %d", i)
		}
		if random.IntN(8) == 0 {
			held[e.Snapshot(path)] = text
		}
		for s, want := range held {
			if s.Document.Files[models.Target].Text != want {
				t.Fatalf("edit %d changed a snapshot", i)
			}
			if i%5 == 0 {
				s.Release()
				delete(held, s)
			}
		}
	}
}
