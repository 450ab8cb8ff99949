package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"motjuste/engine/project"
	"motjuste/models"
)

// write makes files in a new folder, with personal settings in its config/ and the project in its work/.
func write(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, filepath.Join(dir, "config"))
	}
	root = filepath.Join(dir, "work [1]")
	if err := os.Mkdir(root, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		path := filepath.Join(root, name)
		if own, ok := strings.CutPrefix(name, "~/"); ok {
			path = filepath.Join(project.PersonalFolder(), own)
		}
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if target, ok := strings.CutPrefix(text, "-> "); ok && err == nil {
			if os.Symlink(target, path) != nil {
				t.Skip("no symbolic links here")
			}
		} else if err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write ", name)
		}
	}
	return root
}

func po(language string) string {
	return "msgid \"\"\nmsgstr \"Language: " + language + "\\n\"\n\nmsgid \"a\"\nmsgstr \"b\"\n"
}

func tmx(source, target string) string {
	return fmt.Sprintf(`<tmx><header srclang=%q/><body><tu><tuv xml:lang=%[1]q><seg>a</seg></tuv><tuv xml:lang=%q><seg>b</seg></tuv></tu></body></tmx>`, source, target)
}

func scan(t *testing.T, root string) *project.Inventory {
	return project.Load(project.Home{Root: root}, project.Options{}, nil).Scan(t.Context(), nil)
}

// inputs lists what a pair learns from, as "tier kind name", with no folder for the names outside.
func inputs(v *project.Inventory, source, target string) (list []string) {
	for _, f := range v.Inputs(models.Pair{Source: source, Target: target}).Files {
		name := v.Name(f.Path())
		if filepath.IsAbs(name) {
			name = "…/" + filepath.Base(name)
		}
		list = append(list, fmt.Sprint(f.Tier, " ", f.Kind, " ", name))
	}
	return list
}

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMistakesNameLineAndKey(t *testing.T) {
	for text, problem := range map[string]string{
		"source = 'de'\nmemorys = []":               `2: memorys: unknown key; did you mean memories?`,
		"\nmemories = 'a.tmx'":                      `2: memories: expected a list, such as ["a", "b"]`,
		"memories = [\n'a',\n3]":                    `3: memories: expected a list`,
		"source = 1":                                `1: source: expected a text in quotes`,
		"\r\n\r\ntarget = de\r\n":                   `3: target: `,
		"\ufefftarget = 'Klingonisch'":              `1: target: "Klingonisch" is not a language`,
		"source = 'de'\nsource = 'fr'":              `2: source: `,
		"[corpora]\nsource = []\nmemories = []":     `3: corpora.memories: unknown key; move it above`,
		"[checks]\nnumber = 'loud'":                 `2: checks.number: "loud" is not one of error, warning`,
		"[checks]\nnumber = false":                  `2: checks.number: expected a text in quotes`,
		"checks = {spelling = 'off'}":               `1: checks.spelling: "spelling" is not one of`,
		"exclude = ['[']":                           `1: exclude: "[" is not a path or a glob`,
		"memories = ['{a,b}{a,b}{a,b}{a,b}{a,b}']":  `1: memories: "{a,b}{a,b}{a,b}{a,b}{a,b}" has more than`,
		"[[pairs]]\nsource = 'a/{path}'":            `1: pairs: needs a source and a target`,
		"\n[[resources]]\nkind = 'tm'\npath = 'a'":  `2: resources: "tm" is not one of memory`,
		"a = " + strings.Repeat("[", 20_000) + "\n": `1: a: `,
		strings.Repeat("#\n", 1<<18):                `0: larger than 256 KiB`,
	} {
		problems := scan(t, write(t, map[string]string{"motjuste.toml": text})).Problems
		if len(problems) != 1 || !strings.HasPrefix(fmt.Sprint(problems[0].Line, ": ", problems[0].Message), problem) {
			t.Errorf("%.60q: got %.300s, want %s", text, fmt.Sprint(problems), problem)
		}
	}
}

