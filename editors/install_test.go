package editors

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestArchive(t *testing.T) {
	d := newDesk(t)
	folder, program := d.unpack()
	archive := d.only(d.path("Downloads", "*.tar.gz"))

	d.contains(d.run(d.home, program, "demo"), "Typen → types")
	version := strings.Split(filepath.Base(folder), "-")[1]
	d.contains(d.run(d.home, program, "--version"), version)
	sum := sha256.Sum256([]byte(d.read(archive)))
	d.contains(d.read(d.path("Downloads", "SHA256SUMS")), fmt.Sprintf("%x  %s\n", sum, filepath.Base(archive)))
	d.contains(d.read(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt")), "Nara Institute of Science")
}

// TestClone installs what is committed, which shows that the build needs no ignored file.
func TestClone(t *testing.T) {
	d := newDesk(t, "git")
	d.requires(os.Stat("../.git"))
	d.develop(d.home, "git", "clone", "--depth=1", "file://"+d.checkout(".."), "clone")
	// These are a release's flags, so the compiler's cache already has the packages.
	d.develop(d.path("clone"), "env", "CGO_ENABLED=0", "GOBIN="+d.path("bin"), "go", "install", "-trimpath", "./cmd/motjuste")
	d.contains(d.run(d.home, d.path("bin", "motjuste"), "demo"), "Typen → types")
}

func (d *desk) contains(text, part string) {
	d.Helper()
	if !strings.Contains(text, part) {
		d.Errorf("no %q in:\n%s", part, text)
	}
}
