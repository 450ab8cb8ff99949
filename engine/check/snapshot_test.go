package check

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite testdata/ferries.findings")

// ferries returns each translation of the long text, with its line, and whether it has a fault on purpose.
func ferries(t testing.TB) (trials []trial, lines []int, faulty []bool) {
	content, err := os.ReadFile("testdata/ferries.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	languages := strings.Split(rows[1], "\t")
	for i, row := range rows[2:] {
		cells := strings.Split(strings.ReplaceAll(row, `\n`, "\n"), "\t")
		flags, isFaulty := strings.CutPrefix(cells[0], "!")
		for column := 2; column < len(cells); column++ {
			trials = append(trials, trial{setting: languages[column] + " " + flags, source: cells[1], target: cells[column]})
			lines, faulty = append(lines, i+3), append(faulty, isFaulty)
		}
	}
	return trials, lines, faulty
}

// TestLongText snapshots every finding, so that a new false alarm or a changed message shows in review.
func TestLongText(t *testing.T) {
	var got strings.Builder
	trials, lines, faulty := ferries(t)
	for i, tr := range trials {
		checker, s := tr.build()
		findings := checker.Segment(0, s)
		if faulty[i] != (len(findings) > 0) {
			t.Errorf("line %d, %s: %q has the findings %v", lines[i], tr.setting, tr.target, findings)
		}
		for _, f := range findings {
			fmt.Fprintf(&got, "%d %s %s %s: %s\n", lines[i], tr.setting[:2], f.Severity, f.Code, f.Message)
		}
	}
	const golden = "testdata/ferries.findings"
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r", ""), got.String()); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func BenchmarkSegment(b *testing.B) {
	trials, _, _ := ferries(b)
	var checks []func()
	for _, tr := range trials {
		checker, s := tr.build()
		checks = append(checks, func() { checker.Segment(0, s) })
	}
	for i := 0; b.Loop(); i++ {
		checks[i%len(checks)]()
	}
}
