package engine

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/natefinch/atomic"

	"motjuste/engine/check"
	"motjuste/engine/learn"
	"motjuste/models"
)

var checkPages sync.Map // models.Code → the path that [Snapshot.CheckPage] returns

// CheckPage returns the path of a file that explains a code, for an editor to link to. It is the
// code's section of the manual, written into the cache folder on first use. The path is empty if that fails.
func (s *Snapshot) CheckPage(code models.Code) string {
	path, ok := checkPages.Load(code)
	if !ok {
		path, _ = checkPages.LoadOrStore(code, writeCheckPage(code))
	}
	return path.(string)
}

func writeCheckPage(code models.Code) string {
	cache, err := learn.CacheDir()
	path, page := filepath.Join(cache, "manual", string(code)+".md"), check.PageOf(code).Markdown
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return ""
	}
	if old, _ := os.ReadFile(path); string(old) != page && atomic.WriteFile(path, strings.NewReader(page)) != nil {
		return ""
	}
	return path
}
