package server

import (
	"context"
	"errors"
	"net"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"
)

func TestPanicGetsAnErrorAndSparesTheConnection(t *testing.T) {
	ours, theirs := net.Pipe()
	defer ours.Close()
	feature := func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		if req.Method() == "late" {
			ctx.Value(releaseKey{}).(func())()
		}
		if req.Method() != "good" {
			panic("out of order")
		}
		return "fine", nil
	}
	s := &server{log: zap.NewNop()}
	jsonrpc2.NewConn(jsonrpc2.NewStream(theirs)).Go(t.Context(), s.guard(protocol.CancelHandler(feature)))
	client := jsonrpc2.NewConn(jsonrpc2.NewStream(ours))
	client.Go(t.Context(), jsonrpc2.MethodNotFoundHandler)

	for _, method := range []string{"early", "late"} {
		_, err := client.Call(t.Context(), method, nil, nil)
		if e, ok := errors.AsType[*jsonrpc2.Error](err); !ok || e.Code != jsonrpc2.InternalError {
			t.Errorf("%s: %v", method, err)
		}
	}
	var answer string
	_ = client.Notify(t.Context(), "early", nil)
	if _, err := client.Call(t.Context(), "good", nil, &answer); err != nil || answer != "fine" {
		t.Errorf("afterwards: %q, %v", answer, err)
	}
}
