package text_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"motjuste/engine/text"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// show writes words as they are, and puts codes in ‹›.
func show(tokens []text.Token) string {
	var parts []string
	for _, t := range tokens {
		if t.Kind.IsCode() {
			t.Form = "‹" + t.Form + "›"
		}
		parts = append(parts, t.Form)
	}
	return strings.Join(parts, "|")
}

func TestTokens(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"en", "Open %s in %(name)s, 50% of {0}", "Open|‹%s›|in|‹%(name)s›|,|50|%|of|‹{0}›"},
		{"en", "%2$s: %1$d%% %1 $unit.name|", "‹%2$s›|:|‹%1$d›|‹%%›|‹%1›|‹$unit.name|›"},
		{"en", `Pick a\nfolder`, `Pick|a|‹\n›|folder`},
		{"en", "F&older", "Folder"},
		{"en", "~Folder", "Folder"},
		{"en", "Sa_ve as", "Save|as"},
		{"en", "R&D and max_line_length", "R|&|D|and|max_line_length"},
		{"en", `<u>F</u>ile <x id="1"/> a < b`, `‹<u>›|File|‹<x id="1"/>›|a|<|b`},
		{"en", `<ph id="1">%s bank</ph>`, `‹<ph id="1">%s bank</ph>›`},
		{"en", "[x](http://a.example/bank) `bank` bank", "[|x|‹](http://a.example/bank)›|‹`bank`›|bank"},
		{"en", "See https://a.example/b. :func:`open`", "See|‹https://a.example/b›|.|‹:func:`open`›"},
		{"en", ":ref:`the guide <tut>` and `x`", "‹:ref:`›|the|guide|‹<tut>›|`|and|‹`x`›"},
		{"en", ":ref:`it <a>`. Then ``x``", "‹:ref:`›|it|‹<a>›|`|.|Then|‹``x``›"},
		{"en", "{n, plural, one {file} other {files}}", "‹{n, plural, one {›|file|‹} other {›|files|‹}}›"},
		{"en", "the user's file", "the|user|'s|file"},
		{"fr", "l’eau d'aujourd'hui", "l’|eau|d'|aujourd'hui"},
		{"fr", "e\u0301te\u0301", "été"},
		{"ja", "ファイル%sを開いた", "ファイル|‹%s›|を|開い|た"},
		{"zh_CN", "打开文件", "打|开|文|件"},
	} {
		if got := show(text.For(c.language).Tokens(c.text)); got != c.want {
			t.Errorf("%s: %q\n got %s\nwant %s", c.language, c.text, got, c.want)
		}
	}
}

func TestAcceleratorIsOutsideTheSpan(t *testing.T) {
	for _, label := range []string{"~Folder", "_Folder", "&Folder"} {
		if got := text.For("en").Tokens(label)[0].Span.In(label); got != "Folder" {
			t.Errorf("%s: span covers %q", label, got)
		}
	}
}

func TestInflectionsShareAKey(t *testing.T) {
	for _, c := range [][3]string{
		{"ru", "папка", "ПАПКИ"}, {"de-AT", "Straße", "STRASSEN"}, {"tr", "ışık", "IŞIK"},
		{"ja", "開く", "開い"}, {"el", "αλήθεια", "ΑΛΗΘΕΙΑ"}, {"EN-US", "power supply", "Power-Supplies"},
	} {
		if l := text.For(c[0]); l.Key(c[1]) != l.Key(c[2]) {
			t.Errorf("%s: %q and %q", c[0], l.Key(c[1]), l.Key(c[2]))
		}
	}
}

func TestLearnedEndings(t *testing.T) {
	var words []string
	for _, stem := range strings.Fields("plik dysk folder komputer program system serwer") {
		words = append(words, stem, stem+"ów", stem+"ami")
	}
	polish := text.For("pl")
	polish = polish.WithEndings(polish.LearnEndings(words))
	if polish.Key("dokumentami") != polish.Key("dokumentów") || polish.Key("plik") == polish.Key("dysk") {
		t.Errorf("endings: %v", polish.LearnEndings(words))
	}
}