func TestLastGoodSettingsHoldWhileTheFileIsBroken(t *testing.T) {
	root := write(t, map[string]string{"motjuste.toml": "target = 'de'"})
	p := scan(t, root).Project
	if err := os.WriteFile(p.SettingsPath(), []byte("target = 'fr"), 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		p = project.Load(p.Home, project.Options{}, p)
		want(t, fmt.Sprint(p.Settings.Target, len(p.Problems)), "de1")
	}
}

func TestDiscovery(t *testing.T) {
	v := scan(t, write(t, map[string]string{
		"po/de.po": po("de_DE"), "po/fr.po": po("fr"), "po/app.pot": po(""), "po/copy.po": "-> de.po", "tm/back.tmx": tmx("DE-DE", "EN-US"),
		"docs/en/a.md": "A", "docs/de/a.md": "B", "docs/en/b.md": "A", "docs/fr/b.md": "B", "notes.md": "C", "glossary.csv": "en,de", "prices.csv": "1,2",
		"app.ts": "let a = 1", ".gitignore": "/out\n*.old.po", "out/de.po": po("de"), "po/de.old.po": po("de"),
		"sub/.gitignore": "de.po", "sub/de.po": po("de"), ".venv/de.po": po("de"), "other/motjuste.toml": "", "other/de.po": po("de"),
		"motjuste.toml": "exclude = ['drafts/']", "drafts/de.po": po("de"),
	}))
	want(t, inputs(v, "en", "de"), []string{"project memory docs/de/a.md", "project glossary glossary.csv", "project memory po/de.po", "project memory tm/back.tmx"})
	untranslated := v.Inputs(models.Pair{Source: "en", Target: "de"}).Untranslated
	want(t, untranslated, []string{filepath.Join(v.Root, "docs/en/b.md"), filepath.Join(v.Root, "po/app.pot")})
	want(t, fmt.Sprint(v.Pairs()), "[de → en-US en → de en → fr]")
	want(t, v.Skipped, nil)
}

func TestRegions(t *testing.T) {
	files := map[string]string{"pt.po": po("pt"), "pt_BR.po": po("pt_BR"), "pt_PT.po": po("pt_PT")}
	want(t, inputs(scan(t, write(t, files)), "en", "pt-BR"), []string{"personal memory pt.po", "project memory pt_BR.po"})
	files["motjuste.toml"] = "variants = ['pt_PT']"
	want(t, inputs(scan(t, write(t, files)), "en", "pt-BR"), []string{"personal memory pt.po", "project memory pt_BR.po", "personal memory pt_PT.po"})
}

func TestSourceThatNothingStates(t *testing.T) {
	files := map[string]string{"fr.po": po("fr")}
	want(t, inputs(scan(t, write(t, files)), "de", "fr"), nil)
	files["motjuste.toml"] = "source = 'de'"
	want(t, inputs(scan(t, write(t, files)), "de", "fr"), []string{"project memory fr.po"})
}

func TestPersonalSettings(t *testing.T) {
	v := scan(t, write(t, map[string]string{
		"~/motjuste.toml": "source = 'en'\ntarget = 'fr'\nmemories = ['*.tmx']\ndictionaries = ['fr.tsv']\n[checks]\nnumber = 'off'\ntag = 'off'",
		"~/de.tmx":        tmx("en", "de"), "~/fr.tmx": tmx("en", "fr"), "~/fr.tsv": "a\tb",
		"motjuste.toml": "[checks]\ntag = 'error'",
	}))
	want(t, inputs(v, "en", "de"), []string{"personal memory …/de.tmx"})
	want(t, inputs(v, "en", "fr"), []string{"personal memory …/fr.tmx", "personal dictionary …/fr.tsv"})
	want(t, v.Settings.Checks, map[models.Code]models.Severity{"number": "off", "tag": "error"})
	want(t, v.Settings.Languages(), models.Pair{})
	want(t, inputs(project.Load(v.Home, project.Options{Impersonal: true}, nil).Scan(t.Context(), nil), "en", "de"), nil)
}

