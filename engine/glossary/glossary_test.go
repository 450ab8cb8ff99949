package glossary_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"motjuste/engine/glossary"
	"motjuste/engine/text"
	"motjuste/models"
)

// entry makes an entry of terms joined by "|". A leading "!" forbids one.
func entry(sources, targets string) glossary.Entry {
	var e glossary.Entry
	for side, terms := range [...]string{sources, targets} {
		for term := range strings.FieldsFuncSeq(terms, func(r rune) bool { return r == '|' }) {
			if word, ok := strings.CutPrefix(term, "!"); ok {
				e.Terms[side] = append(e.Terms[side], glossary.Term{Text: word, Status: glossary.Forbidden})
			} else {
				e.Terms[side] = append(e.Terms[side], glossary.Term{Text: term})
			}
		}
	}
	return e
}

func newGlossary(source, target string, entries ...glossary.Entry) *glossary.Glossary {
	return glossary.New(entries, [2]*text.Language{text.For(source), text.For(target)})
}

// marked returns s with its hits in brackets, or in braces if they are inside a compound.
func marked(s string, hits []glossary.Hit) string {
	for i := len(hits) - 1; i >= 0; i-- {
		format := "[%s]"
		if hits[i].Fit == glossary.InCompound {
			format = "{%s}"
		}
		s = models.Edit{Span: hits[i].Span, Text: fmt.Sprintf(format, hits[i].Span.In(s))}.Apply(s)
	}
	return s
}

var unmark = strings.NewReplacer("[", "", "]", "", "{", "", "}", "")

func TestFind(t *testing.T) {
	for _, c := range []struct{ language, terms, want string }{
		{"en", "power|power supply", "Check the [power supplies] and the [power]."},
		{"en", "power supply", "a [power-supply] unit; power, supply"},
		{"en", "power supply", "[power <b>supply]</b>"},
		{"en", "file system|system administrator", "file [system administrator]"},
		{"en", "folder", "Pick a\n[folder], or a\\n[folder]"},
		{"en", "folder", "~[Folder]"},
		{"en", "folder", "[F&olders]"},
		{"en", "bank", "http://a.example/bank `bank` [bank]"},
		{"en", "custom|organ|general|setting|car", "card customer organization generate set [settings]"},
		{"en", "copy|save|stop|index|use", "[using] [copies] [saving] [stopped] [indices]"},
		{"en", "IT|PC", "it is [IT] for [PCs]"},
		{"en", "C++|Save as…", "C or [C++]: [Save As]..."},
		{"en", "user", "the [user]'s"},
		{"de", "Ordner|Konto|Baum", "in [Ordnern], [Konten] und [Bäumen]"},
		{"de", "Ordner|Bank", "Datei{ordner}, {Ordner}name, E-Mail-[Ordner], Daten{banken}"},
		{"de", "Datenbank|Bank", "die [Datenbank]"},
		{"de", "Straße", "[STRASSE]"},
		{"de", "Kontakt|Drucker|Größe|Internet", "Konto Druck groß internen"},
		{"fr", "jour|indice", "journal indiqué [jours]"},
		{"tr", "veri|düzen", "verildiğinde düzeyin [verileri]"},
		{"fr", "éditeur|cheval", "l'[Éditeur], l’[e\u0301diteur], [chevaux]"},
		{"ru", "папка", "Нет [папки], много [папок], папа"},
		{"ru", "рабочий стол", "на [рабочем столе]"},
		{"cs", "složka|soubor", "ve [složce] se [soubory], bez [složek]"},
		{"pl", "plik", "[plików]"},
		{"el", "αρχείο", "[ΑΡΧΕΙΟ], των [αρχείων]"},
		{"tr", "işlem|kitap", "[İŞLEM], [işlemlerinizde], [kitabı]"},
		{"fi", "tiedosto", "[tiedostoissa]"},
		{"ja", "ファイル|開く", "[ファイル]を[開い]てください"},
		{"ja", "電源|電源装置", "[電源装置]の[電源]"},
		{"ja", "ファイル|Wi-Fi", "[ﾌｧｲﾙ]と[Wi-Fi]"},
		{"ja", "京都|art", "東京都 start"},
		{"zh", "文件|文件夹", "打开[文件夹]中的[文件]"},
		{"th", "ไฟล์", "เปิด[ไฟล์]นี้"},
		{"ko", "파일|저장", "[파일을] [저장합니다] 파일럿 [파일에서는]"},
		{"he", "מסמך", "[והמסמך] [במסמכים]"},
		{"ar", "ملف", "[الملف] [بالملفات]"},
	} {
		var entries []glossary.Entry
		for term := range strings.SplitSeq(c.terms, "|") {
			entries = append(entries, entry(term, "x"))
		}
		source := unmark.Replace(c.want)
		hits := newGlossary(c.language, "en", entries...).Find(text.For(c.language).Tokens(source))
		if got := marked(source, hits); got != c.want {
			t.Errorf("%s: got %q, want %q", c.terms, got, c.want)
		}
	}
}