func TestSentences(t *testing.T) {
	for _, c := range [][2]string{
		{"en", "Ask Dr. Lee.| She knows\nthe way.| Really?"},
		{"en", "A heading|\n\nRun `a. B` now."},
		{"de", "Er kam am 3. Mai, z. B. früh.| Gut."},
		{"ja", "開く。|閉じる。"},
	} {
		whole := strings.ReplaceAll(c[1], "|", "")
		var got, want []string
		for _, span := range text.For(c[0]).Sentences(whole) {
			got = append(got, span.In(whole))
		}
		for sentence := range strings.SplitSeq(c[1], "|") {
			want = append(want, strings.TrimSpace(sentence))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTokensAreOrderedAndInside(t *testing.T) {
	pieces := strings.Split("a|Bc| |é|日本|_|&|~|%|s|<|>|/|b|{|}|`|:|'|\\|n|://|http|.|\n|1|$|]|(|)|\xff", "|")
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		l := text.For(rapid.SampledFrom([]string{"en", "fr", "ja", "zh"}).Draw(t, "language"))
		at := 0
		for _, token := range l.Tokens(s) {
			if token.Span.Start < at || token.Span.Len() <= 0 || token.Span.End > len(s) {
				t.Fatalf("%q: token %+v after %d", s, token, at)
			}
			at = token.Span.End
		}
		for _, sentence := range l.Sentences(s) {
			if sentence.In(s) != strings.TrimSpace(sentence.In(s)) {
				t.Fatalf("%q: sentence %v", s, sentence)
			}
		}
	})
}

func BenchmarkTokens(b *testing.B) {
	const s = "Diese Typen sind angeboren, und niemand kann sie mit %d Übungen ändern."
	german, tokens := text.For("de"), []text.Token(nil)
	b.SetBytes(int64(len(s)))
	for b.Loop() {
		tokens = german.AppendTokens(tokens[:0], s)
	}
}

func TestInflects(t *testing.T) {
	for _, test := range []struct {
		language, a, b string
		want           bool
	}{
		{"fr", "numéro", "numéros", true}, {"fr", "requis", "requise", true}, {"fr", "nombre", "numéro", false},
		{"de", "seite", "seitenrand", false}, {"en", "look", "look at", false},
		{"ko", "키", "키가", true}, {"ko", "키", "키보드", false}, {"ja", "コンピュータ", "コンピューター", false},
	} {
		if got := text.For(test.language).WithEndings([]string{"가"}).Inflects(test.a, test.b); got != test.want {
			t.Errorf("%s and %s: got %v", test.a, test.b, got)
		}
	}
}

// thaiWords are cat, dog, child, teacher; eat, see, like, buy; fish, rice, chicken, sweets.
var thaiWords = [3][]string{{"แมว", "หมา", "เด็ก", "ครู"}, {"กิน", "เห็น", "ชอบ", "ซื้อ"}, {"ปลา", "ข้าว", "ไก่", "ขนม"}}

func learnedThai() *text.Language {
	thai := text.For("th")
	return thai.WithGroups(thai.LearnGroups(64, func(i int) string { return thaiWords[0][i%4] + thaiWords[1][i/4%4] + thaiWords[2][i/16] }))
}

func TestThaiWordsAreLearned(t *testing.T) {
	var got []string
	for _, token := range learnedThai().Tokens("ปลาเห็นแมว%sครูซื้อขนม") {
		got = append(got, token.Form)
	}
	if want := []string{"ปลา", "เห็น", "แมว", "%s", "ครู", "ซื้อ", "ขนม"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGroupingLosesNoLetter(t *testing.T) {
	thai := learnedThai()
	pieces := rapid.SampledFrom(slices.Concat(thaiWords[0], thaiWords[1], []string{"เ", "า", "ก", " ", "1", "a", "."}))
	rapid.Check(t, func(t *rapid.T) {
		s, spelled := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""), ""
		for _, token := range thai.Tokens(s) {
			spelled += token.Span.In(s)
		}
		if spelled != strings.ReplaceAll(s, " ", "") {
			t.Fatalf("%q became %q", s, spelled)
		}
	})
}
