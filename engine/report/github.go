package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"motjuste/models"
)

// The escapes of GitHub's workflow commands. They keep a user's text from starting a command of its own.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes the workflow commands that make GitHub Actions annotate a pull request.
func (r *Report) GitHub(w io.Writer, t Terminal) error {
	out := bufio.NewWriter(w)
	for _, f := range r.findings() {
		level := "notice"
		if f.Severity == models.Error || f.Severity == models.Warning {
			level = string(f.Severity)
		}
		place := fmt.Sprintf("line=%d,endLine=%d", f.Start.Line, f.End.Line)
		if f.Start.Line == f.End.Line { // GitHub takes columns only then
			place += fmt.Sprintf(",col=%d,endColumn=%d", f.Start.Column, f.End.Column)
		}
		fmt.Fprintln(out, t.Printable(fmt.Sprintf("::%s file=%s,%s,title=%s::%s", level, commandProperty.Replace(f.File), place, f.Code, commandData.Replace(f.Message))))
	}
	return out.Flush()
}
