// Package models holds the plain data that every other package passes around.
//
// Offsets are bytes of UTF-8. A [Span] counts from the start of whatever text
// its field's comment names; lines and columns exist only at the program's edge.
package models
