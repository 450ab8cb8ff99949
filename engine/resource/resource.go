// Package resource reads advisory material as it is published: dictionaries,
// thesauri, untranslated text and word vectors. Every reader streams.
//
// A reader yields an error for each part that it cannot use, and goes on
// where it can, so that one bad line never costs the rest.
package resource

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"motjuste/engine/formats"
)

// ErrOtherLanguages says that a resource names its languages, and that they are not those asked for.
var ErrOtherLanguages = errors.New("it is for other languages")

const (
	// longestLine admits a book on one line, and refuses a file that is no text.
	longestLine = 16 << 20
	// headSize reaches past the licence that opens WordNet's and OpenThesaurus's files.
	headSize = 16 << 10
)

// A line is one line of a file, without its end.
type line struct {
	text   string
	number int
}

// lines yields the lines of a file.
func lines(path, charset string) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		r, err := formats.Open(path, charset)
		if err != nil {
			yield(line{}, err)
			return
		}
		defer r.Close()
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 64<<10), longestLine)
		scanner.Split(scanLine)
		number := 1
		for ; scanner.Scan(); number++ {
			var err error
			if !utf8.Valid(scanner.Bytes()) {
				err = errorAt(path, number, "the line is not UTF-8; save the file as UTF-8")
			}
			if !yield(line{scanner.Text(), number}, err) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(line{}, errorAt(path, number, "the line is longer than %d MB", longestLine>>20))
		} else if err != nil {
			yield(line{}, errorAt(path, number, "%w", err))
		}
	}
}

// scanLine is [bufio.ScanLines] for which a bare carriage return ends a line too.
func scanLine(data []byte, atEOF bool) (int, []byte, error) {
	for i, b := range data {
		if b == '\n' || b == '\r' && i+1 < len(data) && data[i+1] == '\n' {
			break
		}
		if b == '\r' && i+1 < len(data) {
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

// eachLine makes a reader of a function that turns one line into any number of items.
func eachLine[T any](path, charset string, parse func(string) ([]T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		for l, err := range lines(path, charset) {
			if err != nil {
				if !yield(none, err) {
					return
				}
				continue
			}
			items, err := parse(l.text)
			if err != nil && !yield(none, errorAt(path, l.number, "%w", err)) {
				return
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

// failure is a reader that yields only err.
func failure[T any](err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) { yield(*new(T), err) }
}

func errorAt(path string, line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", path, line, fmt.Errorf(format, args...))
}

// head returns the start of a file's text, by which its format is known.
func head(path string) (string, error) {
	r, err := formats.Open(path, "")
	if err != nil {
		return "", err
	}
	defer r.Close()
	start, err := io.ReadAll(io.LimitReader(r, headSize))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(start)), nil
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}
