package decision

import (
	"encoding/csv"
	"fmt"
	"iter"
	"strings"
)

// lines yields the lines of a file with their numbers, whichever line ends it has.
func lines(content string) iter.Seq2[int, string] {
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(content) {
			if number++; !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// parse reads one line. A comment or an empty line gives a decision of no kind.
func parse(line string) (Decision, error) {
	if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
		return Decision{}, nil
	}
	cells := strings.Split(line, "\t")
	for i, cell := range cells {
		cells[i] = unquote(cell)
	}
	d := newDecision(kind(strings.ToLower(strings.TrimSpace(cells[0]))), cells[1:]...)
	if err := d.Check(); err != nil {
		return Decision{}, err
	}
	return d, nil
}

// unquote undoes the quoting of [Decision.String], which is that of spreadsheets.
// A cell that is not validly quoted was typed by hand, and stands for itself.
func unquote(cell string) string {
	if strings.HasPrefix(cell, `"`) {
		if record, err := csv.NewReader(strings.NewReader(cell)).Read(); err == nil && len(record) == 1 {
			return record[0]
		}
	}
	return cell
}

// Check returns an error if the decision lacks a field, or is of an unknown kind.
func (d Decision) Check() error {
	needed, known := required[d.kind]
	if !known {
		return fmt.Errorf("%.30q is no kind of decision; a line starts with term, forbid, keep, synonym, reject or ignore, and a tab", d.kind)
	}
	for _, i := range needed {
		if d.field(i) == "" {
			return fmt.Errorf("a %q decision needs text in column %d", d.kind, i+2)
		}
	}
	return nil
}

// String returns the decision's line.
func (d Decision) String() string {
	cells := []string{string(d.kind)}
	for _, field := range d.fields {
		if strings.HasPrefix(field, `"`) {
			field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
		}
		cells = append(cells, field)
	}
	return strings.Join(cells, "\t")
}
