package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"motjuste/engine"
	"motjuste/engine/learn"
	"motjuste/models"
	"motjuste/server/servertest"
)

// A desk is a project with a cache of its own.
type desk struct {
	*testing.T
	root     string
	learning atomic.Int32 // runs so far
}

func newDesk(t *testing.T) *desk {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LocalAppData", "AppData"} {
		t.Setenv(name, filepath.Join(home, name))
	}
	d := &desk{T: t, root: t.TempDir()}
	d.write("motjuste.toml", "source = 'en'\ntarget = 'de'")
	d.write("main.po", entries("house", "Haus", 10)+entries("tree", "Baum", 10)+entries("road", "Weg", 10))
	return d
}

// entries teach one translation of a word.
func entries(word, translation string, n int) (text string) {
	for i := range n {
		text += fmt.Sprintf("msgid \"%s %d\"\nmsgstr \"%s %[2]d\"\n\n", word, i, translation)
	}
	return text
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.root, name) }

func (d *desk) write(name, text string) { d.must(os.WriteFile(d.path(name), []byte(text), 0o600)) }

func (d *desk) open(watch bool) *engine.Engine {
	e := engine.New(engine.Options{Folders: []string{d.root}, Watch: watch, Learning: func(models.Pair) (models.Progress, func()) {
		d.learning.Add(1)
		return nil, func() {}
	}})
	d.Cleanup(e.Close)
	return e
}

// becomes waits until the engine is ready and has this best translation of a word, or none for "".
func (d *desk) becomes(e *engine.Engine, word, want string) *engine.Snapshot {
	d.Helper()
	var s *engine.Snapshot
	d.must(servertest.Eventually(func() (err error) {
		status, _ := e.Status(models.Pair{})
		if s, err = e.Pair(d.Context(), models.Pair{}); err != nil {
			return err
		}
		got := ""
		if ranking, _ := s.Lookup(engine.Lookup{Term: word}); ranking != nil && ranking.Candidates[0].Origin != models.FromGuess {
			got = ranking.Candidates[0].Text
		}
		if !status.Ready || !strings.EqualFold(got, want) {
			return fmt.Errorf("%s is %q, not %q; ready: %v", word, got, want, status.Ready)
		}
		return nil
	}))
	return s
}

func (d *desk) learned(runs int32) {
	d.Helper()
	if got := d.learning.Load(); got != runs {
		d.Errorf("learned %d times, not %d", got, runs)
	}
}

func (d *desk) models() []string {
	dir, err := learn.CacheDir()
	d.must(err)
	paths, _ := filepath.Glob(filepath.Join(dir, "models", "*", "*.model"))
	return paths
}

func TestChangesOnDiskAreLayersAndNotRelearned(t *testing.T) {
	d := newDesk(t)
	e := d.open(true)
	d.becomes(e, "house", "Haus")
	d.write("main.po", entries("house", "Gebäude", 10)+entries("tree", "Baum", 10)+entries("road", "Weg", 10))
	d.becomes(e, "house", "Gebäude")

	d.must(os.Mkdir(d.path("moved"), 0o700))
	d.must(os.Rename(d.path("main.po"), d.path("moved/other.po")))
	d.write("moved/other.po", entries("house", "Heim", 10)+entries("tree", "Baum", 10))
	d.becomes(e, "house", "Heim")
	d.becomes(e, "road", "")
	d.must(os.RemoveAll(d.path("moved")))
	d.becomes(e, "house", "")
	d.learned(1)
}

func TestUnsavedTextCountsUntilItIsClosed(t *testing.T) {
	d := newDesk(t)
	e := d.open(true)
	before := d.becomes(e, "house", "Haus")
	e.Open(d.path("main.po"), entries("house", "Heim", 10))
	d.becomes(e, "house", "Heim")
	if ranking, _ := before.Lookup(engine.Lookup{Term: "house"}); ranking.Candidates[0].Text != "Haus" {
		t.Error("an older snapshot changed")
	}
	e.Forget(d.path("main.po"))
	d.becomes(e, "house", "Haus")
}

func TestGrownLayersAreFoldedWhenIdle(t *testing.T) {
	engine.FoldSooner(t)
	d := newDesk(t)
	e := d.open(true)
	d.becomes(e, "house", "Haus")
	d.write("new.po", entries("river", "Fluss", 10))
	d.must(servertest.Eventually(func() error {
		if status, _ := e.Status(models.Pair{}); status.Units != 40 {
			return errors.New("not folded")
		}
		return nil
	}))
	if s := d.becomes(e, "river", "Fluss"); len(s.Evidence.Layers) > 0 {
		t.Error("the layer is still there")
	}
}

