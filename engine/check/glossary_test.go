package check

import (
	"strings"
	"testing"

	"motjuste/engine/glossary"
	"motjuste/models"
)

// entry reads "source = target, !forbidden". An entry without targets is not to be translated.
func entry(line string) glossary.Entry {
	source, targets, translated := strings.Cut(line, "=")
	e := glossary.Entry{Keep: !translated}
	if source = strings.TrimSpace(source); source != "" {
		e.Terms[models.Source] = []glossary.Term{{Text: source}}
	}
	for target := range strings.FieldsFuncSeq(targets, func(r rune) bool { return r == ',' }) {
		term := glossary.Term{Text: strings.Trim(target, " !")}
		if strings.Contains(target, "!") {
			term.Status = glossary.Forbidden
		}
		e.Terms[models.Target] = append(e.Terms[models.Target], term)
	}
	return e
}

func TestTerminology(t *testing.T) {
	for _, c := range []struct {
		entries string
		trial
	}{
		{"folder=Ordner", trial{"de", "In the folders", "In den Unterordnern", ""}},
		{"folder=Ordner,Mappe", trial{"de", "The folder", "Die Mappe", ""}},
		{"file=ファイル", trial{"ja", "Open the file", "ファイルを開く", ""}},
		{"power=Leistung; power supply=Netzteil", trial{"de", "The power supply", "Das Netzteil", ""}},
		{"Bank=bank", trial{"de>en", "Die Datenbank", "The database", ""}},
		{"folder=Ordner", trial{"de", "A folder in a folder", "Ein Fach im Fach", "warning [folder]"}},
		{"folder=Ordner", trial{"de", "~Folder", "~Fach", "warning [Folder]"}},
		{"folder=Ordner", trial{"de", "Folder", "Fach", "warning [Folder] → Ordner"}},
		{"папка=folder", trial{"ru>en", "Нет папки", "No directory", "warning [папки]"}},
		{"bank=Bank", trial{"de", "[x](http://a.example/bank) `bank` bank", "Ufer", "warning [bank]"}},
		{"Harbour", trial{"de", "Start Harbour", "Hafen starten", "warning [Harbour]"}},
		{"folder=Ordner,!Verzeichnis", trial{"de", "Open the folder", "Verzeichnis öffnen", "warning [Verzeichnis] → Ordner öffnen"}},
		{"folder=Ordner,!Verzeichnis", trial{"de", "Open the index", "Verzeichnis öffnen", ""}},
		{"=!downloaden,herunterladen", trial{"de", "Get it", "Downloaden Sie", "warning [Downloaden] → Herunterladen Sie"}},
	} {
		checker, s := c.build()
		var entries []glossary.Entry
		for line := range strings.SplitSeq(c.entries, ";") {
			entries = append(entries, entry(line))
		}
		findings, demands := checker.Terminology(0, s, glossary.New(entries, checker.languages))
		for _, demand := range demands {
			findings = append(findings, demand.Finding)
		}
		if got := describe(s, findings); got != c.want {
			t.Errorf("%s: %q / %q\n got %q\nwant %q", c.entries, c.source, c.target, got, c.want)
		}
	}
}
