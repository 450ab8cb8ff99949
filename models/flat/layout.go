package flat

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"
	"unsafe"
)

// A file is, in the byte order of the machine that wrote it:
//
//	magic        8 bytes
//	fingerprint  uint64, of the model's type
//	lengths      a uint64 for each section: its number of elements
//	checksum     uint32, of the above
//	sections     each starting at a multiple of alignment
//	checksum     uint32, of the whole file before it
const (
	magic     = "motjust1" // the digit is the version of this scheme
	alignment = 64         // a cache line, and enough for any vector instruction
	sumSize   = crc32.Size
)

var (
	order      = binary.NativeEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli) // computed in hardware
)

// A section is a slice of a model, or a pointer-free value outside any slice.
type section struct{ reflect.Value }

func (s section) isSlice() bool { return s.Kind() == reflect.Slice }

func (s section) element() reflect.Type {
	if s.isSlice() {
		return s.Type().Elem()
	}
	return s.Type()
}

func (s section) length() int {
	if s.isSlice() {
		return s.Len()
	}
	return 1
}

// bytes returns the section's memory.
func (s section) bytes() []byte {
	pointer := s.Value
	if !s.isSlice() {
		pointer = s.Addr()
	}
	return unsafe.Slice((*byte)(pointer.UnsafePointer()), s.length()*int(s.element().Size()))
}

// A layout lists a model's sections and describes their types.
type layout struct {
	sections    []section
	description strings.Builder
}

// layoutOf takes a pointer to a flat struct. It panics on any other type, naming the field.
func layoutOf(model any) *layout {
	l, v := new(layout), reflect.ValueOf(model).Elem()
	l.add(v, v.Type().Name())
	return l
}

func (l *layout) add(v reflect.Value, name string) {
	switch {
	case !v.CanSet():
		panic("flat: " + name + " is not exported")
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			l.add(value, name+"."+field.Name)
		}
	case v.Kind() == reflect.Array && v.Type().Elem().Kind() > reflect.Complex128:
		for i := range v.Len() {
			l.add(v.Index(i), fmt.Sprintf("%s[%d]", name, i))
		}
	default:
		s := section{v}
		l.sections = append(l.sections, s)
		fmt.Fprint(&l.description, v.Kind())
		numbersOf(s.element(), name, 0, func(name string, number reflect.Type, offset int) {
			fmt.Fprintln(&l.description, name, number.Kind(), number.Size(), offset)
		})
	}
}

// fingerprint changes with any field's name, place or type, so that a file is never read as another model.
func (l *layout) fingerprint() uint64 { return Hash(l.description.String()) }

func (l *layout) headSize() int { return len(magic) + 8 + 8*len(l.sections) + sumSize }

// numbersOf visits the numbers that make up a pointer-free type.
func numbersOf(t reflect.Type, name string, offset int, visit func(name string, number reflect.Type, offset int)) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			numbersOf(field.Type, name+"."+field.Name, offset+int(field.Offset), visit)
		}
	case kind == reflect.Array:
		for i := range t.Len() {
			numbersOf(t.Elem(), name, offset+i*int(t.Elem().Size()), visit)
		}
	case kind <= reflect.Complex128:
		visit(name, t, offset)
	default:
		panic(fmt.Sprintf("flat: %s holds a %s, which cannot be mapped", name, kind))
	}
}

// gap returns the number of bytes from offset to the next section's start.
func gap(offset int) int { return -offset & (alignment - 1) }
