package memory

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"weak"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
)

// A Sketch is a segment's number of counted words, and the set of their keys hashed to 112 bits.
type Sketch struct{ Low, High uint64 }

const lengthShift = 48 // the length is above this many bits of High

func sketchOf(words []corpus.Word) Sketch {
	s := Sketch{High: uint64(len(words)) << lengthShift}
	for _, w := range words {
		if bit := uint64(keyOf(w.Stem, w.Kind)*2654435761) * (64 + lengthShift) >> 32; bit < 64 {
			s.Low |= 1 << bit
		} else {
			s.High |= 1 << (bit - 64)
		}
	}
	return s
}

func (s Sketch) length() int { return int(s.High >> lengthShift) }

// held returns how many of s's words t may have too.
func (s Sketch) held(t Sketch) int {
	return s.length() - bits.OnesCount64(s.Low&^t.Low) - bits.OnesCount64((s.High&^t.High)<<(64-lengthShift))
}

// mayScore reports whether two segments could match by a score. It errs only toward yes.
func (s Sketch) mayScore(t Sketch, score int) bool {
	return 100*min(s.held(t), t.held(s)) >= score*max(s.length(), t.length())
}

// draftSketches maps a weak pointer to a draft's shelf to its rows' sketches. A shelf
// lasts exactly as long as a document's sources stay the same, so they are made once.
var draftSketches sync.Map

func sketchesOf(d *evidence.Draft) []Sketch {
	shelf := d.Shelf()
	id := weak.Make(shelf)
	if sketches, ok := draftSketches.Load(id); ok {
		return sketches.([]Sketch)
	}
	sketches := make([]Sketch, len(d.Rows))
	for i, row := range d.Rows {
		sketches[i] = sketchOf(counted(slices.Clone(row.Source().Words)))
	}
	draftSketches.Store(id, sketches)
	runtime.AddCleanup(shelf, func(id weak.Pointer[corpus.Shelf]) { draftSketches.Delete(id) }, id)
	return sketches
}
