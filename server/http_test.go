package server_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/zap"

	"motjuste/engine"
	"motjuste/server"
)

const brazilian = `msgid ""
msgstr "Language: pt_BR\n"

msgid "Open the file"
msgstr "Abrir o arquivo"

msgid "Go to ../a//b? 100% sure"
msgstr "Ir para ../a//b? 100% certo"
`

// listenHTTP serves a small project on a free port of the loopback interface, and returns its URL.
func listenHTTP(t *testing.T, token string) string {
	home, root := t.TempDir(), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LocalAppData", "AppData"} {
		t.Setenv(name, home)
	}
	if err := os.WriteFile(filepath.Join(root, "pt_BR.po"), []byte(brazilian), 0o600); err != nil {
		t.Fatal(err)
	}
	listener, isLocal, err := server.Listen("0", token)
	if err != nil || !isLocal || !strings.HasPrefix(listener.Addr().String(), "127.0.0.1:") {
		t.Fatalf("a port alone gave %v, %v, %v", listener, isLocal, err)
	}
	e := engine.New(engine.Options{Folders: []string{root}, Watch: true})
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.ServeHTTP(ctx, listener, e, token, zap.NewNop()) }()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Error(err)
		}
		e.Close()
	})
	return "http://" + listener.Addr().String()
}

// An exchange is a request, which is a POST if it has a body, and part of its answer.
type exchange struct {
	name, path, body, header string
	status                   int
	want                     string
}

func (x exchange) check(t *testing.T, base string) {
	t.Run(x.name, func(t *testing.T) {
		method := http.MethodGet
		if x.body != "" {
			method = http.MethodPost
		}
		request, err := http.NewRequestWithContext(t.Context(), method, base+x.path, strings.NewReader(x.body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Content-Type", "application/json")
		if name, value, ok := strings.Cut(x.header, ": "); name == "Host" {
			request.Host = value
		} else if ok {
			request.Header.Set(name, value)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != x.status || !strings.Contains(string(body), x.want) {
			t.Errorf("got %d %.300s (%v), want %d %s", response.StatusCode, body, err, x.status, x.want)
		}
	})
}

const openFile = "/tmserver/en/pt_br/unit/Open%20the%20file"

func TestHTTP(t *testing.T) {
	base := listenHTTP(t, "")
	for _, x := range []exchange{
		{"languages", "/tmserver/languages/", "", "", 200, `"targetLanguages":["pt_br"]`},
		{"unit", openFile, "", "", 200, `[{"source":"Open the file","target":"Abrir o arquivo","quality":100}]`},
		{"another spelling", "/tmserver/en_US/pt-BR/unit/Open%20the%20file", "", "", 200, "Abrir"},
		{"dots and slashes", "/tmserver/en/pt_br/unit/Go%20to%20../a/%2Fb%3F%20100%25%20sure", "", "", 200, `certo","quality":100`},
		{"threshold", openFile + "s?min_similarity=100", "", "", 200, "[]"},
		{"wrong threshold", openFile + "?min_similarity=NaN", "", "", 400, "min_similarity"},
		{"not UTF-8", openFile + "%FF", "", "", 400, "UTF-8"},
		{"another language", "/tmserver/en/fi/unit/Open%20the%20file", "", "", 200, "[]"},
		{"lookup", "/motjuste/lookup", `{"term": "file"}`, "", 200, `"text":"arquivo"`},
		{"matches", "/motjuste/matches", `{"text": "Open the file"}`, "", 200, `"origin":"pt_BR.po"`},
		{"segment", "/motjuste/segment", `{"text": "Open the file", "translation": "Ab"}`, "", 200, `"completions":[{"text":"Abrir o arquivo","start":0,"end":2`},
		{"description", "/openapi.yaml", "", "", 200, "openapi: 3.1"},

		{"no text", "/motjuste/segment", `{}`, "", 400, "give a text"},
		{"wrong type", "/motjuste/lookup", `{"term": 1}`, "", 400, "term"},
		{"broken body", "/motjuste/lookup", `{"term`, "", 400, "cannot be read"},
		{"null", "/motjuste/lookup", `null`, "", 400, "JSON object"},
		{"large body", "/motjuste/lookup", `{"term": "` + strings.Repeat("a", 300<<10) + `"}`, "", 413, "over"},
		{"a form", "/motjuste/lookup", `{"term": "file"}`, "Content-Type: text/plain", 415, "application/json"},
		{"GET", "/motjuste/lookup", "", "", 405, "POST"},
		{"a file", "/motjuste/segment", `{"textDocument": {"uri": "file:///de.po"}}`, "", 400, "for editors"},
		{"a new pair", "/motjuste/lookup", `{"term": "file", "languages": {"source": "en", "target": "fi"}}`, "", 404, "no translations"},
		{"an editor's request", "/workspace/executeCommand", `{}`, "", 404, "nothing is served"},
		{"a page's script", openFile, "", "Origin: https://page.example", 403, "web pages"},
		{"a page's element", openFile, "", "Sec-Fetch-Site: cross-site", 403, "web pages"},
		{"a rebound name", openFile, "", "Host: page.example", 403, "localhost"},
		{"localhost", openFile, "", "Host: localhost:80", 200, "Abrir"},
	} {
		x.check(t, base)
	}
}

func TestHTTPToken(t *testing.T) {
	const token = "0123456789abcdef"
	base := listenHTTP(t, token)
	exchange{"none", openFile, "", "", 401, "token"}.check(t, base)
	exchange{"wrong", openFile, "", "Authorization: Bearer 0123456789abcdeg", 401, "token"}.check(t, base)
	exchange{"bearer", openFile, "", "Authorization: Bearer " + token, 200, "Abrir"}.check(t, base)
	exchange{"password", openFile, "", "", 200, "Abrir"}.check(t, strings.Replace(base, "//", "//weblate:"+token+"@", 1))
}

func TestListenRefusesOpenDoors(t *testing.T) {
	for address, token := range map[string]string{"0.0.0.0:0": "", "[::]:0": "", "0": "short"} {
		if listener, _, err := server.Listen(address, token); err == nil {
			listener.Close()
			t.Errorf("%s was opened with the token %q", address, token)
		} else if !strings.Contains(err.Error(), server.TokenVariable) {
			t.Errorf("%s: %v", address, err)
		}
	}
}
