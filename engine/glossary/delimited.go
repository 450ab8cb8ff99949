package glossary

import (
	"encoding/csv"
	"errors"
	"strings"

	"motjuste/engine/formats"
)

// delimited reads a table in text: CSV with any usual separator, TSV, or OmegaT's glossary.
func (r *reader) delimited(content string) {
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	if sample := content[:min(len(content), sampleSize)]; strings.Count(sample, "\x00") > 1+len(sample)/20 { // more than strays
		r.report(0, "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")
		return
	}
	r.table(splitRows(content, r.separator(content), r.report))
}

// sampleSize is how much of a table, in bytes, shows what its separator is.
const sampleSize = 8 << 10

// separator returns the character that splits the most rows. A comma is likelier
// than a semicolon to stand inside a term or a note, and so loses a tie.
func (r *reader) separator(content string) rune {
	sample := content[:min(len(content), sampleSize)]
	if formats.Ext(r.path) != ".csv" && strings.Contains(sample, "\t") {
		return '\t'
	}
	best, most := '\t', 0
	for _, separator := range "\t;,|" {
		rows, score := splitRows(sample, separator, func(int, string, ...any) {}), 0
		for _, row := range rows {
			if row.filled() > 1 {
				score++
			}
		}
		if score > most {
			best, most = separator, score
		}
	}
	return best
}

// splitRows reads records as RFC 4180 has them. Where that fails, it takes one line's quotes
// as they come and goes on with the next, so that a quote left open never swallows the rest.
func splitRows(content string, separator rune, report func(int, string, ...any)) []row {
	var rows []row
	for line := 1; content != ""; {
		text, _, _ := strings.Cut(content, "\n")
		cells, size := strings.Split(text, string(separator)), min(len(content), len(text)+1)
		switch {
		case isComment(text, separator):
			cells = nil
		case strings.Contains(text, `"`):
			records := newCSV(content[:min(len(content), len(text)+longestRecord)], separator)
			record, err := records.Read()
			if err == nil {
				cells, size = record, int(records.InputOffset())
			} else if separator != '\t' {
				if errors.Is(err, csv.ErrQuote) && strings.Count(text, `"`)%2 == 1 {
					report(line, "a quotation mark is not closed")
				}
				records = newCSV(text, separator)
				records.LazyQuotes = true
				if record, err := records.Read(); err == nil {
					cells = record
				}
			}
		}
		if row := (row{line, cells}); row.filled() > 0 {
			rows = append(rows, row)
		}
		line += strings.Count(content[:size], "\n")
		content = content[size:]
	}
	return rows
}

// longestRecord is how far, in bytes, a quoted note may run past its line.
const longestRecord = 32 << 10

func newCSV(content string, separator rune) *csv.Reader {
	records := csv.NewReader(strings.NewReader(content))
	records.Comma, records.TrimLeadingSpace = separator, separator != '\t'
	return records
}

// isComment tells OmegaT's comments and Excel's "sep=;" from a row whose first cell is "#" or "#tag".
func isComment(line string, separator rune) bool {
	isRow := strings.ContainsRune(line, separator)
	return strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "#") && !isRow || len(line) == len("sep=;") && strings.HasPrefix(line, "sep=")
}
