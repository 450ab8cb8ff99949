// Package builds what a release consists of. Run it from the top of the repository:
//
//	go run ./scripts/package [-out DIR] [-platform OS/ARCH] [archive] [vscode] [omegat]
//
// With no arguments it builds everything for every platform into dist/, with checksums.
// The VS Code extension needs npm, and the OmegaT plugin needs Maven and OmegaT 3.6.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// A release is one run's settings.
type release struct {
	version   string
	platforms []platform
	out       string // where the packages go
	work      string // scratch space
}

// parts holds what can be built, by its name on the command line.
var parts = map[string]func(release) error{
	"archive": release.archives,
	"vscode":  release.extensions,
	"omegat":  release.plugin,
}

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `folder` to build into")
	only := flag.String("platform", "", "the one `os/arch` to build for, such as darwin/arm64")
	flag.Parse()
	if err := build(*out, *only, flag.Args()); err != nil {
		log.Fatal("package: ", err)
	}
}

func build(out, only string, names []string) (err error) {
	var r release
	r.platforms = slices.DeleteFunc(slices.Clone(platforms), func(p platform) bool {
		return only != "" && p.String() != only
	})
	if len(r.platforms) == 0 {
		return fmt.Errorf("no platform %q; there are %v", only, platforms)
	}
	if len(names) == 0 {
		names = []string{"archive", "vscode", "omegat"}
	}
	for _, name := range names {
		if parts[name] == nil {
			return fmt.Errorf("no part %q; there are archive, vscode and omegat", name)
		}
	}
	if r.version, err = version(); err != nil {
		return err
	}
	if r.out, err = filepath.Abs(out); err != nil {
		return err
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	if r.work, err = os.MkdirTemp("", "motjuste-package-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.work)

	for _, name := range names {
		if err := parts[name](r); err != nil {
			return err
		}
	}
	return r.writeChecksums()
}

// version reads the release's number from the extension's manifest, the one file that has to state it.
func version() (string, error) {
	data, err := os.ReadFile(filepath.Join(extensionDir, "package.json"))
	if err != nil {
		return "", fmt.Errorf("run this from the top of the repository: %w", err)
	}
	var manifest struct{ Version string }
	err = json.Unmarshal(data, &manifest)
	return manifest.Version, err
}

// name is the file name of one of the release's packages.
func (r release) name(suffix string) string {
	return "motjuste-" + r.version + "-" + suffix
}

// output announces a package, and returns the path to write it to.
func (r release) output(suffix string) string {
	log.Println("building", r.name(suffix))
	return filepath.Join(r.out, r.name(suffix))
}
