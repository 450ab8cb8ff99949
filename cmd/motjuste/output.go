package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
)

// outputFlags are embedded in the commands that write a file for another program.
type outputFlags struct {
	Output string `short:"o" help:"Write to this file, whose ending names the format. Default: standard output." placeholder:"FILE"`
	Force  bool   `help:"Replace the file if it exists."`
}

// format returns the format that was given, else the one that the file's name says, else the first that is known.
// It also refuses a file that exists, before any work is done: it may be a glossary or a memory.
func (f outputFlags) format(given string, known ...string) (string, error) {
	if _, err := os.Lstat(f.Output); !f.Force && f.Output != "" && !errors.Is(err, fs.ErrNotExist) {
		return "", cmp.Or(err, fmt.Errorf("%s exists; replace it with --force", f.Output))
	}
	ending := strings.TrimPrefix(strings.ToLower(filepath.Ext(f.Output)), ".")
	format := cmp.Or(given, strings.Replace(ending, "txt", "text", 1), known[0])
	if !slices.Contains(known, format) {
		return "", fmt.Errorf("cannot write %q; --format is one of %s", format, strings.Join(known, ", "))
	}
	return format, nil
}

// write lets fill write the output. A file appears whole or not at all, and a new one is readable by its owner only.
func (f outputFlags) write(fill func(io.Writer) error) error {
	if f.Output == "" {
		return fill(os.Stdout)
	}
	r, w := io.Pipe()
	defer r.Close()
	go func() { w.CloseWithError(fill(w)) }()
	return atomic.WriteFile(f.Output, r)
}
