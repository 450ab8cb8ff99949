package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode"
)

// printable returns text in a form that cannot drive a terminal. Control
// characters other than line feed and tab, and the marks that reorder a line, become U+FFFD.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		reorders := '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
		if reorders || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// printf writes [printable] text to standard output.
func printf(format string, args ...any) {
	fmt.Print(printable(fmt.Sprintf(format, args...)))
}

// warn writes a line of [printable] text to standard error.
func warn(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "motjuste:", printable(fmt.Sprintf(format, args...)))
}

// printJSON writes a value to standard output as one line of JSON.
func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
