package flat

import (
	"bufio"
	"hash/crc32"
	"io"
	"reflect"
)

// Write writes the flat struct that model points to. Equal models give equal bytes.
func Write(w io.Writer, model any) error {
	l := layoutOf(model)
	head := order.AppendUint64([]byte(magic), l.fingerprint())
	for _, s := range l.sections {
		head = order.AppendUint64(head, uint64(s.length()))
	}
	head = order.AppendUint32(head, crc32.Checksum(head, castagnoli))

	sum := crc32.New(castagnoli)
	out := bufio.NewWriterSize(io.MultiWriter(w, sum), 1<<16) // keeps its first error for Flush
	_, _ = out.Write(head)
	offset := len(head)
	for _, s := range l.sections {
		_, _ = out.Write(make([]byte, gap(offset)))
		s.write(out)
		offset += gap(offset) + len(s.bytes())
	}
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(order.AppendUint32(nil, sum.Sum32()))
	return err
}

// write writes the section with zeros between its elements' fields, where memory may hold anything.
func (s section) write(out *bufio.Writer) {
	mask, used := make([]byte, s.element().Size()), 0
	numbersOf(s.element(), "", 0, func(_ string, number reflect.Type, offset int) {
		for i := range int(number.Size()) {
			mask[offset+i] = 0xff
			used++
		}
	})
	data := s.bytes()
	if used == len(mask) {
		_, _ = out.Write(data)
		return
	}
	for ; len(data) > 0; data = data[len(mask):] {
		element := out.AvailableBuffer()
		for i, keep := range mask {
			element = append(element, data[i]&keep)
		}
		_, _ = out.Write(element)
	}
}
