package formats

import "motjuste/models"

// Typed is the quick case of [Edited], an edit inside one unit of a bilingual file, for a caller
// that has the new text at hand. It returns nil in any other case. The result refers to
// that text in its Files and nowhere else, so its segments outlive it.
func Typed(d *models.Document, e models.Edit, text string) *models.Document {
	f := formatNamed(d.Format)
	if f.reread == nil || len(text) > MaxFileSize {
		return nil
	}
	file := models.File{Path: d.Files[models.Target].Path, Text: text}
	return f.editedUnit(d, [2]models.File{file, file}, e)
}
