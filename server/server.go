// Package server is the process around the handlers: transports, the order of messages, and the lifecycle.
//
// Notifications run one by one on the goroutine that reads, so edits apply in order. A request takes
// its snapshot there too, and only then lets the next message be read: it sees every edit that came
// before it and none that came after, however long it runs.
package server

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"motjuste/handlers"
)

// ErrNoShutdown is how [Serve] ends when the client says exit without shutdown.
var ErrNoShutdown = errors.New("the client said exit before shutdown")

// lastWords is how long background work gets to stop. Cutting it off loses nothing.
const lastWords = 2 * time.Second

var errExit = errors.New("exit")

// Serve speaks LSP over a stream until the client says exit, hangs up or dies, or ctx is done.
func Serve(ctx context.Context, stream io.ReadWriteCloser, version string, log *zap.Logger) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := &server{life: ctx, stop: stop, version: version, log: log}
	s.conn = jsonrpc2.NewConn(
		&frames{writer: jsonrpc2.NewStream(stream), in: bufio.NewReaderSize(stream, 1<<16), ended: stop},
		jsonrpc2.WithCodec(codec{}))
	s.conn.Go(ctx, s.guard(protocol.CancelHandler(s.route)))

	select {
	case <-ctx.Done():
	case <-s.conn.Done():
		stop(s.conn.Err())
	}
	stream.Close()
	if session := s.session.Load(); session != nil {
		closed, done := context.WithTimeout(context.Background(), lastWords)
		go func() {
			defer done()
			session.Close()
		}()
		<-closed.Done()
	}
	err := context.Cause(ctx)
	for _, ordinary := range []error{errExit, io.EOF, io.ErrClosedPipe, context.Canceled} {
		if errors.Is(err, ordinary) {
			return nil
		}
	}
	return err
}

type server struct {
	life    context.Context
	stop    context.CancelCauseFunc
	version string
	log     *zap.Logger
	conn    jsonrpc2.Conn

	session  atomic.Pointer[handlers.Session] // nil before initialize
	shutdown bool                             // touched only by the reading goroutine
}

type releaseKey struct{}

// guard keeps a failing message from ending the connection, and gives the handler a context
// of its own: the library's is recycled, and must not be derived from.
func (s *server) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(pooled context.Context, req *jsonrpc2.Request) (result any, err error) {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a mapped model can be cut short underneath
		defer func() {
			if r := recover(); r != nil {
				s.log.Error("panic", zap.String("method", req.Method()), zap.Any("cause", r), zap.Stack("stack"))
				result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "%s failed: %v", req.Method(), r)
			}
			if err != nil && !req.IsCall() {
				s.log.Warn("notification dropped", zap.String("method", req.Method()), zap.Error(err))
				err = nil
			}
		}()
		release := func() { jsonrpc2.Async(pooled) }
		return next(context.WithValue(jsonrpc2.DetachContext(pooled), releaseKey{}, release), req)
	}
}

func (s *server) route(ctx context.Context, req *jsonrpc2.Request) (any, error) {
	method, session := req.Method(), s.session.Load()
	switch {
	case method == protocol.MethodExit && s.shutdown:
		s.stop(errExit)
		return nil, nil
	case method == protocol.MethodExit:
		s.stop(ErrNoShutdown)
		return nil, nil
	case s.shutdown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case method == protocol.MethodInitialize && session == nil:
		return s.initialize(req.Params())
	case method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case session == nil:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case method == protocol.MethodShutdown:
		s.shutdown = true
		return nil, nil
	case !req.IsCall():
		return nil, session.Notify(method, req.Params())
	}

	answer, err := session.Prepare(method, req.Params())
	if err != nil {
		return nil, err
	}
	ctx.Value(releaseKey{}).(func())()
	result, err := answer(ctx)
	if ctx.Err() != nil {
		return nil, protocol.ErrRequestCancelled
	}
	return result, err
}

func (s *server) initialize(raw []byte) (any, error) {
	var params protocol.InitializeParams
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, fmt.Sprint("initialize: ", err))
	}
	session, err := handlers.NewSession(s.life, s.conn, &params, s.log)
	if err != nil {
		return nil, err
	}
	s.session.Store(session)
	if params.ProcessID != nil {
		go s.endWith(int(*params.ProcessID))
	}
	return &protocol.InitializeResult{
		Capabilities: session.Capabilities(),
		ServerInfo:   protocol.ServerInfo{Name: "motjuste", Version: protocol.NewOptional(s.version)},
	}, nil
}

// A codec encodes the protocol's unions, which plain JSON libraries cannot.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	if encoded, ok := v.(json.RawMessage); ok {
		return encoded, nil
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
