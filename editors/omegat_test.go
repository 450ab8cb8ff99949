package editors

import (
	"os"
	"path/filepath"
	"testing"
)

// omegatJar is where Debian's package has the program, and where pom.xml expects it.
const omegatJar = "/usr/share/omegat/OmegaT.jar"

const omegatProject = `<?xml version="1.0" encoding="UTF-8"?>
<omegat>
  <project version="1.0">
    <source_dir>__DEFAULT__</source_dir>
    <target_dir>__DEFAULT__</target_dir>
    <tm_dir>__DEFAULT__</tm_dir>
    <glossary_dir>__DEFAULT__</glossary_dir>
    <glossary_file>__DEFAULT__</glossary_file>
    <dictionary_dir>__DEFAULT__</dictionary_dir>
    <source_lang>DE-DE</source_lang>
    <target_lang>EN-US</target_lang>
    <sentence_seg>true</sentence_seg>
  </project>
</omegat>
`

const omegatSource = `Es gibt drei Körpertypen.

Diese Typen sind angeboren.

Wir haben 12 Kinder gemessen.
`

func TestOmegaT(t *testing.T) {
	d := newDesk(t, "omegat", "xvfb-run", "mvn", "java")
	_, program := d.unpack()
	memory := d.read(filepath.Join(d.project(program), "memory.tmx"))

	d.write(d.path("job/omegat.project"), omegatProject)
	d.write(d.path("job/source/article.utf8"), omegatSource)
	d.write(d.path("job/tm/memory.tmx"), memory)
	d.write(d.path("job/glossary/glossary.txt"), "angeboren\tinnate\n")
	for _, folder := range []string{"job/target", "job/dictionary", "job/omegat", ".omegat/plugins"} {
		d.check(os.MkdirAll(d.path(folder), 0o755))
	}
	for _, file := range []string{program, d.download("omegat", "*.jar")} {
		d.check(os.Rename(file, d.path(".omegat/plugins", filepath.Base(file))))
	}

	classes := omegatJar + string(filepath.ListSeparator) + d.checkout("omegat/target/test-classes")
	t.Log(d.run(d.home, "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24",
		"java", "-Duser.home="+d.home, "-Dawt.useSystemAAFontSettings=on", "-cp", classes,
		"PluginTest", d.path("job"), d.picture("omegat.png")))
}
