package glossary

import (
	"slices"

	"github.com/xuri/excelize/v2"

	"motjuste/engine/formats"
)

// mostColumns leaves room for every language of a termbase, and none for a cell far out to the right.
const mostColumns = 512

// workbook reads the visible sheets of an Excel file that have a header or, if none has, the first.
func (r *reader) workbook() {
	defer func() {
		if cause := recover(); cause != nil { // Excelize trusts the indexes in a file
			r.report(0, "the workbook is damaged: %v", cause)
		}
	}()
	file, err := formats.OpenBytes(r.path)
	if err != nil {
		r.report(0, "%v", err)
		return
	}
	defer file.Close()
	// With both limits equal, nothing is unpacked into temporary files.
	book, err := excelize.OpenReader(file, excelize.Options{UnzipSizeLimit: formats.MaxFileSize, UnzipXMLSizeLimit: formats.MaxFileSize})
	if err != nil {
		r.report(0, "cannot be opened as a workbook: %v", err)
		return
	}
	defer book.Close()

	var headed, plain [][]row
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		rows, err := sheetRows(book, name)
		if err != nil {
			r.report(0, "sheet %q: %v", name, err)
		}
		if _, at := r.findHeader(rows); at >= 0 {
			headed = append(headed, rows)
		} else if len(rows) > 0 {
			plain = append(plain, rows)
		}
	}
	if len(headed) == 0 && len(plain) > 0 {
		headed, plain = plain[:1], plain[1:]
	}
	for _, rows := range headed {
		r.table(rows)
	}
	if slices.ContainsFunc(plain, func(rows []row) bool { return rows[len(rows)-1].filled() > 1 }) {
		r.report(0, "sheets with no header that names the languages were skipped")
	}
}

func sheetRows(book *excelize.File, sheet string) ([]row, error) {
	all, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer all.Close()
	var rows []row
	for number := 1; number <= excelize.TotalRows && all.Next(); number++ {
		cells, err := all.Columns()
		if err != nil {
			return rows, err
		}
		if row := (row{number, slices.Clone(cells[:min(len(cells), mostColumns)])}); row.filled() > 0 {
			rows = append(rows, row)
		}
	}
	return rows, all.Error()
}
