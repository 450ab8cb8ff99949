package handlers

import (
	"context"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"
)

// typingPause is how long after an edit its findings are pushed, so that a word is not checked letter by letter.
const typingPause = 200 * time.Millisecond

// A pusher knows whose diagnostics are out of date. [Session.mu] guards it.
type pusher struct {
	stale  map[string]bool // by path
	timer  *time.Timer
	cancel context.CancelFunc // of the round under way
}

func newPusher() *pusher {
	return &pusher{stale: map[string]bool{}, timer: time.NewTimer(0), cancel: func() {}}
}

// recheck has a file's diagnostics pushed after a delay, and its counterpart's. The caller holds s.mu.
func (s *Session) recheck(path string, delay time.Duration) {
	if s.client.pulls {
		return
	}
	s.pusher.stale[path] = true
	for _, other := range s.engine.Counterparts(path) {
		s.pusher.stale[other] = true
	}
	s.pusher.cancel()
	s.pusher.timer.Reset(delay)
}

func (s *Session) recheckAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for path := range s.open {
		s.recheck(path, 0)
	}
}

// pushDiagnostics is the one goroutine that publishes findings, so an older set never follows a newer.
func (s *Session) pushDiagnostics() {
	shown := map[string]bool{} // the files that the editor has diagnostics for
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.pusher.timer.C:
		}
		ctx, cancel := context.WithCancel(s.life)
		s.mu.Lock()
		paths := slices.Sorted(maps.Keys(s.pusher.stale))
		s.pusher.cancel = cancel
		s.mu.Unlock()
		for _, path := range paths {
			s.push(ctx, path, shown)
			s.mu.Lock()
			if ctx.Err() == nil { // else a later edit has ended this round, and set the timer for another
				delete(s.pusher.stale, path)
			}
			s.mu.Unlock()
		}
		cancel()
	}
}

func (s *Session) push(ctx context.Context, path string, shown map[string]bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			s.log.Error("panic", zap.String("checking", path), zap.Any("cause", r), zap.Stack("stack"))
		}
	}()
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(path)}
	r := s.requestAbout(path)
	if r.Snapshot != nil {
		defer r.Release()
	}
	switch r.ctx = ctx; {
	case ctx.Err() != nil:
		return
	case r.Snapshot != nil:
		var err error
		if params.Diagnostics, err = r.diagnostics(); err != nil {
			return
		}
		params.Version.Set(*r.fileAt(path).version)
		shown[path] = true
	case shown[path]:
		delete(shown, path)
	default:
		return
	}
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}
