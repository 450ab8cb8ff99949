package handlers

import (
	"flag"
	"os"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"motjuste/models"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // rapid defines it
	os.Exit(m.Run())
}

func TestColumnsAfterAnEmoji(t *testing.T) {
	const text = "a\r\n👩‍💻 日本 bank"
	for inUTF8, column := range map[bool]uint32{false: 9, true: 19} {
		want := protocol.Position{Line: 1, Character: column}
		if got := newMapper(text, inUTF8).reach(landmark{}, strings.Index(text, "bank")).position(); got != want {
			t.Errorf("UTF-8 %v: got %v, want %v", inUTF8, got, want)
		}
	}
}

func TestPositionsOutOfRange(t *testing.T) {
	m := newMapper("a😀\r\nb", false)
	for _, test := range []struct {
		line, column uint32
		offset       int
		ok           bool
	}{{0, 2, 1, true}, {0, 99, 5, true}, {1, 1 << 31, 8, true}, {1 << 31, 0, 8, false}} {
		if offset, ok := m.offset(protocol.Position{Line: test.line, Character: test.column}); offset != test.offset || ok != test.ok {
			t.Errorf("%+v: got %d, %v", test, offset, ok)
		}
	}
}

func TestEditedMapperAgreesWithCounting(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", "\r", "\r\n", "é", "😀", "日本", strings.Repeat("x", stride-1), strings.Repeat("😀", stride/2), strings.Repeat("\r\n", stride/2)})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 8), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		m := newMapper(texts.Draw(t, "text"), rapid.Bool().Draw(t, "utf8"))
		boundary := func(from int) int {
			at := rapid.IntRange(from, len(m.text)).Draw(t, "offset")
			for at < len(m.text) && (!utf8.RuneStart(m.text[at]) || at > 0 && m.text[at-1:at+1] == "\r\n") {
				at++
			}
			return at
		}
		for range 10 {
			start := boundary(0)
			edit := models.Edit{Span: models.Span{Start: start, End: boundary(start)}, Text: texts.Draw(t, "typed")}
			m = m.edited(edit, edit.Apply(m.text))
			for range 10 {
				at := boundary(0)
				lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(m.text[:at]), "\n")
				last := lines[len(lines)-1]
				want := protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(last))}
				if !m.utf8 {
					want.Character = uint32(len(utf16.Encode([]rune(last))))
				}
				got := m.rangeOf(models.Span{Start: at / 2, End: at}).End
				if back, _ := m.offset(want); got != want || back != at {
					t.Fatalf("offset %d is %v and %v is %d", at, got, want, back)
				}
			}
		}
	})
}
