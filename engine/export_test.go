package engine

import (
	"testing"
	"time"
)

// FoldSooner lets a test see layers folded without a minute's wait.
func FoldSooner(t *testing.T) {
	old := idleBeforeFolding
	idleBeforeFolding = 20 * time.Millisecond
	t.Cleanup(func() { idleBeforeFolding = old })
}
