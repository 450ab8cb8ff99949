package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
	"github.com/pelletier/go-toml/v2"
)

// Add records a resource in the settings of the project at root, or in the user's own, and returns
// that file's path. Its path is a file's or a glob. Adding is the user's consent to read it.
// What the file already holds stays as it is, and adding the same again changes nothing.
func Add(root string, r Resource, personal bool) (string, error) {
	folder := PersonalFolder()
	if folder == "" {
		return "", errors.New("this system names no folder for the user's settings")
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(folder, ".lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()

	r.Path = Absolute(r.Path)
	if !personal {
		if err := consent(root, r.Path); err != nil {
			return "", err
		}
		folder = root
	}
	path := filepath.Join(folder, SettingsName)
	if !personal && newFence(root)[:1].check(path) != nil {
		return "", fmt.Errorf("%s is a link out of the project", path)
	}
	r.Path = filepath.ToSlash(Home{Root: folder}.Name(r.Path))
	return path, appendResource(path, r)
}

// consent lets a project read a file, or the folder that a glob searches.
func consent(root, glob string) error {
	f, path := newFence(root), globBase(glob)
	if f.check(path) == nil {
		return nil
	}
	if strings.ContainsAny(f[0]+resolved(path), "\t\r\n") {
		return fmt.Errorf("%q or the project has a tab or a line break in its name", path)
	}
	return extend(filepath.Join(PersonalFolder(), consentName), func(string) (string, error) {
		return f[0] + "\t" + resolved(path) + "\n", nil
	})
}

func appendResource(path string, r Resource) error {
	table, err := toml.Marshal(struct {
		Resources []Resource `toml:"resources"`
	}{[]Resource{r}})
	if err != nil {
		return err
	}
	return extend(path, func(old string) (string, error) {
		text, more := strings.TrimPrefix(old, "\ufeff"), string(table)
		if text != "" {
			more = "\n" + more
		}
		if slices.Contains(parseSettings(path, text).Resources, r) {
			return "", nil
		}
		if after := parseSettings(path, text+"\n"+more); after.broken {
			return "", fmt.Errorf("%s:%d: %s", path, after.problems[0].Line, after.problems[0].Message)
		}
		return more, nil
	})
}

// extend appends lines to a file in one step, with the line ends that it has.
func extend(path string, lines func(old string) (string, error)) error {
	content, err := os.ReadFile(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return err
	}
	old := string(content)
	more, err := lines(old)
	if more == "" {
		return err
	}
	if old != "" && !strings.HasSuffix(old, "\n") {
		more = "\n" + more
	}
	if strings.Contains(old, "\r\n") {
		more = strings.ReplaceAll(more, "\n", "\r\n")
	}
	if err := atomic.WriteFile(resolved(path), strings.NewReader(old+more)); err != nil || !isNew {
		return err
	}
	return os.Chmod(path, 0o644)
}
