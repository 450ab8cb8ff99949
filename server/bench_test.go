package server_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"motjuste/engine/formats"
	"motjuste/models"
	"motjuste/server/servertest"
)

var benchFile = flag.String("file", "", "the absolute `path` of a bilingual file in its project's folder, for BenchmarkSession")

// BenchmarkSession works in a real file over LSP, with the user's own cache, and reports how long each answer takes.
func BenchmarkSession(b *testing.B) {
	if *benchFile == "" {
		b.Skip("it needs -file")
	}
	document, err := formats.Load([2]string{*benchFile, *benchFile}, formats.Options{})
	must(b, err)
	text, err := os.ReadFile(*benchFile)
	must(b, err)
	root, name := filepath.Split(*benchFile)
	pulls := object{"capabilities": object{"textDocument": object{"diagnostic": object{}}}}
	times := map[string][]time.Duration{}
	var editor *servertest.Editor
	ask := func(unit string, began time.Time, method string, params object) {
		params["textDocument"] = editor.Document(name)
		_, err := editor.Call("textDocument/"+method, params)
		times[unit] = append(times[unit], time.Since(began))
		must(b, err)
	}
	editor = start(b, root, pulls) // a first session learns, however long that takes
	must(b, editor.Open(name, string(text)))
	for tries := 0; editor.Ready() != nil && tries < 100; tries++ {
		b.Log("still learning")
	}
	must(b, editor.Quit())
	for b.Loop() {
		editor = start(b, root, pulls)
		began := time.Now()
		must(b, errors.Join(editor.Open(name, string(text)), editor.Ready()))
		ask("open", began, "diagnostic", object{})
		versioned, version := editor.Document(name), 1
		// From the end, so that what is typed moves nothing that is still to come.
		for row := len(document.Segments) - 1; row >= 0; row -= 1 + len(document.Segments)/200 {
			locate := func(side models.Side, at int) protocol.Position {
				return servertest.Position(string(text), document.Locate(models.Place{Segment: row, Side: side, Span: models.Span{Start: at, End: at}}).Start)
			}
			source := document.Segments[row].Source.Text
			longest := slices.MaxFunc(strings.Split(source, " "), func(a, b string) int { return len(a) - len(b) })
			word, cursor := locate(models.Source, strings.Index(source, longest)), locate(models.Target, 0)
			ask("hover", time.Now(), "hover", object{"position": word})
			for _, key := range "The data " {
				version++
				versioned["version"], began = version, time.Now()
				change := object{"range": protocol.Range{Start: cursor, End: cursor}, "text": string(key)}
				must(b, editor.Notify("textDocument/didChange", object{"textDocument": versioned, "contentChanges": []object{change}}))
				cursor.Character++
				ask("keystroke", began, "completion", object{"position": cursor})
			}
			ask("recheck", time.Now(), "diagnostic", object{})
		}
		must(b, editor.Quit())
	}
	for unit, all := range times {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2].Seconds()*1000, unit+"-p50-ms")
		b.ReportMetric(all[len(all)*99/100].Seconds()*1000, unit+"-p99-ms")
	}
}
