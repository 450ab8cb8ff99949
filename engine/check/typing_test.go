package check

import (
	"slices"
	"testing"

	"motjuste/models"
)

func TestFindingsWhileTyping(t *testing.T) {
	const source = "Wait 30 days for <b>%s</b>, and then ask again."
	for typed, want := range map[string]string{
		"Warte":                 "",
		"Warte 30 Tage auf <b>": "",
		"Warte 20 Tage, ":       "warning [20] → Warte 30 Tage, ",
		"Warte 30 Tage auf %s.": "warning about <b>",
	} {
		_, s := trial{setting: "de", source: source, target: typed}.build()
		var v Verdicts
		findings, _, err := v.Update(t.Context(), &models.Document{Segments: []*models.Segment{s}}, models.Pair{Source: "en", Target: "de"}, nil)
		if got := describe(s, slices.DeleteFunc(findings, v.IsPremature)); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
}
