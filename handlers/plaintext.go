package handlers

import "unicode/utf16"

// utf16Length returns the length of a text in UTF-16 units, in which our own requests count offsets of plain text.
func utf16Length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// byteOffset returns the first character boundary of a text at or after so many UTF-16 units.
func byteOffset(text string, units int) int {
	for offset, r := range text {
		if units <= 0 {
			return offset
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}
