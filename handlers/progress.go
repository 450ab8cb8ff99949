package handlers

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"

	"motjuste/engine"
	"motjuste/models"
)

// progressInterval is as often as anybody reads a progress message.
const progressInterval = 200 * time.Millisecond

var progressTokens atomic.Int32

// showProgress reports one run of learning with $/progress. The learner never waits for the editor.
func (s *Session) showProgress(pair models.Pair) (models.Progress, func()) {
	if !s.client.showsProgress {
		return nil, func() {}
	}
	var latest atomic.Pointer[engine.Stage]
	done := make(chan struct{})
	s.running.Go(func() {
		token := protocol.String(fmt.Sprint("motjuste-", progressTokens.Add(1)))
		if _, err := s.conn.Call(s.life, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil); err != nil {
			return
		}
		send := func(value any) {
			s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encode(value)})
		}
		send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Learning " + pair.String()})
		defer send(&protocol.WorkDoneProgressEnd{Kind: "end"})
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
			}
			// The protocol's percentage may only rise, so each stage's own goes in the message.
			if stage := latest.Swap(nil); stage != nil {
				message := fmt.Sprintf("%s %d%%", stage.Name, 100*stage.Done/max(stage.Total, 1))
				send(&protocol.WorkDoneProgressReport{Kind: "report", Message: &message})
			}
		}
	})
	report := func(name string, done, total int) { latest.Store(&engine.Stage{Name: name, Done: done, Total: total}) }
	return report, sync.OnceFunc(func() { close(done) })
}
