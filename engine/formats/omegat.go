package formats

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// An OmegaTProject is what an OmegaT project folder holds. Its paths are globs with forward
// slashes, relative to the folder unless the project names a place outside it.
type OmegaTProject struct {
	Languages                          models.Pair
	Memories, Glossaries, Dictionaries []string
	// Exclude is what must not be learned: OmegaT's exports, which repeat its memory,
	// and the folders where it keeps machine translations and memories that it distrusts.
	Exclude []string
}

// OmegaT reads the omegat.project file of a folder. Its error is [fs.ErrNotExist] where there is none.
func OmegaT(root string) (OmegaTProject, error) {
	name := filepath.Join(root, "omegat.project")
	text, err := ReadFile(name)
	if err != nil {
		return OmegaTProject{}, err
	}
	var project *xmltree.Element
	s := xmltree.Scanner{Text: text}
	for tag, ok := s.Next(); ok && project == nil; tag, ok = s.Next() {
		if tag.Name == "project" {
			project = s.Element(tag)
		}
	}
	folder := func(element, usual string) string {
		if value := strings.TrimSpace(project.Child(element).Text()); value != "" && value != "__DEFAULT__" {
			return path.Clean(strings.ReplaceAll(value, `\`, "/"))
		}
		return usual
	}
	memories := folder("tm_dir", "tm")
	p := OmegaTProject{
		Languages:    models.Pair{Source: Language(project.Child("source_lang").Text()), Target: Language(project.Child("target_lang").Text())},
		Memories:     []string{"omegat/project_save.tmx", memories + "/**/*.{tmx,tmx.gz}"},
		Glossaries:   []string{folder("glossary_dir", "glossary") + "/**/*.{txt,tab,utf8,tsv,csv,tbx}"},
		Dictionaries: []string{folder("dictionary_dir", "dictionary") + "/**/*.{ifo,dsl,dsl.dz}"},
		Exclude: []string{
			path.Join(folder("export_tm_dir", "."), "*-{omegat,level1,level2}.tmx"), folder("target_dir", "target") + "/**",
			memories + "/mt/**", memories + "/**/penalty-*/**",
		},
	}
	if p.Languages.Source == "" || p.Languages.Target == "" {
		return OmegaTProject{}, failure(name, errors.New("<source_lang> and <target_lang> must name languages"))
	}
	return p, nil
}
