package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A library is others' code that a package contains, and the folder with its source.
type library struct{ name, dir string }

var noticeFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|thirdpartynotices)([.-](txt|md|mit|bsd|apache))?$`)

// writeNotices puts into dir the licences of the libraries in the platform's program, and of any more.
func writeNotices(dir string, p platform, more []library) error {
	libraries, err := linked(p)
	if err != nil {
		return err
	}
	text := []byte("motjuste contains the following works of others.\n")
	for _, l := range append(libraries, more...) {
		notices, err := l.notices()
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "\n== %s ==\n\n%s", l.name, notices)
	}
	return os.WriteFile(filepath.Join(dir, "THIRD-PARTY-NOTICES.txt"), text, 0o644)
}

// linked lists the Go modules in the platform's program, after the standard library.
func linked(p platform) ([]library, error) {
	root, err := run(p.goCommand("env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listing, err := run(p.goCommand("list", "-deps", "-f", format, mainPackage))
	if err != nil {
		return nil, err
	}
	libraries := []library{{"Go", root}}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n"))) {
		if name, dir, ok := strings.Cut(line, "\t"); ok {
			libraries = append(libraries, library{name, dir})
		}
	}
	return libraries, nil
}

// notices returns the library's licence and notice files. A library with none must not be shipped.
func (l library) notices() ([]byte, error) {
	entries, err := os.ReadDir(l.dir)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		if noticeFile.MatchString(entry.Name()) {
			notice, err := os.ReadFile(filepath.Join(l.dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = append(append(text, notice...), '\n')
		}
	}
	if text == nil {
		return nil, fmt.Errorf("%s has no licence file in %s", l.name, l.dir)
	}
	return text, nil
}
