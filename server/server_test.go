package server_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"go.uber.org/zap/zaptest/observer"

	"motjuste/server"
	"motjuste/server/servertest"
)

type object = servertest.Object

// newProject writes files to a new folder, and gives the test a cache and personal settings of its own.
func newProject(t *testing.T, files map[string]string) string {
	t.Helper()
	home, root := t.TempDir(), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LocalAppData", "AppData"} {
		t.Setenv(name, filepath.Join(home, name))
	}
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	return root
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// listen starts a server, and returns the client's end of its connection and its result. The test fails if the server logs an error.
func listen(t testing.TB) (net.Conn, func() error) {
	t.Helper()
	ours, theirs := net.Pipe()
	core, logs := observer.New(zapcore.ErrorLevel)
	done := make(chan error, 1)
	go func() { done <- server.Serve(t.Context(), theirs, "test", zap.New(core)) }()
	result := sync.OnceValue(func() error {
		select {
		case err := <-done:
			return err
		case <-time.After(time.Minute):
			return errors.New("the server is still running")
		}
	})
	t.Cleanup(func() {
		ours.Close()
		_ = result()
		for _, entry := range logs.All() {
			t.Error(entry.Message, entry.ContextMap())
		}
	})
	return ours, result
}

// start returns an editor whose server is ready.
func start(t testing.TB, root string, overrides object) *servertest.Editor {
	t.Helper()
	conn, _ := listen(t)
	editor := servertest.Connect(conn, root)
	_, err := editor.Initialize(overrides)
	must(t, errors.Join(err, editor.Ready()))
	return editor
}

func wantCode(t *testing.T, editor *servertest.Editor, code jsonrpc2.Code, method string, params any) {
	t.Helper()
	_, err := editor.Call(method, params)
	if e, ok := errors.AsType[*jsonrpc2.Error](err); !ok || e.Code != code {
		t.Errorf("%s %v: got %v, want code %d", method, params, err, code)
	}
}

const greeting = "msgid \"\"\nmsgstr \"Language: de\\n\"\n\nmsgid \"Good morning\"\nmsgstr \"Guten Morgen\"\n"

func TestLifecycle(t *testing.T) {
	conn, result := listen(t)
	editor := servertest.Connect(conn, newProject(t, nil))
	must(t, editor.Open("de.po", greeting))
	wantCode(t, editor, jsonrpc2.ServerNotInitialized, "motjuste/status", nil)
	wantCode(t, editor, jsonrpc2.InvalidParams, "initialize", object{"capabilities": 1})
	_, err := editor.Initialize(object{"initializationOptions": []any{}})
	must(t, err)
	wantCode(t, editor, jsonrpc2.InvalidRequest, "initialize", object{})
	_, err = editor.Call("shutdown", nil)
	must(t, err)
	wantCode(t, editor, jsonrpc2.InvalidRequest, "motjuste/status", nil)
	_ = editor.Notify("exit", nil) // the server may hang up before the write returns
	must(t, result())
}

func TestExitWithoutShutdown(t *testing.T) {
	conn, result := listen(t)
	_ = servertest.Connect(conn, newProject(t, nil)).Notify("exit", nil)
	if err := result(); !errors.Is(err, server.ErrNoShutdown) {
		t.Error(err)
	}
}

func TestServerEndsWhenTheEditorHangsUp(t *testing.T) {
	conn, result := listen(t)
	editor := servertest.Connect(conn, newProject(t, map[string]string{"de.po": greeting}))
	_, err := editor.Initialize(nil)
	must(t, errors.Join(err, editor.Open("de.po", greeting), conn.Close(), result()))
}

func TestServerEndsWhenTheEditorDies(t *testing.T) {
	// Any program that waits for input can play the editor's process.
	process := exec.Command("sort")
	in, err := process.StdinPipe()
	must(t, errors.Join(err, process.Start()))
	conn, result := listen(t)
	editor := servertest.Connect(conn, newProject(t, nil))
	_, err = editor.Initialize(object{"processId": process.Process.Pid})
	must(t, errors.Join(err, editor.Ready(), in.Close(), process.Wait(), result()))
}

func TestWrongRequestsGetErrors(t *testing.T) {
	editor := start(t, newProject(t, nil), nil)
	must(t, errors.Join(editor.Open("de.po", greeting), editor.Ready())) // languages are judged once the project is scanned
	document := editor.Document("de.po")
	wantCode(t, editor, jsonrpc2.MethodNotFound, "motjuste/nothing", nil)
	wantCode(t, editor, jsonrpc2.InvalidParams, "textDocument/definition", nil)
	wantCode(t, editor, jsonrpc2.InvalidParams, "textDocument/definition", []int{1})
	wantCode(t, editor, jsonrpc2.InvalidParams, "textDocument/definition", object{"textDocument": document, "position": object{"line": -1}})
	wantCode(t, editor, jsonrpc2.InvalidParams, "motjuste/status", object{"languages": object{"target": "elvish"}})
	wantCode(t, editor, jsonrpc2.InvalidParams, "workspace/executeCommand", object{"command": "rm", "arguments": []any{object{}}})
	wantCode(t, editor, jsonrpc2.InvalidParams, "workspace/executeCommand", object{"command": "motjuste.counterpart"})
	must(t, editor.Notify("motjuste/nothing", nil))
	must(t, editor.Notify("textDocument/didChange", object{"textDocument": 7}))
	must(t, editor.Notify("$/cancelRequest", object{"id": true}))

	far := object{"line": 1 << 30, "character": 1 << 30}
	for _, method := range []string{"hover", "completion", "inlineCompletion", "definition", "references", "documentHighlight", "codeAction", "inlayHint"} {
		for _, about := range []object{document, editor.Document("closed.po"), {"uri": "untitled:1"}} {
			_, err := editor.Call("textDocument/"+method, object{"textDocument": about, "position": far, "range": object{"start": far, "end": object{}}})
			if e, ok := errors.AsType[*jsonrpc2.Error](err); err != nil && (!ok || e.Code != jsonrpc2.MethodNotFound) {
				t.Errorf("%s out of range: %v", method, err)
			}
		}
	}
	must(t, editor.Ready())
}

func TestBadFrames(t *testing.T) {
	newProject(t, nil)
	conn, result := listen(t)
	answers := jsonrpc2.NewStream(conn)
	exchange := func(length int64, body io.Reader, want string) {
		t.Helper()
		sent := make(chan error)
		go func() {
			_, err := io.Copy(conn, io.MultiReader(strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n", length)), io.LimitReader(body, length)))
			sent <- err
		}()
		answer, _, err := answers.Read(t.Context())
		must(t, errors.Join(err, <-sent))
		if got := fmt.Sprint(answer.(*jsonrpc2.Response).Err()); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	send := func(body, want string) { t.Helper(); exchange(int64(len(body)), strings.NewReader(body), want) }
	send(`{"jsonrpc": "2.0", "id"`, "not a JSON-RPC message")
	exchange(129<<20, zeros{}, "larger than 128 MiB")
	send(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"trace":`+strings.Repeat("[", 1<<20)+strings.Repeat("]", 1<<20)+"}}", "initialize")
	send(`{"jsonrpc":"2.0","id":2,"method":"shutdown"}`, "initialize must come first")

	_, _ = io.Copy(conn, zeros{}) // until the server hangs up
	if err := result(); err == nil || !strings.Contains(err.Error(), "header line is longer") {
		t.Error(err)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
