package check

import (
	"strings"

	"motjuste/docs"
	"motjuste/models"
)

// A Page is what the manual says about one code.
type Page struct {
	Summary  string // its first paragraph
	Markdown string
}

// PageOf returns a code's section of the manual.
func PageOf(code models.Code) Page {
	manual := strings.ReplaceAll(docs.Checks, "\r\n", "\n") // as Git may check it out on Windows
	_, section, _ := strings.Cut(manual, "\n## `"+string(code)+"`\n\n")
	section, _, _ = strings.Cut(section, "\n## ")
	summary, _, _ := strings.Cut(section, "\n\n")
	return Page{Summary: strings.Join(strings.Fields(summary), " "), Markdown: "# `" + string(code) + "`\n\n" + section}
}
