package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"motjuste/engine/formats"
	"motjuste/models"
)

func BenchmarkStreamTMX(b *testing.B) {
	text := memory(100_000)
	path := save(b, "m.tmx", text)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for range formats.Units([2]string{path, path}, formats.Options{Languages: enDE}, func(p models.Problem) { b.Fatal(p) }) {
		}
	}
}

// large returns documents of 10,000 entries, or 1,000 paragraphs.
func large() []*models.Document {
	const (
		source = "Sentence %[1]d says that the parcel leaves our warehouse within two working days, or sooner."
		target = "Satz %[1]d sagt, dass das Paket unser Lager binnen zwei Werktagen verlässt, oder auch früher."
	)
	repeat := func(count int, entry string) string {
		var out strings.Builder
		for i := range count {
			fmt.Fprintf(&out, entry, i)
		}
		return out.String()
	}
	pair := func(ext, before, after string, count int, entry func(text string) string) *models.Document {
		return parse([2]models.File{
			{Path: "en" + ext, Text: before + repeat(count, entry(source)) + after},
			{Path: "de" + ext, Text: before + repeat(count, entry(target)) + after},
		})
	}
	return []*models.Document{
		parseOne("de.po", repeat(10_000, "msgctxt \"%[1]d\"\nmsgid \""+source+"\"\nmsgstr \""+target+"\"\n\n")),
		parseOne("de.xlf", "<xliff>"+repeat(10_000, `<trans-unit id="%[1]d"><source>`+source+"</source><target>"+target+"</target></trans-unit>\n")+"</xliff>"),
		pair(".json", "{", `"": ""}`, 10_000, func(text string) string { return `"key%[1]d": "` + text + "\",\n" }),
		pair(".md", "", "", 1000, func(text string) string { return text + "\n\n" }),
	}
}

func BenchmarkParse(b *testing.B) {
	for _, d := range large() {
		b.Run(d.Format, func(b *testing.B) {
			for b.Loop() {
				parse(d.Files)
			}
		})
	}
}

func BenchmarkKeystroke(b *testing.B) {
	for _, d := range large() {
		b.Run(d.Format, func(b *testing.B) {
			at := d.Locate(models.Place{Segment: len(d.Segments) / 2, Side: models.Target}).Start + 1
			for b.Loop() {
				edited(d, insertion(at, "x")).At(d.Files[models.Target].Path, at)
			}
		})
	}
}
