package learn

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"motjuste/engine/project"
	"motjuste/models"
	"motjuste/models/flat"
)

// CacheDir returns the folder of everything that motjuste can make again.
func CacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "motjuste"), err
}

// A Cache holds the models of one project and language pair. Processes may share its folder; goroutines may not share it.
//
// A file is named by what it was learned from and by the build that learned it. It appears
// whole, by a rename, and never changes, so that a mapped one stays good whatever others do.
type Cache struct {
	// Thorough has every file checked whole before use. Without it, a large one waits for [Cache.Verify].
	Thorough bool

	dir     string
	err     error              // why there is no folder
	sources map[uint64]Source  // the latest that was seen of each input, by identity
	opened  map[string]*opened // by path: a file is mapped once, since it is never unmapped
}

type opened struct {
	model any
	Stored
	unchecked *flat.File // nil once it is known to be whole
}

// The kinds of file.
const (
	memoryFile  = "memory"
	guessesFile = "guesses"
	modelExt    = ".model"
)

// NewCache returns the cache of a pair in a project, which any text may name. It creates nothing until there is something to keep.
func NewCache(owner string, pair models.Pair) *Cache {
	root, err := CacheDir()
	name := fmt.Sprintf("%s_%s-%016x", pair.Source, pair.Target, flat.Hash(owner))
	return &Cache{dir: filepath.Join(root, "models", name), err: err, sources: map[uint64]Source{}, opened: map[string]*opened{}}
}

// build tells apart programs that may learn differently.
var build = sync.OnceValue(func() string {
	identity := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		identity = info.Main.Version
	}
	if !strings.HasPrefix(identity, "v") || strings.HasSuffix(identity, "+dirty") { // no commit describes it
		program, _ := os.Executable()
		stamp, _ := project.StampOf(program)
		identity = fmt.Sprint(stamp)
	}
	return fmt.Sprintf("%08x", uint32(flat.Hash(identity)))
})

func (c *Cache) path(kind, key string) string {
	return filepath.Join(c.dir, kind+"-"+build()+"-"+key+modelExt)
}

// files returns this build's files of a kind, the last used first.
func (c *Cache) files(kind string) []string { return newestFirst(c.dir, kind+"-"+build()) }

// Stored says where a model is kept.
type Stored struct {
	Path    string
	Size    int
	Unsaved error // why it could not be written, and is held in memory
}

// verifiedAtOnce is the size up to which checking a file takes no more than a few milliseconds.
const verifiedAtOnce = 16 << 20

// Verify checks the whole of each file that has been opened and not yet checked.
// A damaged one is removed and forgotten, so that it will be learned again.
func (c *Cache) Verify() (err error) {
	for path := range c.opened {
		err = errors.Join(err, c.verify(path))
	}
	return err
}

func (c *Cache) verify(path string) error {
	o := c.opened[path]
	if o.unchecked == nil {
		return nil
	}
	err := o.unchecked.Verify()
	if o.unchecked = nil; err != nil {
		delete(c.opened, path)
		os.Remove(path)
	}
	return err
}

// open maps a model, if it is there and looks whole.
func open[M any](c *Cache, path string) (*M, Stored, bool) {
	if c.err != nil {
		return nil, Stored{}, false
	}
	if _, ok := c.opened[path]; !ok {
		m := new(M)
		file, err := flat.Open(path, m)
		if err != nil {
			return nil, Stored{}, false
		}
		c.opened[path] = &opened{m, Stored{Path: path, Size: file.Size()}, file}
	}
	o := c.opened[path]
	if (c.Thorough || o.Size <= verifiedAtOnce) && c.verify(path) != nil {
		return nil, Stored{}, false
	}
	now := time.Now() // a cache that is read-only works without this record of use
	_, _ = os.Chtimes(path, now, now), os.Chtimes(c.dir, now, now)
	return o.model.(*M), o.Stored, true
}

// lockRetry is how often a process looks whether another has finished learning.
const lockRetry = 100 * time.Millisecond

// obtain opens the model at a path, or else learns and stores it. Only one process learns
// at a time, and the others then find its result. Learn returns the path to store at.
func obtain[M any](ctx context.Context, c *Cache, path string, progress models.Progress, learn func() (*M, string, error)) (*M, Stored, error) {
	if m, stored, ok := open[M](c, path); ok {
		return m, stored, nil
	}
	lock, unsaved := c.lock(ctx, progress)
	if unsaved == nil {
		defer lock.Close()
		if m, stored, ok := open[M](c, path); ok {
			return m, stored, nil
		}
	}
	m, path, err := learn()
	if err != nil {
		return nil, Stored{}, err
	}
	if unsaved == nil {
		progress.Report("Saving", 0, 1)
		unsaved = c.write(path, m)
		progress.Report("Saving", 1, 1)
	}
	if unsaved == nil {
		mapped := new(M)
		file, err := flat.Open(path, mapped)
		if unsaved = err; err == nil {
			c.opened[path] = &opened{model: mapped, Stored: Stored{Path: path, Size: file.Size()}}
			debug.FreeOSMemory() // or the learned copy would lie beside the mapped one
			return mapped, c.opened[path].Stored, nil
		}
	}
	return m, Stored{Path: path, Unsaved: unsaved}, nil
}

func (c *Cache) lock(ctx context.Context, progress models.Progress) (*flock.Flock, error) {
	if c.err != nil {
		return nil, c.err
	}
	if err := os.MkdirAll(c.dir, 0o700); err != nil { // a model holds the whole text of a client's memory
		return nil, err
	}
	lock := flock.New(filepath.Join(c.dir, "lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		const stage = "Waiting for another motjuste to finish learning"
		progress.Report(stage, 0, 1)
		defer progress.Report(stage, 1, 1)
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	return lock, err
}

// write does not sync: a file that a power cut has spoilt fails its checksum.
func (c *Cache) write(path string, model any) error {
	c.clean(path)
	if err := os.MkdirAll(c.dir, 0o700); err != nil { // the user may have emptied the cache meanwhile
		return err
	}
	f, err := os.CreateTemp(c.dir, partialPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(flat.Write(f, model), f.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(f.Name(), path)
}