func TestLocate(t *testing.T) {
	for _, c := range []struct {
		language, term, target string
		want                   bool
	}{
		{"ja", "ファイル", "ファイルを開く", true},
		{"ja", "保存する", "文書の保存", true},
		{"ja", "読み込む", "読み込みに失敗", true},
		{"ja", "フォルダ", "ディレクトリを開く", false},
		{"de", "Ordner", "Der Zielordnername", true},
		{"de", "Konto", "Alle Unterkonten", true},
		{"de", "hinzufügen", "Fügen Sie es hinzu", true},
		{"de", "hinzufügen", "Es wurde hinzugefügt", true},
		{"de", "hinzufügen", "Es wurde eingefügt", false},
		{"de", "Ordner", "Das Verzeichnis", false},
		{"de", "E-Mail", "Ihre Email", true},
		{"en", "email", "your e-mail", true},
		{"en", "car", "a scar", false},
		{"fr", "fichier de configuration", "les fichiers de la configuration", true},
		{"fr", "fichier de configuration", "le fichier de test", false},
		{"ru", "папка", "нет каталогов", false},
		{"ru", "текст", "в текстовых полях", true},
		{"pl", "okno", "pod oknem", true},
		{"fr", "affichage", "Afficher", true},
		{"ru", "сохранить", "не удалось сохранение", true},
		{"ko", "파일", "설정파일을 엽니다", true},
		{"ar", "ملف", "افتح الملفات", true},
	} {
		_, got := newGlossary("en", c.language).Locate(c.term, text.For(c.language).Tokens(c.target))
		if got != c.want {
			t.Errorf("%q in %q: got %v", c.term, c.target, got)
		}
	}
}

func TestMisuses(t *testing.T) {
	g := newGlossary("en", "de",
		entry("folder", "Ordner|!Verzeichnis"), entry("directory", "Verzeichnis"),
		entry("drive", "externe Platte|!Platte"), entry("", "!Handy"))
	for _, c := range []struct{ source, want string }{
		{"Open the folders", "Öffne die [Verzeichnisse]"},
		{"Open the list", "Öffne das Verzeichnis"},
		{"A folder is a directory", "Ein Ordner ist ein Verzeichnis"},
		{"The folder", "Das Inhaltsverzeichnis"},
		{"The drive", "Die externe Platte, die [Platte]"},
		{"Your phones", "Ihre [Handys]"},
	} {
		target := unmark.Replace(c.want)
		var at []glossary.Hit
		for _, m := range g.Misuses(g.Find(text.For("en").Tokens(c.source)), text.For("de").Tokens(target)) {
			at = append(at, glossary.Hit{Span: m.Span})
		}
		if got := marked(target, at); got != c.want {
			t.Errorf("%q: got %q, want %q", c.source, got, c.want)
		}
	}
}

func TestWhichEntriesCount(t *testing.T) {
	personal, name := entry("bank", "Ufer"), entry("Word", "")
	personal.Tier, name.Keep = models.Personal, true
	g := newGlossary("en", "de", personal, name, entry("bank", "Bank|Geldhaus"), entry("banks", "Banken"))
	g = g.With([]glossary.Entry{entry("bank", "!Geldhaus|Institut")})
	for term, want := range map[string]string{"bank": "Institut Bank", "banks": "Banken", "Word": "Word", "word": "", "bank loan": ""} {
		hit, _ := g.Lookup(term)
		var got []string
		for _, translation := range hit.Allowed() {
			got = append(got, translation.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", term, got, want)
		}
	}
}

func TestNilGlossaryIsEmpty(t *testing.T) {
	var g *glossary.Glossary
	tokens := text.For("en").Tokens("bank")
	if _, ok := g.Lookup("bank"); ok || g.Find(tokens) != nil || g.Misuses(nil, tokens) != nil {
		t.Error("found something")
	}
}

// BenchmarkFind indexes 50,000 entries and searches 10,000 segments of 12 words.
func BenchmarkFind(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	words := make([]string, 40_000)
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += string("bdfghklmnprstw"[random.IntN(14)]) + string("aeiou"[random.IntN(5)])
		}
	}
	zipf := rand.NewZipf(random, 1.1, 5, uint64(len(words)-1))
	entries := make([]glossary.Entry, 50_000)
	for i := range entries {
		term := words[random.IntN(len(words))]
		if i%2 == 0 {
			term = words[zipf.Uint64()] + " " + term
		}
		entries[i] = entry(term, "x")
	}
	for _, language := range []string{"en", "de"} {
		segments := make([][]text.Token, 10_000)
		for i := range segments {
			var s string
			for range 12 {
				s += words[zipf.Uint64()] + " "
			}
			segments[i] = text.For(language).Tokens(s)
		}
		b.Run(language, func(b *testing.B) {
			for b.Loop() {
				g := newGlossary(language, "fr", entries...)
				for _, tokens := range segments {
					g.Find(tokens)
				}
			}
		})
	}
}
