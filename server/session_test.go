package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"motjuste/models"
	"motjuste/server/servertest"
)

func catalog(entries int) string {
	text := "msgid \"\"\r\nmsgstr \"Language: de\\n\"\r\n\r\n"
	for i := range entries {
		text += fmt.Sprintf("#, c-format\r\nmsgid \"Open %d files in %%s 👩‍💻.\"\r\nmsgstr \"%d Dateien in %%s öffnen 👩‍💻.\"\r\n\r\n", i, i)
	}
	return text
}

// randomEdit is mostly typing inside a translation, and now and then damage anywhere.
func randomEdit(random *rand.Rand, text string) models.Edit {
	typed := []string{"", "", "a", " ", "7", "😀", "日本", "%d", ".", "Dateien"}
	start, length := random.IntN(len(text)), random.IntN(4)
	if random.IntN(10) == 0 {
		typed, length = []string{"", "\r\n", "\n", "\r", "\"", "\\", "\"\r\n\"", "#, fuzzy\r\n", "\r\nmsgid \"Open\"\r\nmsgstr \"\"\r\n"}, random.IntN(20)
	} else if at := strings.Index(text[start:], "msgstr \""); at >= 0 {
		start += at + len("msgstr \"") + random.IntN(5)
	}
	boundary := func(at int) int {
		for at < len(text) && (!utf8.RuneStart(text[at]) || text[at-1:at+1] == "\r\n") {
			at++
		}
		return min(at, len(text))
	}
	start = max(start, len(catalog(0)))
	return models.Edit{Span: models.Span{Start: boundary(start), End: boundary(start + length)}, Text: typed[random.IntN(len(typed))]}
}

func TestRandomEditsEndLikeAFreshOpen(t *testing.T) {
	const edits, editsPerRound = 10_000, 250
	root := newProject(t, map[string]string{"de.po": catalog(12)})
	editor, fresh := start(t, root, nil), start(t, root, nil)
	for _, e := range []*servertest.Editor{editor, fresh} {
		must(t, errors.Join(e.Open("de.po", catalog(12)), e.Ready()))
	}
	random, document := rand.New(rand.NewPCG(1, 2)), editor.Document("de.po")
	var asking sync.WaitGroup
	for i := range edits {
		edit := randomEdit(random, editor.Text("de.po"))
		must(t, editor.Edit("de.po", edit))
		if i%10 == 0 {
			method := []string{"hover", "completion", "diagnostic", "codeAction"}[random.IntN(4)]
			at := servertest.Position(editor.Text("de.po"), edit.Span.Start)
			asking.Go(func() {
				params := object{"textDocument": document, "position": at, "range": object{"start": at, "end": at}}
				if _, err := editor.Call("textDocument/"+method, params); err != nil {
					t.Errorf("%s: %v", method, err)
				}
			})
		}
		if (i+1)%editsPerRound > 0 {
			continue
		}
		asking.Wait()
		text := editor.Text("de.po")
		must(t, errors.Join(fresh.Close("de.po"), fresh.Open("de.po", text)))
		// The symbols quote every entry, so they show the text that the server has.
		for _, method := range []string{"textDocument/diagnostic", "textDocument/documentSymbol", "motjuste/status"} {
			got, _ := editor.Call(method, object{"textDocument": document})
			want, err := fresh.Call(method, object{"textDocument": document})
			must(t, err)
			if method == "motjuste/status" {
				got, want = progressOf(got), progressOf(want)
			}
			if diff := cmp.Diff(fresh.Render(want, "de.po"), editor.Render(got, "de.po")); diff != "" {
				t.Fatalf("%s after %d edits:\n%s\n%q", method, i+1, diff, text)
			}
		}
		must(t, editor.Edit("de.po", models.Edit{Span: models.Span{End: len(text)}, Text: catalog(12)}))
	}
}

func progressOf(status json.RawMessage) json.RawMessage {
	var s struct{ Progress json.RawMessage }
	_ = json.Unmarshal(status, &s) // nothing compares unequal to something
	return s.Progress
}

func TestMemoryIsFlat(t *testing.T) {
	pulling := object{"capabilities": object{"textDocument": object{"diagnostic": object{}}}} // the editor would hoard what is pushed
	editor := start(t, newProject(t, map[string]string{"de.po": catalog(12)}), pulling)
	work := func(from, to int) (heap, goroutines int) {
		for i := from; i < to; i++ {
			name, text := fmt.Sprintf("new%d.po", i), strings.ReplaceAll(catalog(12), "files", fmt.Sprint("files", i))
			must(t, editor.Open(name, text))
			must(t, editor.Edit(name, models.Edit{Span: models.Span{Start: len(text), End: len(text)}, Text: "# note"}))
			_, err := editor.Call("textDocument/diagnostic", object{"textDocument": editor.Document(name)})
			must(t, errors.Join(err, editor.Close(name)))
		}
		must(t, editor.Ready())
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // pools empty in the second
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc), runtime.NumGoroutine()
	}
	heap, goroutines := work(0, 100)
	heapAfter, goroutinesAfter := work(100, 700)
	const slack = 200 << 10 // keeping each buffer's text alone would take three times this
	if heapAfter > heap+slack || goroutinesAfter > goroutines+5 {
		t.Errorf("the heap grew from %d to %d bytes, and goroutines from %d to %d", heap, heapAfter, goroutines, goroutinesAfter)
	}
}
