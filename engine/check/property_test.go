package check

import (
	"context"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"motjuste/models"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

var (
	pieces = slices.Concat(strings.Fields(`word Wort 語 % %% %s %d %2$s %*d %(a)s %1 ~a ~{ $a ${ {0} {a} { } {{ }} ' {n,plural,one{ other{ # <b> </b> <x/> < >`+
		` 1 20 1,500 ３ ٤ . , ? ？ : … ( ) " „ (_F) ](a) ** 万 年 _ `+"`"), []string{" ", " ", "\n", "\x01"})
	anyText = rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, ""), "")
	})
	anySetting = rapid.SampledFrom([]string{"de", "ja", "es as=markdown", "ja>en as=xliff", "fr as=json", "de c-format", "de python-format", "de python-brace-format",
		"de java-format", "de icu-format", "de scheme-format", "de sh-format", "de ruby-format", "de boost-format", "ru c-format form=0/3", "de form=1/2"})
)

func TestFindingsLieInTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 15 {
			tr := trial{setting: anySetting.Draw(t, "setting"), source: anyText.Draw(t, "source"), target: anyText.Draw(t, "target")}
			if strings.Contains(tr.setting, "form=") {
				tr.source += "|" + anyText.Draw(t, "plural")
			}
			checker, s := tr.build()
			for _, f := range checker.Segment(0, s) {
				texts := []string{f.Message, f.Place.Span.In(s.Passage(f.Place.Side).Text)}
				for _, related := range f.Related {
					texts = append(texts, related.Place.Span.In(s.Passage(related.Place.Side).Text))
				}
				for _, fix := range f.Fixes {
					texts = append(texts, fix.Edit.Apply(s.Target.Text))
				}
				if slices.ContainsFunc(texts, func(s string) bool { return !utf8.ValidString(s) }) {
					t.Fatalf("a character is cut: %q", texts)
				}
			}
		}
	})
}

func TestACopyBreaksNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		setting, _, _ := strings.Cut(anySetting.Draw(t, "setting"), "form=")
		for _, s := range rapid.SliceOfN(anyText, 10, 10).Draw(t, "texts") {
			checker, segment := trial{setting: setting, source: s, target: s}.build()
			for _, f := range checker.Segment(0, segment) {
				if f.Severity == models.Error {
					t.Fatalf("%q: %s", s, f.Message)
				}
			}
		}
	})
}

func TestVerdictsAfterEditsAreThoseOfAFreshStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var kept Verdicts
		d, pair := &models.Document{Format: gettext}, models.Pair{Source: "en", Target: "de"}
		few := rapid.SampledFrom([]string{"Open %s", "%s öffnen", "Öffnen"})
		for range 15 {
			_, s := trial{setting: rapid.SampledFrom([]string{"de", "de no-c-format"}).Draw(t, "flags"), source: few.Draw(t, "source"), target: few.Draw(t, "target")}.build()
			from := rapid.IntRange(0, len(d.Segments)).Draw(t, "from")
			to := rapid.IntRange(from, min(from+2, len(d.Segments))).Draw(t, "to")
			d = &models.Document{Format: gettext, Segments: slices.Replace(slices.Clone(d.Segments), from, to, s)}
			got, _, _ := kept.Update(context.Background(), d, pair, nil)
			want, _, _ := new(Verdicts).Update(context.Background(), d, pair, nil)
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
