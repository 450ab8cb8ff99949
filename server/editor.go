package server

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// pulse is how often the editor's process is looked for.
const pulse = 2 * time.Second

// endWith stops the server when the editor's process is gone. The end of input usually tells that
// first, but not when another child of the editor has inherited the pipe.
func (s *server) endWith(pid int) {
	if pid <= 0 || !alive(pid) {
		return // the editor runs in another container or on another machine
	}
	ticker := time.NewTicker(pulse)
	defer ticker.Stop()
	for alive(pid) {
		select {
		case <-ticker.C:
		case <-s.life.Done():
			return
		}
	}
	s.log.Info("the editor is gone")
	s.stop(errExit)
}

func alive(pid int) bool {
	process, err := os.FindProcess(pid) // on Windows, this is the test
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
