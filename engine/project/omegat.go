package project

import (
	"cmp"
	"encoding/xml"
	"io"
	"path/filepath"
	"strings"

	"motjuste/engine/formats"
	"motjuste/models"
)

// omegaTName is the file that makes a folder an OmegaT project.
const omegaTName = "omegat.project"

// loadOmegaT takes the languages, memories and glossaries of an OmegaT project. Nothing else in
// such a folder is learned: target/ and the TMX files in its root are exports of project_save.tmx.
func (p *Project) loadOmegaT() {
	path := filepath.Join(p.Root, omegaTName)
	if p.Lone != "" || !p.mayRead(path) {
		return
	}
	var file struct {
		Source     string `xml:"project>source_lang"`
		Target     string `xml:"project>target_lang"`
		Memories   string `xml:"project>tm_dir"`
		Glossaries string `xml:"project>glossary_dir"`
	}
	text, err := readSmall(path)
	if err == nil {
		decoder := xml.NewDecoder(strings.NewReader(text))
		decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
		err = decoder.Decode(&file)
	}
	if err != nil {
		p.Problems = append(p.Problems, problemOf(path, err))
	}
	p.omegaT = true
	p.Settings.Source = cmp.Or(p.Settings.Source, formats.Language(file.Source))
	p.Settings.Target = cmp.Or(p.Settings.Target, formats.Language(file.Target))

	add := func(key string, kind Kind, tier models.Tier, glob string) {
		p.listings = append(p.listings, listing{Resource: Resource{Kind: kind, Path: glob}, tier: tier, file: path, key: key, optional: true})
	}
	folder := func(given, usual string) string {
		return strings.ReplaceAll(strings.ReplaceAll(cmp.Or(strings.TrimSpace(given), usual), "__DEFAULT__", usual), `\`, "/")
	}
	const memories = "/**/*.{tmx,TMX,tmx.gz}"
	tm := folder(file.Memories, "tm")
	add("project", Memory, models.Project, "omegat/project_save.tmx")
	// The first listing of a file gives its tier: machine output and penalised memories must not outvote the rest.
	add("tm_dir", Memory, models.Public, tm+"/{mt,penalty-*}"+memories)
	add("tm_dir", Memory, models.Project, tm+memories)
	add("glossary_dir", Glossary, models.Project, folder(file.Glossaries, "glossary")+"/**/*.{txt,utf8,tab,tsv,csv,tbx}")
}
