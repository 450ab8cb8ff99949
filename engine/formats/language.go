package formats

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"motjuste/models"
)

// Language returns the BCP 47 tag of a language code in any usual spelling, such as
// pt_BR, EN-us, ger, de_DE.UTF-8, sr@latin or "German". It returns "" for anything else.
func Language(code string) string {
	code = strings.ToLower(strings.TrimSpace(code))
	if len(code) > len("deu") && !strings.ContainsAny(code, "-_@.") {
		return languageNames()[code]
	}
	code, modifier, _ := strings.Cut(code, "@")
	code, _, _ = strings.Cut(code, ".")
	tag, err := language.All.Parse(code)
	if err != nil {
		return ""
	}
	base, script, region := tag.Raw()
	switch base.String() {
	case "und", "mul", "zxx":
		return ""
	case "no":
		base = language.MustParseBase("nb")
	}
	if name, ok := scriptModifiers[modifier]; ok {
		script = language.MustParseScript(name)
	}
	tag, _ = language.Compose(base, script, region)
	return tag.String()
}

var scriptModifiers = map[string]string{"latin": "Latn", "latn": "Latn", "cyrillic": "Cyrl"}

// languageNames maps the English and the native names of languages to their tags.
var languageNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{"norwegian": "nb"}
	for _, tag := range display.Supported.Tags() {
		if _, script, region := tag.Raw(); script != (language.Script{}) || region != (language.Region{}) {
			continue
		}
		for _, name := range []string{display.English.Tags().Name(tag), display.Self.Name(tag)} {
			if name = strings.ToLower(name); len(name) > 3 && names[name] == "" {
				names[name] = tag.String()
			}
		}
	}
	return names
})

// A Fit says how well text in one variety of a language does for another. Greater is better.
type Fit int

// The fits.
const (
	OtherLanguage Fit = iota // or another script: zh-TW for zh-CN
	OtherRegion              // pt-PT for pt-BR
	Regional                 // pt-BR for pt
	General                  // pt for pt-BR, and de-DE for de
	Exact
)

// FitOf compares the language that a text has with the one that is wanted. Both are tags from [Language].
func FitOf(have, want string) Fit {
	if have == "" || want == "" {
		return OtherLanguage
	}
	if have == want {
		return Exact
	}
	h, w := language.Make(have), language.Make(want)
	haveBase, _, haveRegion := h.Raw()
	wantBase, _, wantRegion := w.Raw()
	haveScript, _ := h.Script()
	wantScript, _ := w.Script()
	switch none := (language.Region{}); {
	case haveBase != wantBase || haveScript != wantScript:
		return OtherLanguage
	case haveRegion == none || haveRegion == wantRegion || wantRegion == none && haveRegion == homeRegion(w):
		return General
	case wantRegion == none:
		return Regional
	}
	return OtherRegion
}

// homeRegion returns the region that translators mean when they name none.
func homeRegion(tag language.Tag) language.Region {
	if tag == language.Portuguese { // CLDR goes by the number of speakers, and says Brazil
		return language.MustParseRegion("PT")
	}
	region, _ := tag.Region()
	return region
}

// Serves reports whether a project's translation into one language is evidence for another:
// pt serves pt-BR, but pt-PT does not, and pt-BR does not serve pt.
func Serves(have, want string) bool { return FitOf(have, want) >= General }

// leastFit is, by Side, what a memory must reach. A source's region matters little,
// and memories name regions where the project may name none.
var leastFit = [2]Fit{models.Source: OtherRegion, models.Target: Regional}
