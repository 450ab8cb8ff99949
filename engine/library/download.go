package library

import (
	"context"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"motjuste/models"
)

const (
	// largestDownload bounds a file, and all that an archive unpacks to. Word vectors reach 7 GB.
	largestDownload = 8 << 30
	mostRedirects   = 10
)

// patience is how long a server may stay silent, at the start or at any time after.
var patience = 30 * time.Second

// IsURL reports whether an argument is a web address rather than a path.
func IsURL(s string) bool { return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://") }

var client = &http.Client{CheckRedirect: func(next *http.Request, before []*http.Request) error {
	switch {
	case len(before) == mostRedirects:
		return errors.New("too many redirects")
	case before[0].URL.Scheme == "https" && next.URL.Scheme != "https":
		return errors.New("redirected to an address without encryption")
	}
	return nil
}}

// A body is a response that fails when it stalls.
type body struct {
	*http.Response
	watchdog *time.Timer
	cancel   context.CancelCauseFunc
}

func get(ctx context.Context, address string) (*body, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	b := &body{cancel: cancel, watchdog: time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", patience)) })}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err == nil {
		request.Header.Set("User-Agent", "motjuste")
		request.Header.Set("Accept-Encoding", "identity") // or a .gz file may arrive unpacked under its old name
		b.Response, err = client.Do(request)
	}
	if err == nil && b.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s", request.URL.Redacted(), b.Status)
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *body) Read(p []byte) (int, error) {
	b.watchdog.Reset(patience)
	return b.Body.Read(p)
}

func (b *body) Close() {
	b.watchdog.Stop()
	b.cancel(nil)
	if b.Response != nil {
		b.Body.Close()
	}
}

// Download saves an offer in a folder of its own on a shelf, unpacked if it is an archive,
// and returns its files. Unless it succeeds, the shelf is left as it was.
func Download(ctx context.Context, offer Offer, shelf string, progress models.Progress) ([]string, error) {
	address, err := url.Parse(offer.URL)
	if err != nil || !IsURL(offer.URL) {
		return nil, fmt.Errorf("%q is not a web address", offer.URL)
	}
	name := safeName(address.Path)
	return shelve(shelf, offer.URL, name, func(folder string) error {
		file := filepath.Join(folder, name)
		if err := save(ctx, offer, file, progress); err != nil {
			return fmt.Errorf("downloading %s: %w", name, err)
		}
		if !IsArchive(name) {
			return nil
		}
		return errors.Join(extract(ctx, file, folder), os.Remove(file))
	})
}

func save(ctx context.Context, offer Offer, file string, progress models.Progress) error {
	response, err := get(ctx, offer.URL)
	if err != nil {
		return err
	}
	defer response.Close()
	total := response.ContentLength
	if total > largestDownload {
		return errTooLarge
	} else if total < 0 {
		total = offer.Size
	}
	hash, left := sha512.New(), int64(largestDownload)
	counted := &counter{report: func(done int) { progress.Report(filepath.Base(file), done, max(done, int(total))) }}
	if err := create(ctx, file, io.TeeReader(response, io.MultiWriter(hash, counted)), &left); err != nil {
		return err
	}
	if offer.SHA512 != "" && !strings.EqualFold(offer.SHA512, hex.EncodeToString(hash.Sum(nil))) {
		return errors.New("the checksum is not the one that the catalog gives")
	}
	return nil
}

type counter struct {
	done   int
	report func(done int)
}

func (c *counter) Write(p []byte) (int, error) {
	c.done += len(p)
	c.report(c.done)
	return len(p), nil
}

var errTooLarge = fmt.Errorf("larger than the limit of %d GB", largestDownload>>30)

// create writes a file, and takes its size from what is left of the limit.
func create(ctx context.Context, path string, content io.Reader, left *int64) error {
	const chunk = 1 << 20 // between two looks at the context
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	for err == nil {
		var n int64
		if n, err = io.CopyN(file, content, chunk); err == nil {
			err = ctx.Err()
		}
		if *left -= n; *left < 0 {
			err = errTooLarge
		}
	}
	if errors.Is(err, io.EOF) {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// unsafeLetters are those that mean something to a file system or in a glob.
var unsafeLetters = regexp.MustCompile(`[^\pL\pN._-]+|^\.+`)

// safeName returns the last part of a name that someone else chose, fit to be a file's.
func safeName(name string) string {
	if name = unsafeLetters.ReplaceAllString(path.Base(name), "_"); filepath.IsLocal(name) {
		return name
	}
	return "_" + name // a device's name on Windows
}

// shelve lets fill write a temporary folder, then moves its files into the folder that belongs to their origin.
func shelve(shelf, origin, name string, fill func(folder string) error) ([]string, error) {
	if err := os.MkdirAll(shelf, 0o700); err != nil {
		return nil, err
	}
	temporary, err := os.MkdirTemp(shelf, ".partial-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temporary)
	if err := fill(temporary); err != nil {
		return nil, err
	}
	hash := sha256.Sum256([]byte(origin))
	stem, _, _ := strings.Cut(name, ".")
	folder := filepath.Join(shelf, fmt.Sprintf("%s-%x", stem, hash[:4]))
	files, err := os.ReadDir(temporary)
	if err = errors.Join(err, os.MkdirAll(folder, 0o700)); err != nil {
		return nil, err
	}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(folder, file.Name())
		if err := os.Rename(filepath.Join(temporary, file.Name()), paths[i]); err != nil {
			return nil, err
		}
	}
	return paths, nil
}
