package formats

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxFileSize is the most text that is held whole. Streamed memories may be larger.
	MaxFileSize = 256 << 20
	// maxStreamSize stops a compressed file that never ends. Five million units take about 2 GB.
	maxStreamSize = 16 << 30
	// headSize is how much of a file is searched for its charset, format and languages.
	headSize = 64 << 10
)

// Ext returns a file's extension in lower case, ignoring that of its compression.
func Ext(path string) string { return strings.ToLower(filepath.Ext(uncompressed(path))) }

// uncompressed returns a path without the extension of its compression.
func uncompressed(path string) string {
	if ext := strings.ToLower(filepath.Ext(path)); ext == ".gz" || ext == ".dz" || ext == ".xz" {
		return path[:len(path)-len(ext)]
	}
	return path
}

// OpenBytes returns the bytes of a file, uncompressed if its name ends in .gz, .dz or .xz.
func OpenBytes(path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, failure(path, errors.New("not a regular file"))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var r io.Reader = file
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gz", ".dz":
		r, err = gzip.NewReader(file)
	case ".xz":
		r, err = xz.NewReader(bufio.NewReader(file))
	}
	if err != nil {
		file.Close()
		return nil, failure(path, fmt.Errorf("cannot be uncompressed: %w", err))
	}
	return readCloser{&limited{r, maxStreamSize, maxStreamSize}, file}, nil
}

// Open returns the text of a file as UTF-8. A byte-order mark decides its charset, else the
// charset argument, else what an XML or PO file declares. Other files must be UTF-8;
// bytes that are not come through as they are, for the reader to report with their place.
func Open(path, charset string) (io.ReadCloser, error) {
	file, _, err := open(path, charset)
	return file, err
}

// open also returns a complaint if the file's declaration is wrong, which would garble its text in silence.
func open(path, charset string) (text io.ReadCloser, complaint string, err error) {
	file, err := OpenBytes(path)
	if err != nil {
		return nil, "", err
	}
	buffered := bufio.NewReaderSize(file, headSize)
	if charset == "" {
		head, _ := buffered.Peek(headSize) // an error comes back when the text is read
		charset, head = declaredCharset(path, head), head[:bytes.LastIndexAny(head, "\r\n>")+1]
		if !readsAsUTF8.MatchString(charset) && utf8.Valid(head) && utf8.RuneCount(head) < len(head) && !bytes.HasPrefix(head, []byte(byteOrderMark)) {
			complaint = fmt.Sprintf("the file declares the charset %s, but its text is UTF-8; correct the declaration", charset)
		}
	}
	decoded, err := Decode(buffered, charset)
	if err != nil {
		file.Close()
		return nil, "", failure(path, err)
	}
	return readCloser{decoded, file}, complaint, nil
}

// Decode turns bytes in a named charset, or in the one that their byte-order mark gives, into UTF-8.
func Decode(r io.Reader, charset string) (io.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if !readsAsUTF8.MatchString(charset) {
		encoding, err := htmlindex.Get(charsetSpelling.Replace(strings.ToLower(charset)))
		if err != nil {
			return nil, fmt.Errorf("the charset %q is not supported; save the file as UTF-8", charset)
		}
		decoder = encoding.NewDecoder()
	}
	return transform.NewReader(r, unicode.BOMOverride(decoder)), nil
}

var (
	// CHARSET is a template's blank. A declaration of UTF-16 that could be read as ASCII is a leftover.
	readsAsUTF8     = regexp.MustCompile(`(?i)^(?:|utf-?(?:8|16).*|charset|(?:us-)?ascii)$`)
	charsetSpelling = strings.NewReplacer("cp932", "shift_jis", "cp936", "gbk", "cp949", "euc-kr", "cp950", "big5", "cp874", "windows-874")

	xmlCharset = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)
	poCharset  = regexp.MustCompile(`(?i)Content-Type:[^\r\n\\]*charset=\s*([\w.:-]+)`)
)

func declaredCharset(path string, head []byte) string {
	declaration := xmlCharset
	if slices.Contains(po.extensions, Ext(path)) {
		_, head, _ = bytes.Cut(head, []byte("msgstr"))
		head, _, _ = bytes.Cut(head, []byte("msgid"))
		declaration = poCharset
	}
	if found := declaration.FindSubmatch(head); found != nil {
		return string(found[1])
	}
	return ""
}

// ReadFile returns the whole text of a file, as [Open] reads it.
func ReadFile(path string) (string, error) {
	text, _, err := readFile(path)
	return text, err
}

func readFile(path string) (text, complaint string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", "", err
	}
	if info.Size() > MaxFileSize {
		return "", "", failure(path, tooLarge(MaxFileSize))
	}
	file, complaint, err := open(path, "")
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	var all strings.Builder
	all.Grow(int(info.Size()))
	if _, err := io.Copy(&all, &limited{file, MaxFileSize, MaxFileSize}); err != nil {
		return "", "", failure(path, err)
	}
	return all.String(), complaint, nil
}

func failure(path string, err error) error { return &fs.PathError{Op: "read", Path: path, Err: err} }

func tooLarge(limit int64) error { return fmt.Errorf("larger than the limit of %d MB", limit>>20) }

type readCloser struct {
	io.Reader
	io.Closer
}

// limited is a reader that fails, where io.LimitReader would end in silence.
type limited struct {
	r           io.Reader
	left, limit int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return n, tooLarge(l.limit)
	}
	return n, err
}
