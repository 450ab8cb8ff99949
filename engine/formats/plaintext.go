package formats

import (
	"slices"

	"motjuste/engine/bitext"
	"motjuste/models"
)

func init() { register(proseFormat("text", []string{".txt", ".text"}, textBlocks)) }

// textBlocks returns each line as a block, or each paragraph where the text is wrapped.
func textBlocks(r *reading) []block {
	var lines []models.Span
	var inner []int // the widths of the lines that another follows directly
	var follows []bool
	for at, afterText := skipBlank(r.Text, 0), false; at < len(r.Text); {
		end, next := lineAt(r.Text, at)
		line := trimmed(r.Text, span(at, end))
		if line.Len() > 0 {
			if afterText {
				inner = append(inner, width(lines[len(lines)-1].In(r.Text)))
			}
			lines, follows = append(lines, line), append(follows, afterText)
		}
		at, afterText = next, line.Len() > 0
	}
	var blocks []block
	full := fullWidth(inner)
	for i := range lines {
		if follows[i] && full > 0 && width(lines[i-1].In(r.Text)) >= full*2/3 {
			last := &blocks[len(blocks)-1]
			last.lines = last.lines[:len(last.lines)+1]
		} else {
			blocks = append(blocks, block{bitext.Prose, lines[i : i+1]})
		}
	}
	return blocks
}

// Texts are wrapped at a width within these bounds.
const narrowestWrap, widestWrap = 50, 120

// width is the columns of a line, as far as they matter to wrapping.
func width(line string) int {
	if len(line) > 3*widestWrap {
		return len(line)
	}
	return columns(line)
}

// fullWidth returns the width that a text is wrapped at, or 0: most of its lines that go on are nearly as long as the longest.
func fullWidth(widths []int) int {
	if len(widths) == 0 {
		return 0
	}
	slices.Sort(widths)
	full, usual := widths[len(widths)*19/20], widths[len(widths)/3]
	if full < narrowestWrap || full > widestWrap || usual < full*4/5 {
		return 0
	}
	return full
}
