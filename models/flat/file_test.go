package flat_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"motjuste/models/flat"
)

type padded struct {
	Small uint8
	Large float64
}

type model struct {
	Count   int
	Weights [3]float32
	Words   [2]flat.Vocabulary
	Uses    flat.Lists[padded]
	None    []uint16
}

func sample() *model {
	m := &model{Count: -7, Weights: [3]float32{1, 2.5, 3}}
	m.Words[0].Add("Typen")
	m.Words[1].Add("types")
	m.Uses.Append(padded{1, 0.5}, padded{2, 0.25})
	return m
}

func written(t *testing.T, m any) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := flat.Write(&b, m); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// load saves data, opens it as m and verifies it.
func load(t *testing.T, data []byte, m any) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := flat.Open(path, m)
	if err != nil {
		return err
	}
	return file.Verify()
}

func TestModelComesBackAsWritten(t *testing.T) {
	for _, want := range []*model{sample(), {}} {
		got := new(model)
		if err := load(t, written(t, want), got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestPaddingIsNotWritten(t *testing.T) {
	dirty := sample()
	*(*byte)(unsafe.Add(unsafe.Pointer(&dirty.Uses.Items[0]), 1)) = 0xaa
	if !bytes.Equal(written(t, dirty), written(t, sample())) {
		t.Error("equal models gave different files")
	}
}

func TestAnyDamageIsNoticed(t *testing.T) {
	whole := written(t, sample())
	for i := 0; i < len(whole); i += 7 {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x10
		if load(t, flipped, new(model)) == nil {
			t.Errorf("a flipped bit in byte %d passed", i)
		}
		if err := load(t, whole[:i], new(model)); !errors.Is(err, flat.ErrDamaged) {
			t.Errorf("cut to %d bytes: %v", i, err)
		}
	}
}

func TestAnotherLayoutIsRefused(t *testing.T) {
	before := written(t, &struct{ Uses []struct{ A, B uint32 } }{})
	if err := load(t, before, &struct{ Uses []struct{ B, A uint32 } }{}); !errors.Is(err, flat.ErrVersion) {
		t.Errorf("swapped fields: %v", err)
	}
}

func TestFieldWithPointersIsNamed(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "Terms.Text") {
			t.Errorf("panic = %q", message)
		}
	}()
	written(t, &struct{ Terms []struct{ Text string } }{})
}
