package decision_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"motjuste/engine/decision"
	"motjuste/engine/glossary"
	"motjuste/engine/text"
	"motjuste/models"
)

var enDe = models.Pair{Source: "en", Target: "de"}

func segment(context, source string) *models.Segment {
	return &models.Segment{Context: context, Source: models.Passage{Text: source}}
}

// The fixture is a file as the first release wrote it. Never change it: add another.
func TestOpensTheFirstFormat(t *testing.T) {
	d, problems := decision.Load("testdata/first", models.Pair{Source: "en", Target: "de-AT"})
	if problems != nil {
		t.Fatal(problems)
	}
	g := glossary.New(d.Entries(), [2]*text.Language{text.For("en"), text.For("de")})
	folder, _ := g.Lookup("folders")
	if a := folder.Allowed(); len(a) != 1 || a[0].Text != "Ordner" || a[0].Entry.Note != "as in the file manager" || a[0].Entry.Line != 10 {
		t.Errorf("folder: %+v", a)
	}
	if acme, _ := g.Lookup("Acme"); len(acme.Allowed()) != 1 || !acme.Entries[0].Keep {
		t.Errorf("Acme: %+v", acme)
	}
	if misuses := g.Misuses([]glossary.Hit{folder}, text.For("de").Tokens("Verzeichnis im Handy")); len(misuses) != 2 {
		t.Errorf("misuses: %+v", misuses)
	}
	if got := d.Synonyms("Cars"); !slices.Equal(got, []string{"automobile", "motor car"}) {
		t.Errorf("synonyms: %q", got)
	}
	if !d.Rejected("banks", "Ufer") || d.Rejected("bank", "Bank") {
		t.Error("wrong rejections")
	}
	number := models.Finding{Code: models.Number, Subject: "2"}
	for _, c := range []struct {
		finding models.Finding
		file    string
		segment *models.Segment
		want    bool
	}{
		{models.Finding{Code: models.GlossaryTerm, Subject: "Key"}, "any.po", nil, true},
		{models.Finding{Code: models.WordChoice, Subject: "key"}, "any.po", nil, false},
		{number, `po\de.po`, segment("menu", "\"2\" files\n\tleft"), true},
		{number, "po/de.po", segment("", `"2" files left`), false},
		{number, "other.po", segment("menu", `"2" files left`), false},
	} {
		if d.Ignored(c.finding, c.file, c.segment) != c.want {
			t.Errorf("%+v", c)
		}
	}
	if other, _ := decision.Load("testdata/first", models.Pair{Source: "en", Target: "fr"}); other.Entries() != nil {
		t.Error("decisions about German hold for French")
	}
}

func project(t *testing.T, content string) (root, path string) {
	root = t.TempDir()
	path = decision.Path(root, enDe)
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return root, path
}

func TestSaveKeepsTheRest(t *testing.T) {
	root, path := project(t, "# ours\r\nforbid\tdoor\tTür\r\nterm\tapple\tApfel\ta note\r\n\r\n# later\r\nhint\tnew\r\nterm\tzoo\tZoo")
	for _, d := range []decision.Decision{
		decision.Term("door", "Tür"), decision.Term("apple", "Apfel"), decision.Reject(`"a"`, "b\tc"), decision.Reject(`"a"`, "b c"),
	} {
		if err := decision.Save(t.Context(), root, enDe, d); err != nil {
			t.Fatal(err)
		}
	}
	const want = "# ours\r\nreject\t\"\"\"a\"\"\"\tb c\r\nterm\tapple\tApfel\ta note\r\nterm\tdoor\tTür\r\n\r\n# later\r\nhint\tnew\r\nterm\tzoo\tZoo\r\n"
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if d, problems := decision.Load(root, enDe); len(d.Entries()) != 3 || len(problems) != 1 || problems[0].Line != 7 {
		t.Errorf("got %v, %v", d.Entries(), problems)
	}
}

func TestConcurrentSavesLoseNothing(t *testing.T) {
	root := t.TempDir()
	var group sync.WaitGroup
	for i := range 12 {
		group.Go(func() {
			if err := decision.Save(t.Context(), root, enDe, decision.Term(fmt.Sprint("term ", i), "x")); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if d, problems := decision.Load(root, enDe); len(d.Entries()) != 12 || problems != nil {
		t.Errorf("got %d terms, %v", len(d.Entries()), problems)
	}
}

func TestSaveRefuses(t *testing.T) {
	refused := func(root string, pair models.Pair, d decision.Decision, cause string) {
		t.Helper()
		if err := decision.Save(t.Context(), root, pair, d); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	root, path := project(t, "term\tdoor\tT\xfcr\n")
	refused(root, enDe, decision.Term("a", "b"), "not UTF-8")
	refused(root, enDe, decision.Term("a", " "), "column 3")
	refused(root, models.Pair{Source: "../en", Target: "de"}, decision.Term("a", "b"), "both languages")

	linked := t.TempDir()
	if err := os.Symlink(filepath.Dir(path), filepath.Join(linked, decision.Folder)); err != nil {
		t.Skip(err)
	}
	refused(linked, enDe, decision.Term("a", "b"), "is a link")
}

// FuzzSave checks that whatever a file holds, an ignored finding is ignored after saving.
func FuzzSave(f *testing.F) {
	first, _ := os.ReadFile("testdata/first/.motjuste/en_de.tsv")
	f.Add(string(first), "%s", "\"quoted\"\ttext\r\n")
	f.Fuzz(func(t *testing.T, content, subject, source string) {
		root, _ := project(t, content)
		if decision.Save(t.Context(), root, enDe, decision.IgnoreHere(models.Tag, subject, "a.po", "", source)) != nil {
			return
		}
		if d, _ := decision.Load(root, enDe); !d.Ignored(models.Finding{Code: models.Tag, Subject: subject}, "a.po", segment("", source)) {
			t.Error("the decision is lost")
		}
	})
}
