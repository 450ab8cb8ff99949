package learn

import (
	"runtime/debug"
	"sync"

	"motjuste/engine/project"
)

// learningGCPercent is how far the heap may grow past what is live while a model is learned. Nearly all of it is
// arrays without pointers, which cost nothing to mark, so collecting this often saves a third of the peak for free.
const learningGCPercent = 10

// largeInputs is the size of files below which the peak does not matter, and an open document's pointers would be marked for nothing.
const largeInputs = 8 << 20

var collector struct {
	sync.Mutex
	runs  int
	usual int // the percentage outside learning
}

// collectEagerly keeps the heap small, if the inputs are large, until its result is called.
func collectEagerly(inputs []project.Input) (done func()) {
	var size int64
	for _, in := range inputs {
		size += in.Stamp.Size
	}
	if size < largeInputs {
		return func() {}
	}
	collector.Lock()
	defer collector.Unlock()
	if collector.runs++; collector.runs == 1 {
		collector.usual = debug.SetGCPercent(learningGCPercent)
	}
	return func() {
		collector.Lock()
		defer collector.Unlock()
		if collector.runs--; collector.runs == 0 {
			debug.SetGCPercent(collector.usual)
		}
	}
}
