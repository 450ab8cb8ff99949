package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

// TestLimits gives the program files past its limits, with 2 GiB of memory and a minute.
// Each must be named with the cause, and the good file beside them must still be learned and checked.
func TestLimits(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the cap on memory needs Linux")
	}
	b := newBench(t)
	const xliff = `<xliff version="1.2"><file source-language="en" target-language="de"><body><trans-unit id="1"><source>%s</source><target>x</target></trans-unit></body></file></xliff>`
	entities := `<!DOCTYPE xliff [<!ENTITY e0 "lol">`
	for i := range 30 {
		entities += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;&e%[2]d;">`, i+1, i)
	}
	cases := []struct{ name, text, cause string }{
		{"long/de.po", fmt.Sprintf("msgid %q\nmsgstr %q\n", strings.Repeat("house ", 1<<20), strings.Repeat("Haus ", 1<<20)), "longer|larger"},
		{"deep.xlf", fmt.Sprintf(xliff, strings.Repeat("<g>", 1<<18)), "nested|deep"},
		{"entities.xlf", entities + "]>" + fmt.Sprintf(xliff, "&e30;"), "entit|e30"},
		{"de.json", strings.Repeat(`{"a":`, 1<<18), "nested|deep"},
		{"en.json", `{"a": "house"}`, ""},
		{"bomb/de.po.gz", compressedGigabytes(t), "larger"},
	}
	for _, c := range cases {
		path := filepath.Join(b.root, c.name)
		b.must(os.MkdirAll(filepath.Dir(path), 0o700))
		b.must(os.WriteFile(path, []byte(c.text), 0o600))
	}
	capped := func(args string) string {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		limit := "ulimit -d 2097152"
		if underRaceDetector() {
			limit = "true" // its shadow memory alone is more
		}
		c := exec.CommandContext(ctx, "sh", "-c", limit+" && exec motjuste "+args)
		c.Dir, c.Env = b.root, b.command().Env
		out, _ := c.CombinedOutput() // what it says tells how it ended
		return string(out)
	}
	out := capped("learn")
	if !strings.Contains(out, "Learned en → de") {
		t.Fatalf("%.2000s", out)
	}
	for _, c := range cases {
		if c.cause != "" && !regexp.MustCompile(regexp.QuoteMeta(c.name)+".*("+c.cause+")").MatchString(out) {
			t.Errorf("no refusal of %s in:\n%.2000s", c.name, out)
		}
	}
	if out := capped("check long/de.po deep.xlf entities.xlf de.json"); !strings.Contains(out, "long/de.po") || strings.Contains(out, "goroutine") {
		t.Errorf("check: %.2000s", out)
	}
}

// compressedGigabytes returns a gzip file of 4 GiB of comments.
func compressedGigabytes(t *testing.T) string {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	if _, err := w.Write(bytes.Repeat([]byte("#\n"), 1<<19)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return strings.Repeat(member.String(), 4<<10)
}

func underRaceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
