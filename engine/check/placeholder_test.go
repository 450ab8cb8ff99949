package check

import (
	"testing"

	"motjuste/models"
)

func TestPrintf(t *testing.T) {
	run(t, models.Placeholder, []trial{
		{"de c-format", "%d%% of %s", "%2$s: %1$d%%", ""},
		{"de c-format", "%5.2f of %-10s", "%.1f von %s", ""},
		{"de c-format", "%i items", "%d Dinge", ""},
		{"de c-format", "%.*s failed: %m", "%2$.*1$s schlug fehl", ""},
		{"de c-format", "%<PRIu64> bytes", "%<PRIu64> Byte", ""},
		{"fa c-format", "%d files", "%Id پرونده", ""},
		{"de c-format", "%s and %s", "%1$s und %2$s, also %1$s", ""},
		{"de c-format", "Open %s", "Öffnen", "error about %s"},
		{"de c-format", "%s has %d files", "Es gibt %d Dateien", "error about %s"},
		{"de c-format", "Open %s", "%s öffnen %s", "error [%s]"},
		{"de c-format", "Open %s", "%d öffnen", "error [%d] → %s öffnen"},
		{"de c-format", "%lu bytes", "%u Byte", "error [%u] → %lu Byte"},
		{"de c-format", "%<PRIu64> bytes", "%<PRIu32> Byte", "error [%<PRIu32>] → %<PRIu64> Byte"},
		{"de c-format", "%d in %s", "In %s sind %d", "error [%s sind %d] → In %2$s sind %1$d"},
		{"de c-format", "%d in %s", "In %2$s sind %1$s", "error [%1$s] → In %2$s sind %1$d"},
		{"de c-format", "%d in %s", "In %2$s sind %d", "error [%d]"},
		{"de c-format", "%d in %s", "In %2$s", "error [%2$s]"},
		{"de c-format", "%s is 100%% sure", "%s ist 100% sicher", "error [% s] → %s ist 100%% sicher"},
		{"de c-format", "%s at 100%%", "%s bei 100 %", "error [%] → %s bei 100 %%"},
		{"ru c-format", "Open %s", "Открыть %с", "error [%с]"},
		{"de no-c-format", "Use %s here", "Hier verwenden", ""},
		{"de c-format", "%Y is no printf", "%Q auch nicht", ""},
		{"de objc-format", "Open %@", "%s öffnen", "error [%s] → %@ öffnen"},
		{"de php-format", "%s and %s", "%2$s und %s", ""},
		{"de boost-format", "%1% of %2%", "%2% hat %1%", ""},
		{"de ruby-format", "%{name} has %<n>d", "%{name} hat nichts", "error about %<n>d"},
	})
}

func TestOtherSyntaxes(t *testing.T) {
	run(t, models.Placeholder, []trial{
		{"de python-format", "%(n)d in %(dir)s", "In %(dir)s: %(n)d", ""},
		{"de python-format", "In %(dir)s", "In %(Ordner)s", "error [%(Ordner)s] → In %(dir)s"},
		{"de python-format", "In %(dir)s", "In %(dir)", "error [%(dir)]"},
		{"de python-format", "%d in %s", "In %s sind %d", "error [%s] → In %d sind %d; error [%d] → In %s sind %s"},
		{"de python-brace-format", "{} of {}", "{1} hat {0}", ""},
		{"de python-brace-format", "{{ {user.name!r:>8} }}", "{user.name}", ""},
		{"de python-brace-format", "Hello {name}", "Hallo {Name}", "error [{Name}] → Hallo {name}"},
		{"de python-brace-format", "Hello {name}", "Hallo {name", "error [{]"},
		{"de csharp-format", "{0:N2} of {1}", "{0} von allen", "error about {1}"},
		{"fr java-format", "The file {0}", "L''objet {0}", ""},
		{"fr java-format", "The object {0}", "L'objet {0}", "error ['] → L''objet {0}"},
		{"de qt-format", "%1 of %2", "%2 hat %1", ""},
		{"de qt-format", "%1 of %2", "%1 von %3", "error [%3] → %1 von %2"},
		{"de sh-format", "In $dir", "In ${dir}", ""},
		{"de sh-format", "In $dir", "In $Ordner", "error [$Ordner] → In $dir"},
		{"de scheme-format", "~a to ~a~%", "~A bis ~s", ""},
		{"de scheme-format", "~a to ~a", "bis ~a", "error about ~a"},
		{"de perl-brace-format", "Hello {name}", "Hallo", "error about {name}"},
	})
}

