package xmltree

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode/utf8"
)

var predefined = map[string]string{"lt": "<", "gt": ">", "amp": "&", "quot": `"`, "apos": "'"}

// Escape decodes what s starts with: an entity, or a line end with a CR, which XML reads as LF.
// HTML's entities are known too. The size is 0 for an & that starts none.
func Escape(s string) (value string, size int) {
	if s[0] == '\r' {
		if strings.HasPrefix(s, "\r\n") {
			return "\n", 2
		}
		return "\n", 1
	}
	name, _, closed := strings.Cut(s[1:min(len(s), len("&#x0010FFFF;"))], ";")
	if !closed {
		return "", 0
	}
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		base := 10
		if digits, ok = strings.CutPrefix(digits, "x"); ok {
			base = 16
		}
		if code, err := strconv.ParseUint(digits, base, 31); err == nil && utf8.ValidRune(rune(code)) {
			value = string(rune(code))
		}
	} else if value = predefined[name]; value == "" {
		value = xml.HTMLEntity[name]
	}
	if value == "" {
		return "", 0
	}
	return value, len("&;") + len(name)
}

// IndexEscape returns the offset of the first & or CR in s, or -1.
func IndexEscape(s string) int {
	// Looking in windows keeps a text with many of one and none of the other linear.
	const window = 256
	for at := 0; at < len(s); at += window {
		part := s[at:min(len(s), at+window)]
		amp := strings.IndexByte(part, '&')
		if amp >= 0 {
			part = part[:amp]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			return at + cr
		}
		if amp >= 0 {
			return at + amp
		}
	}
	return -1
}

// Unescape decodes text that holds no tags. An & that starts no entity stays.
func Unescape(s string) string {
	at := IndexEscape(s)
	if at < 0 {
		return s
	}
	var text strings.Builder
	text.Grow(len(s))
	for ; at >= 0; at = IndexEscape(s) {
		value, size := Escape(s[at:])
		if size == 0 {
			value, size = "&", 1
		}
		text.WriteString(s[:at])
		text.WriteString(value)
		s = s[at+size:]
	}
	text.WriteString(s)
	return text.String()
}
