package check

import (
	"testing"

	"motjuste/models"
)

func TestPunctuationThatFollowsTheLanguage(t *testing.T) {
	run(t, models.Punctuation, []trial{
		{"fr", "Really?", "Vraiment ?", ""},
		{"ja", "Really?", "本当？", ""},
		{"ja", "Really?", "本当ですか。", ""},
		{"el", "Really?", "Αλήθεια;", ""},
		{"el>en", "Αλήθεια;", "Really?", ""},
		{"ar", "Really?", "حقا؟\u200f", ""},
		{"hy", "Really?", "Իսկապե՞ս", ""},
		{"es", "Really?", "¿De verdad?", ""},
		{"hi", "It is done.", "हो गया।", ""},
		{"ur", "It is done.", "ہو گیا۔", ""},
		{"am", "It is done.", "ተጠናቋል።", ""},
		{"th", "It is done.", "เสร็จแล้ว", ""},
		{"zh", "Name: ", "名称：", ""},
		{"ko", "_Name:", "이름(_N):", ""},
		{"ja", "_Open...", "開く…(_O)", ""},
		{"fr", ": next", "\u00a0: suivant", ""},
		{"de", "It is done.", "Fertig!", ""},
		{"de", `He said "go."`, "Er sagte „geh“.", ""},
		{"de", "<b>Name:</b>", "<b>Titel</b>:", ""},
		{"de", "Books, pens, etc.", "Bücher, Stifte und mehr", ""},
		{"de", "Qty.", "Menge", ""},
		{"de", "Who knows? Is he gone?", "Wer weiß. Vielleicht ist er fort.", ""},
		{"de", "First this, then that", "a) dies, b) das :)", ""},
		{"de", "Press a bracket", "Drücke '[' oder das Zeichen (\")", ""},
		{"de as=xliff", "\n    Next\n  ", "Weiter", ""},
		{"he", "Report", `דו"ח`, ""},
		{"de", "Name    Size", "Name  Größe", ""},
	})
}

func TestPunctuationSlips(t *testing.T) {
	run(t, models.Punctuation, []trial{
		{"de", "Really?", "Wirklich", "warning [h] → Wirklich?"},
		{"fr", "Name:", "Nom", "warning [m] → Nom\u00a0:"},
		{"zh", "Really?", "真的", "warning [的] → 真的？"},
		{"el", "Really?", "Αλήθεια", "warning [α] → Αλήθεια;"},
		{"de", "Open…", "Öffnen", "warning [n] → Öffnen…"},
		{"de", "Are you sure?", "Sie sind sicher.", "info [.] → Sie sind sicher?"},
		{"de", "You are sure.", "Sind Sie sicher?", "info [?]"},
		{"ja", "It is done.", "完了しました", "info [た] → 完了しました。"},
		{"es", "Are you sure?", "Está seguro?", "info [?] → ¿Está seguro?"},
		{"de", "Done\n", "Fertig", "error [g] → Fertig\n"},
		{"de", "Done", "\nFertig", "error [\n] → Fertig"},
		{"de as=xliff", "Done\n", "Fertig", "warning [g] → Fertig\n"},
		{"de", "Name: ", "Titel:", "warning [:] → Titel: "},
		{"de", "Name", "Titel ", "info [ ] → Titel"},
		{"de", "Size (in bytes)", "Größe (in Byte", "warning [(]"},
		{"de", `Open "it" now`, "Öffne „es jetzt", "warning [„]"},
		{"de", "Go away!", "„Geh weg!", "info [„]"},
		{"de", "Open it", "Öffne  es", "info [  ] → Öffne es"},
		{"de", "Yes, do", "Ja,, gern", "info [,, ] → Ja, gern"},
	})
}
