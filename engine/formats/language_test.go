package formats_test

import (
	"testing"

	"motjuste/engine/formats"
	"motjuste/models"
)

func TestLanguage(t *testing.T) {
	for code, want := range map[string]string{
		"pt_BR": "pt-BR", " EN-us ": "en-US", "ger": "de", "deu": "de", "de_DE.UTF-8": "de-DE", "de_DE@euro": "de-DE", "sr@latin": "sr-Latn",
		"German": "de", "français": "fr", "zh_Hant": "zh-Hant", "iw": "he", "no": "nb", "*all*": "", "": "", "und": "", "LANGUAGE": "",
	} {
		if got := formats.Language(code); got != want {
			t.Errorf("Language(%q) = %q, want %q", code, got, want)
		}
	}
}

func TestServes(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"pt", "pt-BR"}: true, {"pt-PT", "pt-BR"}: false, {"pt-BR", "pt"}: false, {"pt-PT", "pt"}: true, {"de-DE", "de"}: true, {"de-CH", "de"}: false,
		{"zh-CN", "zh-Hans"}: true, {"zh-TW", "zh-Hant"}: true, {"zh", "zh-TW"}: false, {"sr-Latn", "sr"}: false, {"fr", "de"}: false,
	} {
		if got := formats.Serves(pair[0], pair[1]); got != want {
			t.Errorf("Serves(%q, %q) = %v", pair[0], pair[1], got)
		}
	}
}

func TestLanguageInPath(t *testing.T) {
	for path, want := range map[string]string{
		"po/de.po.gz": "de", "app_pt_BR.ts": "pt-BR", "ml/LC_MESSAGES/app.mo": "ml", "de.pot": "", "sign-in.md": "", "home/al/de/a/b/c.po": "",
	} {
		if got := formats.LanguageInPath(path); got != want {
			t.Errorf("LanguageInPath(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestOriginal(t *testing.T) {
	for _, c := range []struct{ translation, original, language string }{
		{"guide.de.md", "guide.md", "de"},
		{"guide.de.md", "guide.en.md", "de"},
		{"README-zh-Hant.md", "README.md", "zh-Hant"},
		{"README_pt_BR.md", "README.md", "pt-BR"},
		{"content/ja/setup/index.md", "content/en/setup/index.md", "ja"},
		{"docs/fr/setup.mdx", "docs/setup.mdx", "fr"},
		{"locales/de.json", "locales/en.json", "de"},
		{"locales/de-DE/app.json", "locales/en-US/app.json", "de-DE"},
		{"lib/l10n/app_es.arb", "lib/l10n/app_en.arb", "es"},
		{"film.ger.srt", "film.eng.srt", "de"},
		{"i18n/de/docusaurus-plugin-content-docs/current/intro.md", "docs/intro.md", "de"},
		{"out/intro-for-nl.md", "book/intro.md", "nl"},
		{"done/a/b.txt", "todo/a/b.txt", "sv"},

		{"guide.en.md", "guide.md", ""},
		{"guide.de.md", "other.md", ""},
		{"doc/guide.md", "guide.md", ""},
		{"src/guide.md", "guide.md", ""},
		{"tsconfig.app.json", "tsconfig.json", ""},
		{"how-to.md", "how.md", ""},
		{"sdk-go.md", "sdk.md", ""},
		{"api/ml/README.md", "api/README.md", ""},
		{"main.de.go", "main.go", ""},
	} {
		conventions := formats.Conventions{
			Patterns: []formats.Pattern{{Source: "book/{path}.md", Target: "out/{path}-for-{lang}.md"}, {Source: "todo/{path}", Target: "done/{path}"}},
			Target:   "sv",
			Exists:   func(path string) bool { return path == c.original },
		}
		var want formats.Pairing
		if c.language != "" {
			want = formats.Pairing{Paths: [2]string{c.original, c.translation}, Languages: models.Pair{Source: "en", Target: c.language}}
		}
		if got, _ := conventions.Original(c.translation); got != want {
			t.Errorf("%s: got %v, want %v", c.translation, got, want)
		}
	}
}
