package plural

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
)

func TestExpressionsAgreeWithCLDR(t *testing.T) {
	for code, header := range map[string]string{
		"ja": "nplurals=1; plural=0;",
		"de": "n != 1",
		"fr": "nplurals=2; plural=!(n <= 2*3-5)",
		"cs": "nplurals=3; plural=n==1 ? 0 : n>1 && n<5 ? 1 : 2;",
		"ru": "nplurals=3; plural=n/10%10==1 || n%10==0 || n%10>=5 ? 2 : 0+(n%10!=1);",
	} {
		got, err := Parse(header)
		if diff := cmp.Diff(ByCategory(language.Make(code)).Used(), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", code, err, diff)
		}
	}
}

func TestBadExpressions(t *testing.T) {
	for header, want := range map[string]string{
		"":                        "ends too early",
		"n ? 1":                   "ends too early",
		"n = 1":                   `unexpected "="`,
		"1 % n":                   "divides by zero",
		"n":                       "gives form 100",
		strings.Repeat("(", 9999): "longer than",
	} {
		if _, err := Parse(header); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %s", header, err, want)
		}
	}
}
