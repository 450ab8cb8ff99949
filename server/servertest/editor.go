// Package servertest plays the editor in tests: it keeps buffers, and speaks LSP to a server over a real connection.
package servertest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// patience is long, because tests share their machine.
const patience = 30 * time.Second

// An Object is a JSON object.
type Object = map[string]any

// Capabilities are those of an editor that has diagnostics pushed to it.
const Capabilities = `{
	"workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}},
	"window": {"workDoneProgress": true, "showDocument": {"support": true}},
	"textDocument": {"publishDiagnostics": {}, "hover": {"contentFormat": ["markdown"]}, "completion": {"completionItem": {}}}
}`

// An Editor is a client. It names files relative to its root, and counts columns in UTF-16.
type Editor struct {
	Root string
	conn jsonrpc2.Conn

	mu       sync.Mutex
	buffers  map[string]*buffer
	received []Message
}

// A Message is a request or notification from the server.
type Message struct {
	Method string
	Params json.RawMessage
}

// Connect returns an editor that has not yet sent anything.
func Connect(stream io.ReadWriteCloser, root string) *Editor {
	e := &Editor{Root: root, conn: jsonrpc2.NewConn(jsonrpc2.NewStream(stream)), buffers: map[string]*buffer{}}
	e.conn.Go(context.Background(), e.receive)
	return e
}

// Start runs a server, and connects to its standard input and output. Its folder is the root.
func Start(server *exec.Cmd) (*Editor, error) {
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := cmp.Or(inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	return Connect(struct {
		io.Reader
		io.WriteCloser
	}{out, in}, server.Dir), nil
}

// Initialize opens the root as the workspace. Overrides replace the request's parameters.
func (e *Editor) Initialize(overrides Object) (json.RawMessage, error) {
	params := Object{"processId": os.Getpid(), "rootUri": uri.File(e.Root), "capabilities": json.RawMessage(Capabilities)}
	maps.Copy(params, overrides)
	result, err := e.Call("initialize", params)
	if err != nil {
		return nil, err
	}
	return result, e.Notify("initialized", Object{})
}

// Quit shuts the server down.
func (e *Editor) Quit() error {
	_, err := e.Call("shutdown", nil)
	return cmp.Or(err, e.Notify("exit", nil))
}

// Call sends a request and waits for its answer.
func (e *Editor) Call(method string, params any) (result json.RawMessage, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if _, err = e.conn.Call(ctx, method, params, &result); result == nil {
		result = json.RawMessage("null")
	}
	return result, err
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) error {
	return e.conn.Notify(context.Background(), method, params)
}

// Ready waits until the server has taken in all that it knows of.
func (e *Editor) Ready() error {
	return Eventually(func() error {
		var status struct{ Ready bool }
		answer, err := e.Call("motjuste/status", nil)
		if err == nil && (json.Unmarshal(answer, &status) != nil || !status.Ready) {
			err = fmt.Errorf("not ready: %s", answer)
		}
		return err
	})
}

// Eventually tries until there is no error, and returns the last one if that takes too long.
func Eventually(try func() error) error {
	deadline := time.Now().Add(patience)
	for {
		if err := try(); err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// Received returns the parameters of the server's messages of one method so far.
func (e *Editor) Received(method string) (params []json.RawMessage) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, m := range e.received {
		if m.Method == method {
			params = append(params, m.Params)
		}
	}
	return params
}

func (e *Editor) receive(ctx context.Context, req *jsonrpc2.Request) (any, error) {
	m := Message{strings.Clone(req.Method()), slices.Clone([]byte(req.Params()))}
	e.mu.Lock()
	e.received = append(e.received, m)
	e.mu.Unlock()
	switch m.Method {
	case "workspace/applyEdit":
		jsonrpc2.Async(ctx)
		var params struct{ Edit json.RawMessage }
		if err := cmp.Or(json.Unmarshal(m.Params, &params), e.Apply(params.Edit)); err != nil {
			return Object{"applied": false, "failureReason": err.Error()}, nil
		}
		return Object{"applied": true}, nil
	case "window/showDocument":
		return Object{"success": true}, nil
	}
	return nil, nil
}

// Path returns a file's absolute path.
func (e *Editor) Path(name string) string { return filepath.Join(e.Root, name) }

// Document returns the textDocument parameter for a file.
func (e *Editor) Document(name string) Object { return Object{"uri": uri.File(e.Path(name))} }

// Name undoes [Editor.Document].
func (e *Editor) Name(u string) string {
	name, _ := filepath.Rel(e.Root, uri.URI(u).FsPath()) // both are absolute
	return filepath.ToSlash(name)
}
