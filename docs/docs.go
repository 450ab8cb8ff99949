// Package docs embeds the parts of the manual that the program shows.
package docs

import _ "embed"

// Checks is the page that explains each finding, under a heading for its code.
//
//go:embed checks.md
var Checks string
