package resource_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"motjuste/engine/resource"
	"motjuste/models"
)

func write(t testing.TB, folder, name, content string) string {
	if strings.HasSuffix(name, "z") {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write([]byte(content))
		w.Close()
		content = packed.String()
	}
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// list prints what a reader yields, errors without their folder.
func list[T any](items iter.Seq2[T, error]) string {
	var all []string
	for item, err := range items {
		if err != nil {
			all = append(all, filepath.Base(err.Error()))
		} else {
			all = append(all, strings.NewReplacer(`" "`, "|", `"`, "", "{", "", "}", "", "[", "", "]", "").Replace(fmt.Sprintf("%q", any(item))))
		}
	}
	return strings.Join(all, "; ")
}

// readAs reads a file as what it is recognised to be.
func readAs(path string) (resource.Format, string) {
	switch info, _ := resource.Recognize(path); info.Kind {
	case resource.Translations:
		return info.Format, list(resource.Dictionary(path, models.Pair{}))
	case resource.Synonyms:
		return info.Format, list(resource.Thesaurus(path, ""))
	case resource.WordVectors:
		return info.Format, list(func(yield func(string, error) bool) {
			for vector, err := range resource.Vectors(path) {
				yield(fmt.Sprint(vector.Word, vector.Values), err)
			}
		})
	default:
		return info.Format, list(resource.Corpus(path))
	}
}

func eucJP(s string) string {
	encoded, _ := japanese.EUCJP.NewEncoder().String(s)
	return encoded
}

var samples = []struct {
	name    string
	format  resource.Format
	content string
	want    string
}{
	{"d.tsv.gz", resource.TSV, "\uFEFF# mine\r\nTu\u0308r\tdoor\tnoun\r\n\r\n\"Tor\"\tgate\rbroken\nT\xfcr\tdoor\nWeg\tway",
		"Tür|door; Tor|gate; d.tsv.gz:5: expected a term, a tab and its translation; d.tsv.gz:6: the line is not UTF-8; save the file as UTF-8; Weg|way"},
	{"de-en", resource.Ding, "# Version :: 1\nTor {n}; Pforte {f} [arch.] | Tore {pl} :: gate (in a wall; big) | gates\netw. holen {vt} | Hol es mir! :: to fetch sth. | Fetch it!\n",
		"holen|fetch; Tor|gate; Pforte|gate; Tore|gates"},
	{"edict2.gz", resource.EDICT, eucJP("　？？？ /header/\n門;閂(iK) [もん] /(n) (1) gate/(n) (2) school (of thought)/(P)/EntL1X/\n有る [ある] /(v5r) (uk) to exist/\n"),
		"門|gate; 門|school; 閂|gate; 閂|school; 有る|exist; ある|exist"},
	{"deu-eng.tei", resource.FreeDictTEI, `<?xml version="1.0"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><entry><form><orth>Tor</orth></form><sense>
		<cit type="trans"><quote>gate</quote></cit><cit type="example"><quote>Tor auf</quote></cit><sense><cit type="trans"><quote>goal</quote></cit></sense></sense></entry></TEI>`,
		"Tor|gate; Tor|goal"},
	{"th_de_DE_v2.dat", resource.MyThes, "ISO8859-1\ntor|2\n-|Pforte (geh.)|Tor|Bauteil (Oberbegriff)\n-|Narr\nt\xfcr|1\n-|Zugang\npforte|1\n-|Tor|Pforte\n",
		"Pforte|Tor; tor|Narr; tür|Zugang"},
	{"thesaurus.txt", resource.OpenThesaurus, "# OpenThesaurus - German Thesaurus\nTor;(kleine) Pforte;Dings (ugs.)\n", "Tor|Pforte|Dings"},
	{"data.adj", resource.WordNet, "  1 licence\n00000010 00 s 02 wide_open(p) 0 agape 0 001 & 00000001 a 0000 | open\n00000020 00 a 01 shut 0 000 | closed\n", "wide open|agape"},
	{"synonyms.txt", resource.SynonymList, "car, motor car\n# note\nbike,bicycle\n", "car|motor car; bike|bicycle"},
	{"text.txt", resource.PlainText, "One, two.\r\nThree.\r\n \r\n\r\nFour.", "One, two.|Three.; Four."},
	{"guide.md", resource.Markdown, "# Doors\n\n```\ncode\n```\n\n- Shut it. Lock it.\n", "Doors|Shut it.|Lock it."},
	{"page.html", resource.HTML, "<meta charset=latin1><nav><p>Home</nav><h1>T\xfcr</h1><p>A <b>b</b>ig\n&amp; <code>x</code>red<br>door<script>a<b</script><pre>code</pre>",
		"Tür|A big & red door"},
	{"cc.de.3.vec", resource.TextVectors, "3 2\nTor 0.5 -1e-1 \nTür 1\nWeg 1 NaN\n", `Tor0.5 -0.1; cc.de.3.vec:3: expected a word and 2 numbers; cc.de.3.vec:4: "NaN" is not a number`},
	{"glove.txt", resource.TextVectors, "gate 1 2 3\n", "gate1 2 3"},
	{"w.bin", resource.BinaryVectors, "2 1\ngate \x00\x00\x80\x3f\nway \x00", "gate1; w.bin: word 2 of 2: unexpected EOF"},
}

func TestFormats(t *testing.T) {
	for _, c := range samples {
		if format, got := readAs(write(t, t.TempDir(), c.name, c.content)); format != c.format || got != c.want {
			t.Errorf("%s: got %s %q\nwant %s %q", c.name, format, got, c.format, c.want)
		}
	}
}

// dictd writes a database of articles, and returns its index.
func dictd(t testing.TB, articles ...string) string {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	number := func(n int) string { return string([]byte{digits[n/4096%64], digits[n/64%64], digits[n%64]}) }
	body, index := "About\nthis\n", "00databaseinfo\tA\tL\n"
	for _, article := range articles {
		line := "word\t" + number(len(body)) + "\t" + number(len(article)) + "\n"
		body, index = body+article, line+line+index
	}
	folder := t.TempDir()
	write(t, folder, "freedict-deu-eng.dict.dz", body)
	return write(t, folder, "freedict-deu-eng.index", index)
}

var articles = []string{
	"Tor /toːɐ/ <neut, n>\n [sport] goal <n>, gate <n> [Br.]\n      \"Tor auf\"  - open up\n   Synonym: {Pforte}\n\n see: {Tore}\n",
	"Weg /veːk/ /vɛk/ <n>\n1. way 2.\nwo man geht\n 3.\nwie man etwas tut\n2. path\nschmal\n",
	"holen /a/, abholen /b/\n(verb)\n\n         Note: colloquialismto fetch\n",
}

func TestFreeDict(t *testing.T) {
	path := dictd(t, articles...)
	if got := list(resource.Dictionary(path, models.Pair{Source: "de-AT", Target: "en"})); got != "Tor|goal; Tor|gate; Weg|way; Weg|path; holen|fetch; abholen|fetch" {
		t.Error(got)
	}
	if got := list(resource.Dictionary(path, models.Pair{Source: "en", Target: "de"})); !strings.HasPrefix(got, "goal|Tor; gate|Tor;") {
		t.Errorf("turned round: %s", got)
	}
	for _, err := range resource.Dictionary(path, models.Pair{Source: "de", Target: "fr"}) {
		if !errors.Is(err, resource.ErrOtherLanguages) {
			t.Errorf("for French: %v", err)
		}
	}
	write(t, filepath.Dir(path), "freedict-deu-eng.dict.dz", "short")
	if _, got := readAs(path); !strings.Contains(got, "ends before its index") {
		t.Error(got)
	}
}

func FuzzRead(f *testing.F) {
	for i, c := range samples {
		f.Add(uint8(i), c.content)
	}
	f.Fuzz(func(t *testing.T, sample uint8, content string) {
		name := strings.TrimSuffix(samples[int(sample)%len(samples)].name, ".gz")
		if _, got := readAs(write(t, t.TempDir(), name, content)); len(got) > 1000*(len(content)+1) {
			t.Errorf("%d bytes gave %d", len(content), len(got))
		}
	})
}

func FuzzFreeDict(f *testing.F) {
	for _, article := range articles {
		f.Add(article)
	}
	f.Fuzz(func(t *testing.T, article string) {
		for entry, err := range resource.Dictionary(dictd(t, article), models.Pair{}) {
			if err == nil && (entry.Source == "" || entry.Target == "") {
				t.Errorf("an empty term in %q", entry)
			}
		}
	})
}
