package check

import (
	"testing"

	"motjuste/models"
)

func TestNumbersThatAgree(t *testing.T) {
	run(t, models.Number, []trial{
		{"de", "Pay 1,234.50", "Zahle 1.234,50", ""},
		{"fr", "Pay 1,234.50", "Payez 1\u202f234,5", ""},
		{"ru", "Up to 10,000", "До 10 000", ""},
		{"de-CH", "Pay 1,234.50", "Zahle 1’234.50", ""},
		{"es-MX", "Pay 1,500", "Pague 1,500", ""},
		{"hi", "Up to 1,500,000", "१५,००,००० तक", ""},
		{"ar", "Pay 1,234.5", "ادفع ١٬٢٣٤٫٥", ""},
		{"fa", "Page 42", "صفحه ۴۲", ""},
		{"ja", "Page 42", "４２ページ", ""},
		{"de>en", "Zahle 1.500,25", "Pay 1,500.25", ""},
		{"de", "Version 3.10 or 1.2.3", "Version 3.10 oder 1.2.3", ""},
		{"de", "On 12/31/2030", "Am 31.12.2030", ""},
		{"ja", "On March 5, 2030", "2030年3月5日", ""},
		{"de", "At 3:30 pm", "Um 15.30 Uhr", ""},
		{"de", "In %.250s %.250s", "In %2$.250s %1$.250s", ""},
		{"de", "At 9:00", "Um 9 Uhr", ""},
		{"de", "Use 1,2,3", "Nimm 1, 2, 3", ""},
		{"de", "Wait 2 days", "Warte zwei Tage", ""},
		{"de", "Wait twenty-five days", "Warte 25 Tage", ""},
		{"de", "Quarterly", "Alle 3 Monate", ""},
		{"de", "Fixed for 1 year", "Jährlich fest", ""},
		{"de", "Hide 0.00 values", "Nullwerte ausblenden", ""},
		{"fi", "Wait 2 days", "Odota kaksi päivää", ""},
		{"zh", "Wait 25 days", "等待二十五天", ""},
		{"ja", "About 5 million", "約500万", ""},
		{"ja>en", "平成21年に", "In 2009", ""},
		{"ja>en", "天正10年（1582年）6月", "In June 1582", ""},
		{"ja>en", "1つの軍に8万人", "Eighty thousand per army", ""},
		{"fr", "The 19th century", "Le XIXe siècle", ""},
		{"de", "Area in m2", "Fläche in m²", ""},
		{"ja", "MT94_2", "MT942(_2)", ""},
		{"pl", "No l10n", "Brak lokalizacji", ""},
		{"de", "See https://example.org/en/1", "Siehe https://example.org/de/2", ""},
		{"de as=markdown fuzzy", "Wait 30 days", "Ein ganz anderer Satz", ""},
		{"de", "translator-credits", "Das Team, 2030", ""},
	})
}

func TestNumbersThatDiffer(t *testing.T) {
	run(t, models.Number, []trial{
		{"de", "Wait 30 days", "Warte 20 Tage", "warning [20] → Warte 30 Tage"},
		{"de", "Wait 30 days", "Warte Tage", "warning about 30"},
		{"de", "Wait 2 days", "Warte Tage", "warning about 2"},
		{"de", "A file needs 1 byte", "Eine Datei braucht 2 Byte", "warning [2] → Eine Datei braucht 1 Byte"},
		{"de", "Take 1.5 mg", "Nimm 15 mg", "warning [15] → Nimm 1,5 mg"},
		{"de", "Take 1.5 mg", "Nimm 5,1 mg", "warning [5,1] → Nimm 1,5 mg"},
		{"de", "Take 1.05 mg", "Nimm 1,5 mg", "warning [1,5] → Nimm 1,05 mg"},
		{"de", "Take 1,500 mg", "Nimm 1,500 mg", "warning [1,500] → Nimm 1.500 mg"},
		{"de", "Version 3.10", "Version 3.1", "warning [3.1] → Version 3.10"},
		{"de", "Version 1.2.3", "Version 1.3.2", "warning [1.3.2] → Version 1.2.3"},
		{"de", "Import MT942", "MT940 importieren", "warning [940] → MT942 importieren"},
		{"ar", "Page 42", "صفحة ٢٤", "warning [٢٤] → صفحة 42"},
		{"de", "From 10 to 10", "Von 10 bis 11", "warning [11] → Von 10 bis 10"},
		{"de", "40 digits, all 40", "Alle 40 Ziffern", "warning about 40"},
		{"de", "Chapter 1: a start", "Kapitel: ein Anfang", "warning about 1"},
		{"de", "Step 1 of two", "Schritt 2 von zwei", "warning [2] → Schritt 1 von zwei"},
		{"de", "merge <file1> <file2>", "merge <Datei1> <Datei3>", "warning [3] → merge <Datei1> <Datei2>"},
		{"de", "A size, e.g. 20 or 30", "Eine Größe, etwa 25 oder 35", "info [25]"},
		{"de", "Wait some days", "Warte 30 Tage", "info [30]"},
	})
}
