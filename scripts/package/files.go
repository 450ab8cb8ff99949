package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// run runs a tool and returns what it printed. Its output is shown only if it fails.
func run(cmd *exec.Cmd) (string, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, output, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}

// in prepares a tool's run in a folder.
func in(dir, tool string, args ...string) *exec.Cmd {
	cmd := exec.Command(tool, args...)
	cmd.Dir = dir
	return cmd
}

// copyInto copies the files and folders of root that match the patterns to the same names in dir.
func copyInto(dir, root string, patterns ...string) error {
	var names []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(root), pattern)
		if matches == nil {
			return fmt.Errorf("there is no %s in %s", pattern, root)
		}
		names = append(names, matches...)
	}
	for _, name := range names {
		from, to := filepath.Join(root, name), filepath.Join(dir, name)
		info, err := os.Stat(from)
		if err != nil {
			return err
		}
		if info.IsDir() {
			err = os.CopyFS(to, os.DirFS(from))
		} else {
			err = copyFile(to, from)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}

// writeChecksums lists this version's packages as `sha256sum --check` reads them.
func (r release) writeChecksums() error {
	out := os.DirFS(r.out)
	names, err := fs.Glob(out, r.name("*"))
	if err != nil {
		return err
	}
	var sums []byte
	for _, name := range names {
		data, err := fs.ReadFile(out, name)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), sums, 0o644)
}
