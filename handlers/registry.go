// Package handlers answers LSP, one thin file for each feature.
//
// A feature adds itself from its file's init function, with [onRequest] and its kin.
// Its handler gets a snapshot, converts positions, calls the engine and converts back.
package handlers

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A handler answers a request from its undecoded parameters.
type handler func(r *request, params []byte) (any, error)

// These are filled before main starts, and only read afterwards.
var (
	requests      = map[string]handler{}
	notifications = map[string]func(s *Session, params []byte) error{}
	capabilities  []func(*protocol.ServerCapabilities)

	// otherwise holds the answers about a file that is no translation, where null is not allowed.
	otherwise = map[string]any{}
)

// onRequest adds a method. Its handler runs beside others, on the snapshot that the parameters'
// textDocument or languages name. About a file that is no translation, the answer is null.
func onRequest[P any](method string, handle func(*request, *P) (any, error)) {
	requests[method] = decoding(handle)
}

// onNotification adds a notification. Its handler holds up all later messages, so it must be quick.
func onNotification[P any](method string, handle func(*Session, *P) error) {
	notifications[method] = func(s *Session, raw []byte) error {
		params, err := decode[P](raw)
		if err != nil {
			return err
		}
		return handle(s, params)
	}
}

// advertise adds to what the server says it can do.
func advertise(add func(*protocol.ServerCapabilities)) { capabilities = append(capabilities, add) }

func decoding[P any](handle func(*request, *P) (any, error)) handler {
	return func(r *request, raw []byte) (any, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		return handle(r, params)
	}
}

// decode takes absent parameters for empty ones.
func decode[P any](raw []byte) (*P, error) {
	params := new(P)
	if len(raw) == 0 || string(raw) == "null" {
		return params, nil
	}
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, invalid("%v", err)
	}
	return params, nil
}

// invalid returns the error for wrong parameters.
func invalid(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.InvalidParams, format, args...)
}
