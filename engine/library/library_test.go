package library

import (
	"archive/tar"
	"bytes"
	"crypto/sha512"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ulikunitz/xz"

	"motjuste/engine/project"
	"motjuste/models"
)

var deEn = models.Pair{Source: "de", Target: "en"}

const (
	index   = "tor\tA\tJ\n"
	article = "Tor\ngate\n"
	mythes  = "UTF-8\ntor|1\n-|Pforte\n"
)

func tree(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestIdentify(t *testing.T) {
	for _, c := range []struct {
		name, content string
		given         project.Kind
		want          string // a kind, or a part of the error
	}{
		{"a.tmx", `<tmx><header srclang="de"/><body><tu><tuv xml:lang="de"/><tuv xml:lang="en"/></tu></body></tmx>`, "", "memory"},
		{"client.csv", "Tor;gate\n", "", "glossary"},
		{"words.tsv", "Tor\tgate\n", "", "dictionary"},
		{"words.tsv", "Tor\tgate\n", project.Glossary, "glossary"},
		{"th_de_DE.dat", mythes, "", "synonyms"},
		{"a.txt", "Das Tor ist zu, und der Hof ist leer.", "", "source-corpus"},
		{"a.md", "The gate is shut, and the yard is empty.", "", "target-corpus"},
		{"a.txt", "Portail fermé, cour vide.", "", "say what it is with --kind"},
		{"th_fr_FR.dat", mythes, "", "is for fr, not for de → en"},
		{"client.csv", "fr,it\nporte,porta\n", "", "no columns for de → en"},
		{"a.txt", "Tor gate\n", project.Dictionary, "a.txt:1: expected a term, a tab"},
		{"a.txt", "", "", "holds nothing"},
	} {
		item, err := Identify(filepath.Join(tree(t, map[string]string{c.name: c.content}), c.name), c.given, deEn)
		if err == nil && string(item.Kind) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.name, item.Kind, err, c.want)
		}
	}
}

func TestInstalled(t *testing.T) {
	root := tree(t, map[string]string{
		"dictd/freedict-eng-deu.index": index, "dictd/freedict-eng-deu.dict": article,
		"dictd/freedict-deu-eng.index": index, "dictd/freedict-deu-eng.dict": article,
		"dictd/freedict-deu-fra.index": index, "dictd/freedict-deu-fra.dict": article,
		"mythes/th_de_DE_v2.dat": mythes, "mythes/th_en_US_v2.dat": mythes,
		"locale/de/LC_MESSAGES/editor.mo": "", "locale/de/LC_MESSAGES/iso_639.mo": "", "locale/fr/LC_MESSAGES/editor.mo": "",
	})
	var got []string
	for _, item := range Installed([]string{root, root}, deEn) {
		if got = append(got, filepath.Base(item.Path)+": "+item.Description); !item.Public {
			t.Errorf("%s is not public", item.Path)
		}
	}
	want := []string{
		"freedict-deu-eng.index: FreeDict dictionary", "freedict-eng-deu.index: FreeDict dictionary",
		filepath.Base(catalogNames) + ": 1 gettext catalog", "th_de_DE_v2.dat: MyThes thesaurus",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func tarXZ(files ...string) []byte {
	var packed bytes.Buffer
	compressor, _ := xz.NewWriter(&packed)
	w := tar.NewWriter(compressor)
	_ = w.WriteHeader(&tar.Header{Name: "link.index", Typeflag: tar.TypeSymlink, Linkname: "elsewhere"})
	for i := 0; i < len(files); i += 2 {
		_ = w.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1]))})
		_, _ = w.Write([]byte(files[i+1]))
	}
	w.Close()
	compressor.Close()
	return packed.Bytes()
}

