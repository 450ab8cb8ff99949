package check

import (
	"strings"
	"testing"

	"motjuste/models"
)

func TestCopies(t *testing.T) {
	copied := func(setting, s, want string) trial { return trial{setting, s, s, want} }
	run(t, models.NotTranslated, []trial{
		copied("de", "Open the file", "warning"),
		copied("he", "could not open %s for the user", "warning"),
		copied("ja>en", "ファイルを開いてください", "warning"),
		copied("de", "Save file", "info"),
		copied("en-GB", "Open the file", ""),
		copied("de fuzzy", "Open the file", ""),
		copied("de", "Status", ""),
		copied("de", "New York Stock Exchange", ""),
		copied("de", "tool add [--all] <the file>", ""),
		copied("de", "tool stash clear", ""),
		copied("de", "%s: %d (%s)", ""),
	})
}

func TestEmptySegments(t *testing.T) {
	for _, c := range []struct {
		segments string // done, empty, blank but marked as done, locked, an empty second plural form
		all      bool
		want     string
	}{
		{"dde", false, "hint"},
		{"dee", false, ""},
		{"dee", true, "hint hint"},
		{strings.Repeat("dde", fewLeft+1), false, ""},
		{"bl", false, "warning"},
		{"dp", false, "warning"},
	} {
		d := &models.Document{}
		for _, kind := range c.segments {
			s := map[rune]models.Segment{
				'd': {State: models.Translated, Target: models.Passage{Text: "Tag"}},
				'e': {State: models.Untranslated},
				'b': {State: models.Translated},
				'l': {State: models.Locked},
				'p': {State: models.Untranslated, Plural: &models.Plural{Form: 1, Forms: 2}},
			}[kind]
			s.Source.Text = "day"
			d.Segments = append(d.Segments, &s)
		}
		var got []string
		for _, f := range Empty(d, c.all) {
			got = append(got, string(f.Severity))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s, all %v: got %q, want %q", c.segments, c.all, got, c.want)
		}
	}
}