func TestOmegaTFolder(t *testing.T) {
	memory := tmx("EN-US", "DE-DE")
	v := scan(t, write(t, map[string]string{
		"omegat.project": `<?xml version="1.0" encoding="UTF-8" standalone="yes"?><omegat><project version="1.0"><tm_dir>__DEFAULT__</tm_dir>
			<glossary_dir>terms/</glossary_dir><source_lang>EN-US</source_lang><target_lang>DE-DE</target_lang></project></omegat>`,
		"omegat/project_save.tmx": memory, "work-omegat.tmx": memory, "tm/auto/old.tmx": memory, "tm/mt/machine.tmx": memory,
		"target/de.po": po("de"), "terms/client.txt": "a\tb",
	}))
	want(t, v.Settings.Languages(), models.Pair{Source: "en-US", Target: "de-DE"})
	want(t, inputs(v, "en-US", "de-DE"), []string{
		"project memory omegat/project_save.tmx", "public memory tm/mt/machine.tmx", "project memory tm/auto/old.tmx", "project glossary terms/client.txt",
	})
}

func TestNothingOutsideIsReadWithoutConsent(t *testing.T) {
	root := write(t, map[string]string{
		"../outside/a.tmx": tmx("en", "de"), "../outside/b.tmx": tmx("en", "de"), "../outside/guide.md": "A",
		"motjuste.toml": "# Ours\r\nmemories = ['../outside/a.tmx', '../outside/*.tmx', 'door/b.tmx', 'door/*.tmx', '**/*.tmx']",
		"door":          "-> ../outside", "link.tmx": "-> ../outside/b.tmx", "guide.md": "-> ../outside/guide.md", "guide.de.md": "B",
	})
	v := scan(t, root)
	want(t, inputs(v, "en", "de"), nil)
	want(t, len(v.Refused), 5)
	if _, ok := v.Original(filepath.Join(root, "guide.de.md"), func(string) bool { return false }); ok {
		t.Error("an original was taken from outside")
	}

	for range 2 {
		if _, err := project.Add(root, project.Resource{Kind: project.Memory, Path: filepath.Join(root, "../outside/a.tmx")}, false); err != nil {
			t.Fatal(err)
		}
	}
	want(t, inputs(scan(t, root), "en", "de"), []string{"project memory …/a.tmx"})
	text, _ := os.ReadFile(v.SettingsPath())
	if s := string(text); !strings.HasPrefix(s, "# Ours\r\n") || strings.Count(s, "[[resources]]\r\n") != 1 {
		t.Errorf("the settings became %q", s)
	}
}

func TestSettingsThatLinkOutsideAreNeitherReadNorWritten(t *testing.T) {
	root := write(t, map[string]string{"../elsewhere.toml": "target = 'de'", "motjuste.toml": "-> ../elsewhere.toml"})
	v := scan(t, root)
	want(t, fmt.Sprint(v.Settings.Target, len(v.Problems)), "1")
	if _, err := project.Add(root, project.Resource{Kind: project.Memory, Path: filepath.Join(root, "a.tmx")}, false); err == nil {
		t.Error("added through the link")
	}
}

func TestHomeOf(t *testing.T) {
	root := write(t, map[string]string{"a/motjuste.toml": "", "b/.git": "", "b/module/.git": ""})
	in := func(name string) string { return filepath.Join(root, name) }
	for _, test := range []struct {
		file, opened string
		home         project.Home
	}{
		{"a/po/de.po", ".", project.Home{Root: in("a")}},
		{"a/po/de.po", "a/po", project.Home{Root: in("a")}},
		{"b/po/de.po", "b/po", project.Home{Root: in("b/po")}},
		{"b/po/de.po", "a", project.Home{Root: in("b")}},
		{"b/module/de.po", "b", project.Home{Root: in("b")}},
		{"c/de.po", ".", project.Home{Root: root}},
		{"c/de.po", "a", project.Home{Root: in("c"), Lone: in("c/de.po")}},
	} {
		want(t, project.HomeOf(in(test.file), []string{in(test.opened)}), test.home)
	}
}
