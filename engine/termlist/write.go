package termlist

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/xuri/excelize/v2"

	"motjuste/engine/glossary"
	"motjuste/models"
)

// table returns a header and a row for each item. The first two columns are
// headed by their languages, so that a list, once reviewed, reads as a glossary.
func table(pair models.Pair, items []Item) [][]any {
	rows := [][]any{{pair.Source, pair.Target, "kind", "count", "percent", "other translations", "reason", "example", "sentence", "file", "line"}}
	for _, item := range items {
		rows = append(rows, []any{
			item.Term, item.Translation, string(item.Kind), item.Count, int(math.Round(100 * item.Probability)),
			strings.Join(item.Alternatives, "; "), item.Reason, item.Illustration(), item.Context, item.File, item.Line,
		})
	}
	return rows
}

// Illustration returns the item's example as one text, or "".
func (item Item) Illustration() string {
	if item.Example == nil {
		return ""
	}
	return strings.TrimPrefix(item.Example.Source+" → "+item.Example.Target, " → ")
}

// WriteCSV writes items with a byte-order mark, without which Excel misreads UTF-8.
func WriteCSV(w io.Writer, pair models.Pair, items []Item) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	var records [][]string
	for _, row := range table(pair, items) {
		record := make([]string, len(row))
		for i, cell := range row {
			record[i] = guard(fmt.Sprint(cell))
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// semicolonGuard is for a spreadsheet that is set to split at semicolons, where each starts a cell.
var semicolonGuard = strings.NewReplacer(";=", "; =", ";+", "; +", ";-", "; -", ";@", "; @", `;"`, `; "`)

// guard puts text on one line, with an apostrophe before what a spreadsheet would take for a formula.
func guard(cell string) string {
	cell = semicolonGuard.Replace(strings.Join(strings.Fields(cell), " "))
	if strings.IndexAny(cell, "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}

// columnWidths are in characters, by the columns of [table].
var columnWidths = []float64{28, 28, 12, 8, 9, 30, 40, 60, 60, 20, 7}

// WriteXLSX writes items as a workbook. Its cells are typed as text, so that none is a formula.
func WriteXLSX(w io.Writer, pair models.Pair, items []Item) error {
	book := excelize.NewFile()
	defer book.Close()
	name := book.GetSheetName(0)
	const textFormat = 49 // "@": the cell also stays text when it is edited
	plain, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	for i, row := range table(pair, items) {
		if err := book.SetSheetRow(name, fmt.Sprint("A", i+1), &row); err != nil {
			return err
		}
	}
	for i, width := range columnWidths {
		column := string(rune('A' + i))
		if err := book.SetColWidth(name, column, column, width); err != nil {
			return err
		}
	}
	for _, columns := range []string{"A:C", "F:J"} {
		if err := book.SetColStyle(name, columns, plain); err != nil {
			return err
		}
	}
	if err := book.AutoFilter(name, fmt.Sprint("A1:K", len(items)+1), nil); err != nil {
		return err
	}
	if err := book.SetPanes(name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	return book.Write(w)
}

// WriteTBX writes items as a termbase. Only the glossary's own translations are marked as preferred.
func WriteTBX(w io.Writer, pair models.Pair, items []Item) error {
	entries := make([]glossary.Entry, len(items))
	for i, item := range items {
		entry := &entries[i]
		entry.Note = strings.TrimSuffix(fmt.Sprintf("%s; %s; %s", item.Kind, item.Reason, item.Illustration()), "; ")
		entry.Terms[models.Source] = []glossary.Term{{Text: item.Term}}
		for n, translation := range append([]string{item.Translation}, item.Alternatives...) {
			term := glossary.Term{Text: translation, Status: glossary.Admitted}
			if n == 0 && item.Kind == Glossary {
				term.Status = glossary.Preferred
			}
			if translation != "" {
				entry.Terms[models.Target] = append(entry.Terms[models.Target], term)
			}
		}
	}
	return glossary.WriteTBX(w, pair, entries)
}
