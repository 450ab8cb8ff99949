package editors

import (
	"cmp"
	"context"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// patience bounds a whole editor session. It is only ever used up by a failure.
const patience = 5 * time.Minute

var pictures = flag.String("pictures", "", "the absolute `folder` to keep the manual's screenshots in")

// A desk is a translator's computer, outside the checkout: a home with nothing in it.
type desk struct {
	*testing.T
	home string
	env  []string
}

// newDesk makes a desk for a test that needs the given tools.
func newDesk(t *testing.T, tools ...string) *desk {
	t.Helper()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("real editors are driven in full runs on Linux and macOS")
	}
	d := &desk{T: t, home: t.TempDir()}
	for _, tool := range append(tools, "tar") {
		d.requires(exec.LookPath(tool))
	}
	d.env = append(os.Environ(), "HOME="+d.home, "LANG=C.UTF-8")
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		d.env = append(d.env, "XDG_"+kind+"_HOME="+d.path(strings.ToLower(kind)))
	}
	return d
}

// requires skips the test if the search for something that it needs has failed, or fails it in CI.
func (d *desk) requires(_ any, err error) {
	d.Helper()
	if err != nil && os.Getenv("CI") == "" {
		d.Skip(err)
	}
	d.check(err)
}

// picture returns the path for a screenshot, which is thrown away unless -pictures is given.
func (d *desk) picture(name string) string {
	return filepath.Join(cmp.Or(*pictures, d.home), name)
}

// path names a file in the home folder.
func (d *desk) path(parts ...string) string {
	return filepath.Join(d.home, filepath.Join(parts...))
}

// run runs a program as the translator, and returns all that it printed.
func (d *desk) run(dir string, command ...string) string {
	d.Helper()
	return execute(d.T, dir, d.env, command...)
}

// develop runs a build tool in the checkout, with the developer's own caches and settings.
func (d *desk) develop(dir string, command ...string) {
	d.Helper()
	execute(d.T, dir, nil, command...)
}

func execute(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, env, 10*time.Second
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

// download builds one part of a release for this machine, and returns its file.
func (d *desk) download(part, pattern string) string {
	d.Helper()
	noteSources()
	d.develop("..", "go", "run", "./scripts/package",
		"-platform", runtime.GOOS+"/"+runtime.GOARCH, "-out", d.path("Downloads"), part)
	return d.only(d.path("Downloads", pattern))
}

// noteSources looks at the checkout's folders. Other processes build from them,
// so `go test` would not otherwise know that a change there outdates its cached result.
func noteSources() {
	_ = filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && builtFolders[entry.Name()] {
			return fs.SkipDir
		}
		return nil
	})
}

var builtFolders = map[string]bool{".git": true, "dist": true, "node_modules": true, "out": true, "target": true}

// unpack installs the release archive, and returns its folder and the program in it.
func (d *desk) unpack() (folder, program string) {
	d.Helper()
	d.run(d.home, "tar", "xf", d.download("archive", "*.tar.gz"))
	folder = d.only(d.path("motjuste-*"))
	return folder, filepath.Join(folder, "motjuste")
}

// project writes the demo, adds the files of testdata/ to it, and returns its folder.
func (d *desk) project(program string) string {
	d.Helper()
	folder := d.path("project")
	d.run(d.home, program, "demo", folder)
	d.check(os.CopyFS(folder, os.DirFS("testdata")))
	return folder
}

func (d *desk) only(pattern string) string {
	d.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) != 1 {
		d.Fatalf("%s matches %q, want one file (%v)", pattern, paths, err)
	}
	return paths[0]
}

// checkout returns the absolute path of a file beside these tests.
func (d *desk) checkout(name string) string {
	d.Helper()
	path, err := filepath.Abs(name)
	d.check(err)
	return path
}

func (d *desk) write(path, text string) {
	d.Helper()
	d.check(os.MkdirAll(filepath.Dir(path), 0o755))
	d.check(os.WriteFile(path, []byte(text), 0o644))
}

func (d *desk) read(path string) string {
	d.Helper()
	data, err := os.ReadFile(path)
	d.check(err)
	return string(data)
}

func (d *desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}