// serve answers as FreeDict's and OPUS's services do.
func serve(t *testing.T) (Services, string) {
	archive := tarXZ("deu-eng/deu-eng.index", index, "../deu-eng.dict", article, "deu-eng/COPYING", "The licence.")
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	mux.HandleFunc("/database.json", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `[{"name": "eng-deu", "headwords": "1", "releases": [{"platform": "dictd", "URL": "%[1]s/other"}]},
			{"name": "deu-eng", "headwords": "1", "releases": [{"platform": "src", "URL": "%[1]s/other"},
				{"platform": "dictd", "version": "1.0", "size": "300", "URL": "%[1]s/deu-eng.dictd.tar.xz", "checksum": "%[2]x"}]},
			{"software": {"tools": {}}}]`, server.URL, sha512.Sum512(archive))
	})
	mux.HandleFunc("/opusapi/", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "corpus=Tatoeba&preprocessing=tmx&source=de&target=en&version=latest" {
			fmt.Fprint(w, `{"corpora": []}`)
			return
		}
		fmt.Fprintf(w, `{"corpora": [{"version": "v1", "size": 2, "alignment_pairs": 9, "documents": "", "url": "%s/de-en.tmx.gz"}]}`, server.URL)
	})
	mux.HandleFunc("/deu-eng.dictd.tar.xz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive) })
	mux.HandleFunc("/cut.tsv", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		fmt.Fprint(w, "Tor\tgate\n")
	})
	mux.HandleFunc("/stalls.tsv", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "Tor\tgate\n")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	return Services{server.URL + "/database.json", server.URL + "/opusapi/"}, server.URL
}

func TestStarters(t *testing.T) {
	services, _ := serve(t)
	offers, err := services.Starters(t.Context(), deEn)
	if err != nil || len(offers) != 2 || offers[0].Size != 300 || offers[1].Size != 2048 {
		t.Fatalf("got %+v, %v", offers, err)
	}
	shelf, done := t.TempDir(), 0
	for range 2 { // the second replaces the first
		files, err := Download(t.Context(), offers[0], shelf, func(_ string, n, _ int) { done = n })
		resources := Resources(files)
		if err != nil || len(files) != 3 || len(resources) != 1 || done == 0 {
			t.Fatalf("got %q, %v after %d bytes", files, err, done)
		}
		if item, err := Identify(resources[0], "", deEn); err != nil || item.Kind != project.Dictionary {
			t.Errorf("got %+v, %v", item, err)
		}
	}
	if folders, _ := os.ReadDir(shelf); len(folders) != 1 {
		t.Errorf("the shelf holds %v", folders)
	}
	offers, err = services.Starters(t.Context(), models.Pair{Source: "de", Target: "fr"})
	if offers != nil || err == nil || !strings.Contains(err.Error(), "FreeDict has no") || !strings.Contains(err.Error(), "OPUS has no") {
		t.Errorf("for French: %v, %v", offers, err)
	}
}

func TestAFailedDownloadLeavesNothing(t *testing.T) {
	_, address := serve(t)
	defer func(usual time.Duration) { patience = usual }(patience)
	for _, c := range []struct {
		offer    Offer
		patience time.Duration
		cause    string
	}{
		{Offer{URL: address + "/missing.tsv"}, time.Minute, "404"},
		{Offer{URL: address + "/cut.tsv"}, time.Minute, "unexpected EOF"},
		{Offer{URL: address + "/stalls.tsv"}, 100 * time.Millisecond, "sent nothing"},
		{Offer{URL: address + "/deu-eng.dictd.tar.xz", SHA512: "00"}, time.Minute, "checksum"},
		{Offer{URL: "words.tsv"}, time.Minute, "not a web address"},
	} {
		shelf := t.TempDir()
		patience = c.patience
		_, err := Download(t.Context(), c.offer, shelf, nil)
		if left, _ := os.ReadDir(shelf); err == nil || !strings.Contains(err.Error(), c.cause) || len(left) > 0 {
			t.Errorf("%s: got %v, and left %v", c.offer.URL, err, left)
		}
	}
}
