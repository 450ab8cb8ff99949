package flat

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// The reasons why a file that can be read cannot be used.
var (
	ErrVersion = errors.New("written by another version")
	ErrDamaged = errors.New("truncated or damaged")
)

// A File is the mapped memory behind a model.
//
// It stays mapped until the process ends, because a model's strings are handed
// out without copying and nothing tells when the last is gone. That costs only
// address space: the system drops pages that are not used.
type File struct{ data []byte }

// Open maps a file and points the slices of a flat struct into it; they must not be written to.
// It takes the same short time for any size, and so checks only the head and the length:
// see [File.Verify].
func Open(path string, model any) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	l := layoutOf(model)
	lengths, err := l.readHead(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	data, err := mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	offset := l.headSize()
	for i, s := range l.sections {
		offset += gap(offset)
		switch {
		case !s.isSlice():
			copy(s.bytes(), data[offset:])
		case lengths[i] == 0:
			s.SetZero()
		default:
			s.Set(reflect.SliceAt(s.element(), unsafe.Pointer(&data[offset]), lengths[i]))
		}
		offset += len(s.bytes())
	}
	return &File{data}, nil
}

// readHead returns the sections' lengths, which it has checked against the file's.
func (l *layout) readHead(f *os.File) ([]int, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	head := make([]byte, l.headSize())
	if _, err := io.ReadFull(f, head); err != nil {
		return nil, ErrDamaged
	}
	if string(head[:len(magic)]) != magic || order.Uint64(head[len(magic):]) != l.fingerprint() {
		return nil, ErrVersion
	}
	if !endsInChecksum(head) {
		return nil, ErrDamaged
	}
	lengths, size := make([]int, len(l.sections)), len(head)
	for i, s := range l.sections {
		lengths[i] = int(order.Uint64(head[len(magic)+8+8*i:]))
		size += gap(size) + lengths[i]*int(s.element().Size())
	}
	if int64(size+sumSize) != info.Size() {
		return nil, ErrDamaged
	}
	return lengths, nil
}

// Size returns the file's length in bytes.
func (f *File) Size() int { return len(f.data) }

// Verify reads the whole file, and returns [ErrDamaged] unless it is as it was written.
func (f *File) Verify() (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a file cut short since it was mapped faults
	defer func() {
		if recover() != nil {
			err = ErrDamaged
		}
	}()
	if !endsInChecksum(f.data) {
		return ErrDamaged
	}
	return nil
}

func endsInChecksum(data []byte) bool {
	const step = 1 << 20 // the garbage collector cannot interrupt one step
	var sum uint32
	for len(data) > sumSize {
		n := min(step, len(data)-sumSize)
		sum, data = crc32.Update(sum, castagnoli, data[:n]), data[n:]
	}
	return sum == order.Uint32(data)
}
