package handlers

import (
	"context"

	"motjuste/engine"
)

// statusMethod is the one request that needs no snapshot, and never waits for one.
const statusMethod = "motjuste/status"

func (s *Session) status(params []byte) (func(context.Context) (any, error), error) {
	about, err := decode[scope](params)
	if err != nil {
		return nil, err
	}
	var status engine.Status
	if about.TextDocument != nil {
		status = s.engine.FileStatus(pathOf(about.TextDocument.URI))
	} else if status, err = s.engine.Status(about.Languages); err != nil {
		return nil, invalid("%v", err)
	}
	return func(context.Context) (any, error) { return status, nil }, nil
}
