package check

import (
	"testing"

	"motjuste/models"
)

func TestTagsInStrings(t *testing.T) {
	run(t, models.Tag, []trial{
		{"de", "<b>Save</b> <i>now</i>", "<i>Jetzt</i> <b>speichern</b>", ""},
		{"de", "copy <file> <folder>", "copy <Datei> <Ordner>", ""},
		{"de", "Write to <help@example.org>", "Schreiben Sie an <hilfe@example.org>", ""},
		{"de", "a < b and c > d", "a < b und c > d", ""},
		{"de", "One<br>two", "Eins<br/>zwei", ""},
		{"de", `<a href="/en" title="Help">Help</a>`, `<a title='Hilfe' href='/de'>Hilfe</a>`, ""},
		{"de", "<b>The start", "<b>Der Anfang", ""},
		{"de", "<b>Save</b> now", "Jetzt speichern", "warning about <b>"},
		{"de", "A <i>quick</i> unit", "Eine »schnelle« Einheit", "info about <i>"},
		{"de", "Save now", "<i>Jetzt</i> speichern", "info [<i>]"},
		{"de", "<b>Save</b>", "<b>Speichern", "error about </b> → <b>Speichern</b>"},
		{"de", "<b>Save</b>", "Speichern</b>", "error about <b> → <b>Speichern</b>"},
		{"de", "<b>Save</b> now", "<b>Speichern</ b> jetzt", "error [</ b>] → <b>Speichern</b> jetzt"},
		{"de", "<b>Save</b> now", "<b>Speichern<b> jetzt", "error [<b>] → <b>Speichern</b> jetzt"},
		{"de", "<b>Save</b> now", "<b>Speichern</b> jetzt</b>", "error [</b>] → <b>Speichern</b> jetzt"},
		{"de", "<b><i>Save</i></b>", "<b><i>Speichern</b></i>", "error [</b>]"},
		{"de", "<span color='red'>Stop</span>", "<span color='rot'>Halt</span>", "warning [<span color='rot'>] → <span color='red'>Halt</span>"},
		{"de as=json", "Read <1>this</1>", "Lies <1>dies", "error about </1> → Lies <1>dies</1>"},
	})
}

func TestLightMarkup(t *testing.T) {
	run(t, models.Tag, []trial{
		{"de as=markdown", "See [this](/en) and `cp file`", "Siehe `cp Datei` und [dies](/de)", ""},
		{"de as=markdown", `See <a href="/en">this</a>`, "Siehe [dies](/de)", ""},
		{"de", "Run `it` now", "Starte »it« jetzt", ""},
		{"fr", "A :term:`list`", "Une :term:`liste <list>`", ""},
		{"de as=markdown", "See [this](/en) now", "Siehe dies jetzt", "warning about ](/en)"},
		{"ja as=markdown", "See [this](/en)", "[これ]（/ja）を参照", "warning []（/ja）] → [これ](/ja)を参照"},
		{"de as=markdown", "Run `a` or `b`", "Starte a oder `b`", "info about `a`"},
		{"fr", "Call :func:`len`", "Appelez len", "info about :func:`len`"},
		{"de as=markdown", "Do **not** go", "Geh **nicht* fort", "warning [**]"},
	})
}

func TestTagsOfTheFormat(t *testing.T) {
	run(t, models.Tag, []trial{
		{"de as=xliff", `<x id="1"/> and <x id="2"/>`, `<x id="2" /> und <x ctype="lb" id='1'/>`, ""},
		{"de as=xliff", `<bpt id="1">{b}</bpt>Hi<ept id="1">{/b}</ept>`, `<bpt id="1">{b}</bpt>Hallo<ept id="1">{/b}</ept>`, ""},
		{"de as=xliff", `<sm id="m"/>Hi<em startRef="m"/>`, `<mrk id="c" type="comment">Hallo</mrk>`, ""},
		{"de as=xliff", `Hi <x id="1"/> you`, `Hallo du`, `error about <x id="1"/>`},
		{"de as=xliff", `Hi <x id="1"/>`, `Hallo <x id="2"/>`, `error [<x id="2"/>] → Hallo <x id="1"/>`},
		{"de as=xliff", `Hi <g id="1">you</g>`, `Hallo du`, `error about <g id="1">`},
		{"de as=xliff", `Hi you`, `Hallo<x id="1"/> du`, `error [<x id="1"/>] → Hallo du`},
	})
}
