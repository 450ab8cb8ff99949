// Package tmx writes translation memories in TMX 1.4b.
package tmx

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"motjuste/engine/formats"
	"motjuste/engine/text"
	"motjuste/models"
)

// A Writer writes the units of one language pair. Errors come back from [Writer.Close].
type Writer struct {
	out  *bufio.Writer
	pair models.Pair
}

// NewWriter starts a memory that names a version of this program as its maker.
func NewWriter(out io.Writer, pair models.Pair, version string) *Writer {
	w := &Writer{bufio.NewWriter(out), pair}
	fmt.Fprintf(w.out, `%s<tmx version="1.4">
  <header creationtool="motjuste" creationtoolversion="%s" segtype="paragraph" o-tmf="motjuste" adminlang="en" srclang="%s" datatype="plaintext"/>
  <body>
`, xml.Header, escape(version), escape(pair.Source))
	return w
}

// Write adds a unit that was read from a file of a name. The name stands for its document where the file told none.
func (w *Writer) Write(unit models.Unit, file string) {
	origin := formats.Ext(file)
	fmt.Fprint(w.out, "    <tu")
	if unit.Date != 0 {
		fmt.Fprintf(w.out, ` changedate="%s"`, time.Unix(unit.Date, 0).UTC().Format("20060102T150405Z"))
	}
	fmt.Fprint(w.out, ">\n")
	if unit.Context != "" {
		fmt.Fprintf(w.out, "      <note>%s</note>\n", escape(unit.Context))
	}
	if unit.Document != "" {
		file = unit.Document
	}
	fmt.Fprintf(w.out, "      <prop type=\"file\">%s</prop>\n", escape(file))
	for side, tag := range [...]string{w.pair.Source, w.pair.Target} {
		fmt.Fprintf(w.out, "      <tuv xml:lang=\"%s\"><seg>%s</seg></tuv>\n", escape(tag), segment([...]string{unit.Source, unit.Target}[side], origin))
	}
	fmt.Fprint(w.out, "    </tu>\n")
}

// Close ends the memory. It does not close the underlying writer.
func (w *Writer) Close() error {
	fmt.Fprint(w.out, "  </body>\n</tmx>\n")
	return w.out.Flush()
}

// segment returns the content of a <seg>. The tags of a unit from TMX or XLIFF were
// inline codes there, and stay so. In any other format, tags are text.
func segment(s, extension string) string {
	if extension != ".tmx" && !strings.Contains(extension, "xl") {
		return escape(s)
	}
	var content strings.Builder
	at := 0
	for _, code := range text.Codes(s) {
		if code.Kind == text.Tag {
			content.WriteString(escape(s[at:code.Span.Start]) + "<ph>" + escape(code.Form) + "</ph>")
			at = code.Span.End
		}
	}
	return content.String() + escape(s[at:])
}

// escape replaces the control characters that XML cannot hold with U+FFFD.
func escape(s string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(s)) // a Builder never fails
	return escaped.String()
}
