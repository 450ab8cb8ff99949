package handlers

import (
	"context"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"motjuste/engine"
	"motjuste/engine/project"
	"motjuste/models"
)

// A Session is the server's side of one editor.
type Session struct {
	engine *engine.Engine
	conn   jsonrpc2.Conn
	client *abilities
	log    *zap.Logger

	life    context.Context
	end     context.CancelFunc
	started sync.Once
	running sync.WaitGroup

	// mu is held while a buffer changes and while a snapshot is taken,
	// so that a snapshot and its mappers are always of the same text.
	mu   sync.Mutex
	open map[string]openFile // by path

	pusher *pusher
}

type openFile struct {
	*mapper
	version *int32 // nil for a file that was read from disk
}

// NewSession starts the engine on the client's workspace. The session lasts until it is closed or ctx is done.
func NewSession(ctx context.Context, conn jsonrpc2.Conn, params *protocol.InitializeParams, log *zap.Logger) (*Session, error) {
	var options scope
	if raw := params.InitializationOptions; raw.Kind() == '{' { // Lua sends [] for an empty table
		if err := protocol.Unmarshal(raw, &options); err != nil {
			return nil, invalid("initializationOptions: %v", err)
		}
	}
	s := &Session{conn: conn, client: abilitiesOf(params.Capabilities), log: log, open: map[string]openFile{}, pusher: newPusher()}
	s.life, s.end = context.WithCancel(ctx)
	s.engine = engine.New(engine.Options{
		Folders:   foldersOf(params),
		Languages: options.Languages,
		Watch:     true,
		Learning:  s.showProgress,
		Log:       log,
	})
	return s, nil
}

// Close stops all background work, and waits for it.
func (s *Session) Close() {
	s.end()
	s.engine.Close()
	s.running.Wait()
}

// Capabilities returns what the server can do for this client.
func (s *Session) Capabilities() protocol.ServerCapabilities {
	c := protocol.ServerCapabilities{PositionEncoding: protocol.PositionEncodingKindUTF16}
	if s.client.utf8 {
		c.PositionEncoding = protocol.PositionEncodingKindUTF8
	}
	for _, add := range capabilities {
		add(&c)
	}
	if !s.client.pulls {
		c.DiagnosticProvider = nil
	}
	return c
}

// Notify handles a notification. One that is unknown is ignored.
func (s *Session) Notify(method string, params []byte) error {
	if handle, ok := notifications[method]; ok {
		return handle(s, params)
	}
	return nil
}

// A scope is the part of any request's parameters that says what it is about.
type scope struct {
	TextDocument *protocol.TextDocumentIdentifier `json:"textDocument"`
	Languages    models.Pair                      `json:"languages"`
}

// Prepare takes a request's snapshot, quickly, and returns the rest of the work, which may run beside later messages.
// The parameters must not change until that returns.
func (s *Session) Prepare(method string, params []byte) (func(context.Context) (any, error), error) {
	if method == statusMethod {
		return s.status(params)
	}
	handle, ok := requests[method]
	if method == protocol.MethodWorkspaceExecuteCommand {
		var err error
		if handle, params, err = findCommand(params); err != nil {
			return nil, err
		}
	} else if !ok {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "unknown method %q", method)
	}
	about, err := decode[scope](params)
	if err != nil {
		return nil, err
	}
	if about.TextDocument != nil {
		r := s.requestAbout(pathOf(about.TextDocument.URI))
		return func(ctx context.Context) (any, error) {
			if r.ctx = ctx; r.Snapshot == nil {
				return otherwise[method], nil
			}
			return r.answer(handle, params)
		}, nil
	}
	if strings.HasPrefix(method, "textDocument/") {
		return nil, invalid("%s needs a textDocument", method)
	}
	return func(ctx context.Context) (any, error) {
		snapshot, err := s.engine.Pair(ctx, about.Languages)
		if err != nil {
			return nil, invalid("%v", err)
		}
		r := &request{Snapshot: snapshot, ctx: ctx, engine: s.engine, client: s.client, session: s}
		return r.answer(handle, params)
	}, nil
}

// Answer answers a request that names no document, for a caller that is not an editor.
func Answer(ctx context.Context, e *engine.Engine, method string, params []byte) (any, error) {
	s := &Session{engine: e, client: new(abilities)}
	answer, err := s.Prepare(method, params)
	if err != nil {
		return nil, err
	}
	return answer(ctx)
}

// requestAbout returns a request whose snapshot is nil unless the file is an open translation.
func (s *Session) requestAbout(path string) *request {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &request{engine: s.engine, client: s.client, session: s}
	if _, ok := s.open[path]; ok {
		r.Snapshot = s.engine.Snapshot(path)
	}
	if r.Snapshot != nil {
		for side, file := range r.Document.Files {
			r.files[side] = s.open[file.Path]
		}
	}
	return r
}

// notify sends a notification. It can fail only with the connection, which ends the session anyway.
func (s *Session) notify(method string, params any) { _ = s.conn.Notify(s.life, method, params) }

// pathOf returns "" for anything but a file, such as an old revision in a diff view.
func pathOf(u uri.URI) string {
	if !u.IsFile() {
		return ""
	}
	return project.Absolute(u.FsPath())
}
