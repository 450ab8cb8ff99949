package check

import (
	"strings"
	"testing"

	"motjuste/engine/formats"
	"motjuste/models"
)

func TestCharacters(t *testing.T) {
	run(t, models.Syntax, []trial{
		{"de", "Size", "Gr\ufffdße", "warning [\ufffd]"},
		{"de", "Size", "Grö\x08ße", "warning [\x08] → Größe"},
		{"de", "\x1b[1mSize", "\x1b[1mGröße", ""},
		{"de", "Size", strings.Repeat("%s ", longestSegment), "info []"},
		{"fa", "Files", "پرونده\u200cها", ""},
	})
}

func TestProblems(t *testing.T) {
	const (
		germanic = "nplurals=2; plural=n != 1;"
		days     = `msgid "day"|msgid_plural "days"|msgstr[0] "Tag"|msgstr[1] "Tage"`
	)
	for _, c := range []struct{ rule, entries, want string }{
		{germanic, days, ""},
		{germanic, `msgid "a"|msgstr "b"||msgctxt "c"|msgid "a"|msgstr "d"`, ""},
		{germanic, `msgid "a"|msgstr "b"||msgid "a"|msgstr "d"`, "same msgid"},
		{germanic, days + `|msgstr[2] "Tagen"`, "asks for 2 plural forms, and this entry has 3"},
		{"nplurals=2; plural=n%3;", days, "gives form 2, but nplurals is 2"},
		{"nplurals=2; plural=(n != 1;", days, "ends too early"},
	} {
		file := models.File{Path: "de.po", Text: strings.ReplaceAll(`msgid ""|msgstr "Plural-Forms: `+c.rule+`\n"||`+c.entries+"|", "|", "\n")}
		got := Problems(formats.Parse([2]models.File{file, file}, formats.Options{}))
		if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || !strings.Contains(got[0].Message, c.want)) {
			t.Errorf("%s %s: got %v, want %q", c.rule, c.entries, got, c.want)
		}
	}
}
