package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"motjuste/engine/check"
	"motjuste/models"
)

// flagged returns a file with a finding on each of the parts of its text that stand between | signs.
func flagged(name, marked string, severity models.Severity, message string) Document {
	file := models.File{Text: strings.ReplaceAll(marked, "|", "")}
	d := NewDocument(name, &models.Document{Files: [2]models.File{file, file}}, models.Target, models.Pair{})
	start := 0
	for i, part := range strings.Split(marked, "|") {
		if i%2 == 1 {
			f := models.Finding{Code: models.Syntax, Severity: severity, Message: message, Place: models.Place{Segment: -1}}
			d.Add(f, models.Span{Start: start, End: start + len(part)})
		}
		start += len(part)
	}
	return d
}

var plain = Terminal{Printable: func(s string) string { return s }}

func TestPositions(t *testing.T) {
	var got []Position
	for _, f := range flagged("a", "👩‍💻 日本 |bank| |b\r\nc|\rd\n|e|", models.Error, "").Findings {
		got = append(got, f.Start, f.End)
	}
	if diff := cmp.Diff([]Position{{1, 8}, {1, 12}, {1, 13}, {2, 2}, {4, 1}, {4, 2}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestManyHintsAreOnlyCounted(t *testing.T) {
	r := Report{Documents: []Document{flagged("a", strings.Repeat("|x|\n", mostHints+1), models.Hint, "m")}}
	for terminal, want := range map[*Terminal]int{&plain: 0, {Printable: plain.Printable, AllHints: true}: mostHints + 1} {
		var out strings.Builder
		if err := r.Text(&out, *terminal); err != nil || strings.Count(out.String(), "hint: m") != want || r.Fails() {
			t.Errorf("want %d hints and no failure, got %v:\n%s", want, err, &out)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	r := Report{Documents: []Document{flagged("a,b:<i>.po", "|x|", models.Error, "{0} <img src=x>\n::error::y")}}
	var annotations, page, log strings.Builder
	for _, err := range []error{r.GitHub(&annotations, plain), r.HTML(&page), r.SARIF(&log)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if want := "::error file=a%2Cb%3A<i>.po,line=1,endLine=1,col=1,endColumn=2,title=syntax::{0} <img src=x>%0A::error::y\n"; annotations.String() != want {
		t.Errorf("got %q, want %q", &annotations, want)
	}
	if strings.Contains(page.String(), "<img") || strings.Contains(page.String(), "<i>.po") {
		t.Error("the page holds the user's markup")
	}
	if !json.Valid([]byte(log.String())) || !strings.Contains(log.String(), `"uri": "./a,b:%3Ci%3E.po"`) || !strings.Contains(log.String(), "{{0}}") {
		t.Errorf("got %s", &log)
	}
}

func TestTermsOnWhichFilesDisagreeComeFirst(t *testing.T) {
	var r Report
	for _, counts := range [][4]int{{50, 50, 9, 0}, {50, 50, 1, 8}} {
		r.Documents = append(r.Documents, Document{Wordings: []models.Wording{
			{Term: "now", Translation: "jetzt", Count: counts[0]}, {Term: "now", Translation: "nun", Count: counts[1]},
			{Term: "folder", Translation: "Ordner", Count: counts[2]}, {Term: "folder", Translation: "Mappe", Count: counts[3]},
			{Term: "file", Translation: "Datei", Count: 99},
		}})
	}
	spreads, all := r.spreads()
	if all != 2 || spreads[0].Overall.Label != "folder" {
		t.Fatalf("got %+v", spreads)
	}
	if diff := cmp.Diff([]part{{"Ordner", "way0", 1}, {"Mappe", "way1", 8}}, spreads[0].Files[1].Parts); diff != "" {
		t.Error(diff)
	}
}

func TestEveryCodeHasAPage(t *testing.T) {
	for _, code := range check.Codes {
		if page := check.PageOf(code); page.Summary == "" || strings.Contains(page.Markdown, "\n## ") {
			t.Errorf("%s: %+v", code, page)
		}
	}
}
