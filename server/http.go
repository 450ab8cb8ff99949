package server

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"
	"golang.org/x/net/netutil"

	"motjuste/engine"
	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/handlers"
	"motjuste/models"
)

// The limits on what a client may ask of the listener.
const (
	mostBodyBytes   = 256 << 10
	mostHeaderBytes = 32 << 10 // tmserver's text is in the address
	mostConnections = 128
	readTime        = 10 * time.Second
	answerTime      = 20 * time.Second
	idleTime        = 30 * time.Second
)

//go:embed openapi.yaml
var openAPI []byte

// ServeHTTP answers CAT tools on a listener until ctx is done. See [Listen] for the token.
func ServeHTTP(ctx context.Context, listener net.Listener, e *engine.Engine, token string, log *zap.Logger) error {
	const late = `{"error":"no answer in time; the memory may still be being learned"}`
	s := &http.Server{
		Handler:     guardHTTP(token, http.TimeoutHandler(&api{e}, answerTime, late)),
		ReadTimeout: readTime, WriteTimeout: readTime + answerTime, IdleTimeout: idleTime, MaxHeaderBytes: mostHeaderBytes,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    zap.NewStdLog(log),
	}
	defer context.AfterFunc(ctx, func() { s.Close() })()
	if err := s.Serve(netutil.LimitListener(listener, mostConnections)); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// An api routes requests by their escaped path. A ServeMux would clean it, and tmserver's text may hold ".." or "//".
type api struct{ engine *engine.Engine }

// A refusal is an error with its HTTP status.
type refusal struct {
	status int
	error
}

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a mapped model can be cut short underneath
	var answer func(*http.Request) (any, error)
	path, method := r.URL.EscapedPath(), http.MethodGet
	switch {
	case path == "/openapi.yaml":
		w.Header().Set("Content-Type", "application/yaml")
		_, _ = w.Write(openAPI) // it fails only if the client has gone
		return
	case path == "/motjuste/lookup" || path == "/motjuste/matches" || path == "/motjuste/segment":
		answer, method = a.forward, http.MethodPost
	case strings.TrimSuffix(path, "/") == tmserverBase+"languages":
		answer = a.languages
	case strings.HasPrefix(path, tmserverBase):
		answer = a.units
	default:
		reply(w, nil, refuse(http.StatusNotFound, "nothing is served here; see /openapi.yaml"))
		return
	}
	if r.Method != method {
		w.Header().Set("Allow", method)
		reply(w, nil, refuse(http.StatusMethodNotAllowed, "use %s", method))
		return
	}
	result, err := answer(r)
	reply(w, result, err)
}

// forward answers one of the requests that editors send, if it names no file.
func (a *api) forward(r *http.Request) (any, error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return nil, refuse(http.StatusUnsupportedMediaType, "the Content-Type must be application/json")
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, mostBodyBytes))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, refuse(http.StatusRequestEntityTooLarge, "the body is over %d bytes", mostBodyBytes)
	}
	var (
		params map[string]json.RawMessage
		given  models.Pair
	)
	if err == nil {
		err = json.Unmarshal(body, &params)
	}
	if err == nil && params["languages"] != nil {
		err = json.Unmarshal(params["languages"], &given)
	}
	switch {
	case err != nil:
		return nil, refuse(http.StatusBadRequest, "the body cannot be read: %v", err)
	case params == nil:
		return nil, refuse(http.StatusBadRequest, "the body must be a JSON object")
	case params["textDocument"] != nil:
		return nil, refuse(http.StatusBadRequest, "textDocument is for editors; send the text itself")
	}
	pair, err := a.choose(r.Context(), given)
	if err != nil {
		return nil, err
	}
	params["languages"], _ = json.Marshal(pair) // neither can fail
	body, _ = json.Marshal(params)
	return handlers.Answer(r.Context(), a.engine, strings.TrimPrefix(r.URL.Path, "/"), body)
}

// pairs returns the project's language pairs. No other is served, so a client cannot have models learned at will.
func (a *api) pairs(ctx context.Context) (*project.Inventory, []models.Pair, error) {
	inventory, err := a.engine.Inventory(ctx)
	if err != nil {
		return nil, nil, err
	}
	pairs := inventory.Pairs()
	if own, err := inventory.Choose(models.Pair{}); err == nil && !slices.Contains(pairs, own) {
		pairs = append(pairs, own)
	}
	return inventory, pairs, nil
}

// choose returns the project's pair that serves the languages asked for.
func (a *api) choose(ctx context.Context, given models.Pair) (models.Pair, error) {
	inventory, pairs, err := a.pairs(ctx)
	if err != nil {
		return given, err
	}
	want, err := inventory.Choose(given)
	switch {
	case err != nil && given == (models.Pair{}) && len(pairs) > 1:
		return want, refuse(http.StatusBadRequest, "the project has several language pairs, %v: name one in languages", pairs)
	case err != nil:
		return want, refusal{http.StatusBadRequest, err}
	case slices.Contains(pairs, want):
		return want, nil
	}
	for _, pair := range pairs {
		if formats.Serves(pair.Source, want.Source) && formats.Serves(pair.Target, want.Target) {
			return pair, nil
		}
	}
	return want, refuse(http.StatusNotFound, "the project has no translations for %v", want)
}

func statusOf(err error) int {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.status
	}
	if e, ok := errors.AsType[*jsonrpc2.Error](err); ok && e.Code == jsonrpc2.InvalidParams {
		return http.StatusBadRequest
	}
	if err != nil {
		return http.StatusInternalServerError
	}
	return http.StatusOK
}

// reply writes a result or an error as JSON.
func reply(w http.ResponseWriter, result any, err error) {
	var body []byte
	if err == nil {
		body, err = protocol.Marshal(result)
	}
	if err != nil {
		body, _ = json.Marshal(map[string]string{"error": err.Error()}) // a string cannot fail
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(statusOf(err))
	_, _ = w.Write(append(body, '\n')) // it fails only if the client has gone
}
