// Package flat holds containers without pointers, and the file that stores them.
//
// A learned model is a struct whose fields are numbers, slices of pointer-free
// values, and structs of those. Such a struct is written as it lies in memory
// and used straight from the mapped file, with nothing to decode.
package flat

import "unsafe"

// Lists is a sequence of lists in one array. Its zero value is empty.
type Lists[T any] struct {
	Ends  []uint32 // list i is Items[Ends[i-1]:Ends[i]]
	Items []T
}

// Len returns the number of lists.
func (l *Lists[T]) Len() int { return len(l.Ends) }

// Start returns the index in Items of list i's first item.
func (l *Lists[T]) Start(i int) int {
	if i == 0 {
		return 0
	}
	return int(l.Ends[i-1])
}

// At returns list i, which shares the array.
func (l *Lists[T]) At(i int) []T {
	end := int(l.Ends[i])
	return l.Items[l.Start(i):end:end]
}

// Get returns the list of an id, or nil for an id past the end, such as an unknown word's.
func (l *Lists[T]) Get(id uint32) []T {
	if int64(id) >= int64(len(l.Ends)) {
		return nil
	}
	return l.At(int(id))
}

// Append adds a list.
func (l *Lists[T]) Append(items ...T) {
	l.Items = append(l.Items, items...)
	l.Close()
}

// Close ends a list that was appended to Items directly.
func (l *Lists[T]) Close() { l.Ends = append(l.Ends, uint32(len(l.Items))) }

// Extend adds all the lists of more.
func (l *Lists[T]) Extend(more *Lists[T]) {
	base := uint32(len(l.Items))
	l.Items = append(l.Items, more.Items...)
	for _, end := range more.Ends {
		l.Ends = append(l.Ends, base+end)
	}
}

// Group sorts items into n lists by counting. It calls each twice, and each
// must emit the same both times; within a list, items keep the order of emission.
func Group[T any](n int, each func(emit func(list uint32, item T))) Lists[T] {
	next := make([]uint32, n)
	each(func(list uint32, _ T) { next[list]++ })
	var total uint32
	for i, count := range next {
		next[i] = total
		total += count
	}
	items := make([]T, total)
	each(func(list uint32, item T) {
		items[next[list]] = item
		next[list]++
	})
	return Lists[T]{Ends: next, Items: items}
}

// Strings is a sequence of strings in one array. Its zero value is empty.
type Strings struct{ Bytes Lists[byte] }

// Len returns the number of strings.
func (s *Strings) Len() int { return s.Bytes.Len() }

// At returns string i without copying it: it is valid for as long as the model is open.
func (s *Strings) At(i int) string {
	b := s.Bytes.At(i)
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// All returns every string.
func (s *Strings) All() []string {
	all := make([]string, s.Len())
	for i := range all {
		all[i] = s.At(i)
	}
	return all
}

// Append adds strings.
func (s *Strings) Append(texts ...string) {
	for _, text := range texts {
		s.Bytes.Items = append(s.Bytes.Items, text...)
		s.Bytes.Close()
	}
}
