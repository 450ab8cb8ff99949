// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines [Chunks] uses.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Chunks calls work for each run [from, to) of size items out of n, on all cores.
// The runs depend on n and size alone, so a result that is assembled run by run is
// the same on any machine. Worker, below [Workers], lets work reuse scratch space.
//
// Chunks stops early, with the context's error, when ctx is done.
// A panic in work is raised again in the caller, where it can be recovered.
func Chunks(ctx context.Context, n, size int, work func(worker, from, to int)) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[string]
		group   sync.WaitGroup
	)
	run := func(worker int) {
		defer func() {
			if r := recover(); r != nil {
				failure.Store(new(fmt.Sprintf("%v\n%s", r, debug.Stack())))
			}
		}()
		for ctx.Err() == nil && failure.Load() == nil {
			from := int(next.Add(int64(size))) - size
			if from >= n {
				return
			}
			work(worker, from, min(n, from+size))
		}
	}
	for worker := 1; worker < min(Workers(), (n+size-1)/size); worker++ {
		group.Go(func() { run(worker) })
	}
	run(0)
	group.Wait()
	if message := failure.Load(); message != nil {
		panic(*message)
	}
	return ctx.Err()
}

// Map returns the result of work for each run of [Chunks], in order.
func Map[T any](ctx context.Context, n, size int, work func(worker, from, to int) T) ([]T, error) {
	results := make([]T, (n+size-1)/size)
	err := Chunks(ctx, n, size, func(worker, from, to int) { results[from/size] = work(worker, from, to) })
	return results, err
}
