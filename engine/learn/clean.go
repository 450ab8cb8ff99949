package learn

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	partialPrefix = "partial-"
	// unusedFor is how long a project's models outlast its last use.
	unusedFor = 30 * 24 * time.Hour
)

// clean makes room for the file at a path, under the lock. Of its kind it keeps one other,
// for the branch or the version that the user may go back to. A file that cannot be
// removed, as on Windows while it is mapped, goes another time.
func (c *Cache) clean(path string) {
	kind, _, _ := strings.Cut(filepath.Base(path), "-")
	older := newestFirst(c.dir, kind)
	stale := slices.Concat(older[min(1, len(older)):], newestFirst(c.dir, partialPrefix))
	for _, path := range stale {
		os.Remove(path)
	}
	for _, dir := range newestFirst(filepath.Dir(c.dir), "") {
		if info, err := os.Stat(dir); err == nil && dir != c.dir && time.Since(info.ModTime()) > unusedFor {
			os.RemoveAll(dir)
		}
	}
}

// newestFirst returns the paths in a folder whose names start with a prefix.
func newestFirst(dir, prefix string) []string {
	entries, _ := os.ReadDir(dir) // no folder, no files
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), prefix) {
			infos = append(infos, info)
		}
	}
	slices.SortStableFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	paths := make([]string, len(infos))
	for i, info := range infos {
		paths[i] = filepath.Join(dir, info.Name())
	}
	return paths
}

// CacheSize returns the bytes in [CacheDir].
func CacheSize(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error { // what cannot be read is not counted
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
