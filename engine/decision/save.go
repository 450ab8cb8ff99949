package decision

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"motjuste/models"
)

const heading = `# Decisions for motjuste, one on a line, with tabs between the fields:
#   term SOURCE TARGET [NOTE] · forbid SOURCE TARGET [NOTE] · keep SOURCE [NOTE]
#   synonym TERM TERM… · reject SOURCE TARGET · ignore CODE SUBJECT [FILE CONTEXT SOURCE]
# Commit this file. Delete a line to take a decision back.
`

// companions are written once, with the folder.
var companions = map[string]string{
	".gitattributes": "*.tsv merge=union\n", // two translators' lines never conflict
	".gitignore":     lockName + "\n",
}

const (
	lockName     = ".lock"
	lockPatience = 5 * time.Second
	lockRetry    = 5 * time.Millisecond
)

// Save adds a decision to the project's file for a pair, and keeps all else that is in it,
// except for an earlier verdict on the same source and target, which it replaces.
// Other processes may save at the same time, and a reader sees the file either before or after.
func Save(ctx context.Context, root string, pair models.Pair, decision Decision) error {
	if err := decision.Check(); err != nil {
		return err
	}
	path := Path(root, pair)
	folder := filepath.Join(root, Folder)
	if root == "" || filepath.Dir(path) != folder || pair.Source == "" || pair.Target == "" {
		return errors.New("a decision needs a project folder and both languages")
	}
	if err := makeFolder(folder); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(folder, lockName), flock.SetPermissions(0o666)) // a team may share the folder
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	defer lock.Close()

	content, err := read(path)
	if err != nil {
		return err
	}
	if !utf8.ValidString(content) {
		return fmt.Errorf("%s is not UTF-8, and rewriting it would lose letters; save it as UTF-8 first", path)
	}
	if content == "" {
		// Creating the file first gives it the usual permissions, which the replacement inherits.
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			return err
		}
		content = heading
	}
	return atomic.WriteFile(path, strings.NewReader(insert(content, decision)))
}

func makeFolder(folder string) error {
	if err := os.Mkdir(folder, 0o777); errors.Is(err, fs.ErrExist) {
		return refuseLinks(folder, filepath.Join(folder, lockName))
	} else if err != nil {
		return err
	}
	for name, content := range companions {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// refuseLinks keeps a cloned project from steering reads and writes out of its folder.
func refuseLinks(paths ...string) error {
	for _, path := range paths {
		if info, err := os.Lstat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is a link or a device; decisions are kept only in the project's own files", path)
		}
	}
	return nil
}

// insert puts a decision's line after the last one that sorts before it. Files thus stay
// sorted, and lines added on two branches mostly merge even without Git's union driver.
func insert(content string, decision Decision) string {
	added := decision.String()
	pair, isVerdict := decision.verdict()
	var kept []string
	at, seenDecision := 0, false
	for _, line := range lines(content) {
		old, _ := parse(line)
		if old.kind == decision.kind && len(old.fields) >= len(decision.fields) &&
			slices.Equal(old.fields[:len(decision.fields)], decision.fields) && (isVerdict || old.String() == added) {
			return content
		}
		if oldPair, ok := old.verdict(); ok && isVerdict && oldPair == pair {
			continue
		}
		kept = append(kept, line)
		seenDecision = seenDecision || old.kind != ""
		if !seenDecision || old.kind != "" && old.String() < added {
			at = len(kept)
		}
	}
	newline := "\n"
	if strings.Contains(content, "\r\n") {
		newline = "\r\n"
	}
	return strings.Join(slices.Insert(kept, at, added), newline) + newline
}