func TestPlaceholdersWithoutFlags(t *testing.T) {
	run(t, models.Placeholder, []trial{
		{"de", "50% off, 100% sure", "50 % Rabatt, 100%ig sicher", ""},
		{"tr", "50% done", "%50 tamamlandı", ""},
		{"de", "%m/%d/%Y %I:%M %p", "%d.%m.%Y %H:%M", ""},
		{"de", "%m/%d/%Y", "%m.%Y", "warning about %d"},
		{"de", "Mode %o of %s", "%2$s hat Modus %1$o", ""},
		{"de", "Invalid %-encoding", "Ungültige %-Kodierung", ""},
		{"de", "Set the path", "Setzen Sie $PATH", ""},
		{"de", "Hail, $unit.name|!", "Heil, $unit.name!", ""},
		{"de", "Skipping '%s'", "Überspringe `%s`", ""},
		{"de", "Hail, $name", "Heil, $Name", "warning [$Name] → Heil, $name"},
		{"de", "Cannot read it", "Kann %s nicht lesen", "warning [%s]"},
		{"de", `See <a href="%s">this</a>`, `Siehe <a href="">dies</a>`, "warning about %s"},
		{"de as=json", "Hi {{name}}, {{n, number}}", "{{n}}, hallo {{ name }}", ""},
		{"de as=json", "Hi {{name}}", "Hallo {name}", "error [{name}] → Hallo {{name}}"},
		{"de as=json", "See $t(help)", "Siehe $t(Hilfe)", "error [$t(Hilfe)] → Siehe $t(help)"},
		{"de as=android", "%1$s has %2$d", "%1$s hat viele", "error about %2$d"},
		{"de as=qt", "%L1 of %2", "%1 von %2", ""},
		{"de as=qt", "%1 of %2", "%1 von allen", "error about %2"},
		{"de as=xliff", `Hi <ph id="1">%s</ph>`, `Hallo <ph id="1"/>`, ""},
	})
}

func TestPluralForms(t *testing.T) {
	run(t, models.Placeholder, []trial{
		{"ja c-format form=0/1", "One day|%d days", "%d日", ""},
		{"de c-format form=0/2", "One day|%d days", "Ein Tag", ""},
		{"de c-format form=0/2", "%d day|%d days", "Ein Tag", ""},
		{"de c-format form=0/2", "1 day|%d days", "%d Tag", ""},
		{"fr c-format form=0/2", "%d day|%d days", "Un jour", ""},
		{"ar c-format form=2/6", "%d day|%d days", "يومان", ""},
		{"ru c-format form=0/3 range:1..7", "One day|%d days", "Один день", ""},
		{"ru c-format form=0/3", "One day|%d days", "Один день", "error about %d"},
		{"ja c-format form=0/1", "One day|%d days", "一日", "error about %d"},
		{"de c-format form=1/2", "One day|%d days", "Tage", "error about %d"},
		{"cs c-format form=1/3", "One day|%d days", "dny", "warning about %d"},
		{"de c-format form=0/2", "%d in %s|%d in %s", "Eine in %s", "error about %d"},
		{"de python-format form=0/2", "%d day|%d days", "Ein Tag", "error about %d"},
		{"de python-format form=0/2", "%(n)d in %(dir)s|%(n)d in %(dir)s", "Eine in %(dir)s", ""},
		{"de python-format form=0/2", "%(n)d in %(dir)s|%(n)d in %(dir)s", "%(n)d dort", "warning about %(dir)s"},
		{"ru as=json form=0/4", "friend|friends", "{{count}} друг", ""},
		{"de as=qt form=0/2", "%n file(s)|%n file(s)", "Eine Datei", ""},
		{"ru as=android form=0/4", "One day|%d days", "Один день", "error about %d"},
	})
}

func TestICU(t *testing.T) {
	const files = "{n, plural, one {One file} other {# files}}"
	run(t, models.Placeholder, []trial{
		{"de as=json", files, "{n, plural, =0 {Nichts} one {Datei} other {{n} Dateien}}", ""},
		{"ja as=json", files, "{n}個", ""},
		{"ru as=json", "{n} files", "{n, plural, one {# файл} few {# файла} other {# файлов}}", ""},
		{"de as=json", files, "{n, plural, eins {Datei} other {# Dateien}}", "error [eins]"},
		{"de as=json", files, "{n, Mehrzahl, one {Datei} other {# Dateien}}", "error [{n, Mehrzahl,]"},
		{"de as=json", files, "{n, plural, one {Datei}}", "error [{]"},
		{"de as=json", files, "{n, plural, one {Datei} other {# Dateien}", "error [{]"},
		{"de as=json", files, "{x, plural, one {Datei} other {# Dateien}}", "error [{x, plural,]"},
		{"ru as=json", files, "{n, plural, one {Один файл} other {# файлов}}", "warning [one]"},
		{"de as=json", "{g, select, male {He} other {They}}", "{g, select, Mann {Er} other {Sie}}", "warning [Mann]"},
		{"fr as=arb", "{g, select, other {The {x}}}", "{g, select, other {L'{x}}}", ""},
		{"fr as=json", "{g, select, other {The {x}}}", "{g, select, other {L'{x}}}", "error ['] → {g, select, other {L''{x}}}"},
	})
}
