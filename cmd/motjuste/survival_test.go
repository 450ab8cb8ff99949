package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"motjuste/server/servertest"
)

// A bench is a small project for processes to be killed in.
type bench struct {
	*testing.T
	root, home string
}

func newBench(t *testing.T) bench {
	t.Parallel()
	b := bench{t, t.TempDir(), t.TempDir()}
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "msgid \"house w%d %d\"\nmsgstr \"Haus x%[1]d %d\"\n\n", i%13, i)
	}
	b.must(os.WriteFile(filepath.Join(b.root, "de.po"), []byte(text.String()), 0o600))
	return b
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) command(args ...string) *exec.Cmd {
	c := exec.Command("motjuste", args...)
	c.Dir, c.Env = b.root, append(os.Environ(), privateEnvironment(b.home)...)
	return c
}

func (b bench) output(args ...string) []byte {
	b.Helper()
	out, err := b.command(args...).CombinedOutput()
	if err != nil {
		b.Fatalf("%v: %v: %s", args, err, out)
	}
	return out
}

func (b bench) serve() (*servertest.Editor, *exec.Cmd) {
	server := b.command("serve")
	editor, err := servertest.Start(server)
	b.must(err)
	b.Cleanup(func() { kill(server) })
	_, err = editor.Initialize(nil)
	b.must(err)
	return editor, server
}

func kill(c *exec.Cmd) { _, _ = c.Process.Kill(), c.Wait() } // it may have finished

func TestKillDuringLearning(t *testing.T) {
	b := newBench(t)
	began := time.Now()
	b.output("learn")
	took, want := time.Since(began), b.output("lookup", "--json", "house")
	const moments = 8
	for i := range moments {
		b.must(os.RemoveAll(b.home))
		learning := b.command("learn")
		b.must(learning.Start())
		time.Sleep(took * time.Duration(i+1) / moments)
		kill(learning)
		if got := b.output("lookup", "--json", "house"); !bytes.Equal(got, want) {
			t.Fatalf("after a kill at %d/%d: %s", i+1, moments, got)
		}
	}
}

func TestKillDuringDecisions(t *testing.T) {
	b := newBench(t)
	var confirmed []string
	for round := range 5 {
		editor, server := b.serve()
		for i := 0; ; i++ {
			if i == 1 {
				time.AfterFunc(time.Duration(round+1)*7*time.Millisecond, func() { _ = server.Process.Kill() })
			}
			term := fmt.Sprintf("term%d-%d", round, i)
			argument := servertest.Object{"source": term, "target": "Ende"}
			if _, err := editor.Call("workspace/executeCommand", servertest.Object{"command": "motjuste.addTerm", "arguments": []any{argument}}); err != nil {
				break
			}
			confirmed = append(confirmed, term)
		}
	}
	saved, err := os.ReadFile(filepath.Join(b.root, ".motjuste", "en_de.tsv"))
	b.must(err)
	for _, term := range confirmed {
		if !bytes.Contains(saved, []byte(term+"\tEnde\n")) {
			t.Errorf("%s was lost", term)
		}
	}
	if !bytes.HasSuffix(saved, []byte("\tEnde\n")) {
		t.Errorf("the file is cut short: %q", saved)
	}
}

func TestTwoEditorsAndACheck(t *testing.T) {
	b := newBench(t)
	check := b.command("check")
	b.must(check.Start())
	first, _ := b.serve()
	second, _ := b.serve()
	for _, editor := range []*servertest.Editor{first, second} {
		b.must(cmp.Or(editor.Open("de.po", editor.Text("de.po")), editor.Ready()))
	}
	b.must(check.Wait())

	argument := servertest.Object{"source": "house", "target": "Gebäude"}
	_, err := first.Call("workspace/executeCommand", servertest.Object{"command": "motjuste.addTerm", "arguments": []any{argument}})
	b.must(err)
	b.must(servertest.Eventually(func() error {
		answer, err := second.Call("motjuste/lookup", servertest.Object{"term": "house"})
		if !bytes.Contains(answer, []byte("Gebäude")) || !bytes.Contains(answer, []byte("Haus")) {
			return fmt.Errorf("the second editor has %s, %w", answer, err)
		}
		return nil
	}))
}