func TestCacheServesTheNextStart(t *testing.T) {
	d := newDesk(t)
	d.becomes(d.open(false), "house", "Haus")
	text, _ := os.ReadFile(d.path("main.po"))
	d.write("main.po", string(text)) // as a checkout does
	d.becomes(d.open(false), "house", "Haus")
	d.becomes(d.open(true), "house", "Haus")
	d.learned(1)
}

func TestBadCacheIsRebuilt(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"truncated":     func(b []byte) []byte { return b[:len(b)/2] },
		"empty":         func([]byte) []byte { return nil },
		"other version": func(b []byte) []byte { b[9]++; return b },
		"corrupted":     func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("Haus"), []byte("Maus")) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.becomes(d.open(false), "house", "Haus")
			for _, path := range d.models() {
				whole, err := os.ReadFile(path)
				d.must(errors.Join(err, os.Remove(path), os.WriteFile(path, damage(whole), 0o600)))
			}
			d.becomes(d.open(true), "house", "Haus")
			d.becomes(d.open(false), "house", "Haus")
			d.learned(2)
		})
	}
}

func TestDamageInALargeModelIsFoundAfterTheStart(t *testing.T) {
	d := newDesk(t)
	note := "#. a" + strings.Repeat(" ", 600<<10) + "z\nmsgid"
	d.write("main.po", strings.ReplaceAll(entries("house", "Haus", 30), "msgid", note))
	d.becomes(d.open(false), "house", "Haus")
	path := d.models()[1]
	whole, err := os.ReadFile(path)
	d.must(errors.Join(err, os.Remove(path), os.WriteFile(path, bytes.ReplaceAll(whole, []byte("Haus"), []byte("Maus")), 0o600)))
	if len(whole) <= 16<<20 {
		t.Fatal("the model is small enough to be checked at once")
	}
	d.becomes(d.open(true), "house", "Haus")
	d.learned(2)
}

func TestCacheDeletedWhileMapped(t *testing.T) {
	d := newDesk(t)
	e := d.open(true)
	d.becomes(e, "house", "Haus")
	dir, err := learn.CacheDir()
	d.must(errors.Join(err, os.RemoveAll(dir)))
	d.becomes(e, "tree", "Baum")
	d.write("new.po", entries("river", "Fluss", 40))
	d.becomes(e, "river", "Fluss")
	if len(d.models()) == 0 {
		t.Error("the cache was not made again")
	}
}

func TestUnwritableCacheIsToldAndSurvived(t *testing.T) {
	d := newDesk(t)
	dir, err := learn.CacheDir()
	d.must(errors.Join(err, os.MkdirAll(filepath.Dir(dir), 0o700), os.WriteFile(dir, nil, 0o600)))
	e := d.open(true)
	d.becomes(e, "house", "Haus")
	if notices := fmt.Sprint(e.Notices()); !strings.Contains(notices, "could not keep the model") {
		t.Error(notices)
	}
}

func TestOldModelsAreCleanedUp(t *testing.T) {
	d := newDesk(t)
	d.becomes(d.open(false), "house", "Haus")
	abandoned := filepath.Join(filepath.Dir(filepath.Dir(d.models()[0])), "abandoned")
	d.must(errors.Join(os.Mkdir(abandoned, 0o700), os.Chtimes(abandoned, time.Time{}, time.Now().AddDate(0, -2, 0))))
	for _, translation := range []string{"Heim", "Bau", "Hütte"} {
		d.write("main.po", entries("house", translation, 10))
		d.becomes(d.open(false), "house", translation)
	}
	if _, err := os.Stat(abandoned); err == nil || len(d.models()) != 4 {
		t.Errorf("left: %v; the abandoned folder: %v", d.models(), err)
	}
}

func TestEnginesShareOneLearning(t *testing.T) {
	d := newDesk(t)
	engines := []*engine.Engine{d.open(true), d.open(true), d.open(false)}
	for _, e := range engines {
		d.becomes(e, "house", "Haus")
	}
	if len(d.models()) != 2 {
		t.Error(d.models())
	}
}

func TestSameModelWithAnyNumberOfCores(t *testing.T) {
	d := newDesk(t)
	var text strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&text, "msgid \"The w%d and v%d of u%d\"\nmsgstr \"Das x%d von z%[3]d und y%[2]d\"\n\n", i%37, i%101, i%7, i%37+i/500*37)
	}
	d.write("main.po", text.String())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var learned [2][]byte
	for i, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		_, err := d.open(false).Learn(t.Context(), models.Pair{})
		d.must(err)
		for _, path := range d.models() {
			model, err := os.ReadFile(path)
			d.must(errors.Join(err, os.Remove(path)))
			learned[i] = append(learned[i], model...)
		}
	}
	if len(learned[0]) == 0 || !bytes.Equal(learned[0], learned[1]) {
		t.Error("the models differ")
	}
}
