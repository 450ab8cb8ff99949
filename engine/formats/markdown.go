package formats

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"motjuste/engine/bitext"
	"motjuste/models"
)

// Only blocks are parsed. Inline markup stays in a segment's text, where the translator needs it.
func init() {
	register(proseFormat("markdown", []string{".md", ".markdown", ".mdown", ".mkd"}, markdown{blockParser(true), notProse}.blocks))
	register(proseFormat("mdx", []string{".mdx"}, markdown{blockParser(false), notProseInMDX}.blocks))
}

// The kinds of Markdown's blocks. A heading's level is added to its kind.
const (
	listItem = bitext.Prose + 1 + iota
	tableCell
	quotation
	heading
)

// fences matches the lines that open admonitions and formulas, and the definitions of links. The parser
// takes these, as it does shortcodes, for paragraphs; its own reading of definitions is quadratic.
const fences = `:::|\$\$|\[[^]^]+\]:\s*\S+(?:\s+["'(].*)?$`

var (
	notProse      = regexp.MustCompile(`^(?:` + fences + `|!!! |\{[{%].*[%}]\}$|\[![A-Z]+\]$)`)
	notProseInMDX = regexp.MustCompile(`^(?:` + fences + `|\{.*\}$|</?[A-Z][^<>]*>$)`)
	mdxModule     = regexp.MustCompile(`^(?:import|export) `)
	frontMatter   = regexp.MustCompile(`^(?s:---[ \t]*\r?\n(?:.*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n(?:.*?\n)??\+\+\+)[ \t]*(?:\r?\n|$)`)
	headingID     = regexp.MustCompile(`\s*\{\s*#[^{}]*\}$`)
)

// maxMarkers is the deepest nesting of lists and quotations, past which parsing them is no longer linear.
const maxMarkers = 100

type markdown struct {
	parser   parser.Parser
	notProse *regexp.Regexp
}

func blockParser(indentedCode bool) parser.Parser {
	blocks := parser.DefaultBlockParsers()
	if !indentedCode {
		blocks = slices.DeleteFunc(blocks, func(p util.PrioritizedValue) bool { return p.Value == parser.NewCodeBlockParser() })
		blocks = append(blocks, util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1001))
	}
	paragraphs := util.Prioritized(extension.NewTableParagraphTransformer(), 0)
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithParagraphTransformers(paragraphs))
}

// indentedParagraphs reads the prose that MDX indents within components.
type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

func (m markdown) blocks(r *reading) []block {
	// The parser's copy has line ends that it knows, and line breaks in place of what it must not read.
	file := []byte(r.Text)
	blank := func(s models.Span) { copy(file[s.Start:], strings.Repeat("\n", s.Len())) }
	for at := 0; at < len(file); {
		end, next := lineAt(r.Text, at)
		if next > end {
			file[next-1] = '\n'
		}
		if line := r.Text[at:end]; len(line) > maxMarkers && nesting(line) > maxMarkers {
			r.problem(span(at, end), "this line is nested more than %d deep, and is skipped", maxMarkers)
			blank(span(at, end))
		}
		at = next
	}
	start := len(r.Text) - len(strings.TrimPrefix(r.Text, byteOrderMark))
	blank(span(0, start+len(frontMatter.Find(file[start:]))))

	var blocks []block
	_ = ast.Walk(m.parser.Parse(source.NewReader(file)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if kind := markdownKind(node); entering && kind != bitext.Verbatim {
			blocks = m.appendBlocks(blocks, r.Text, kind, node.Lines())
		}
		return ast.WalkContinue, nil
	}) // the walker returns no error
	return blocks
}

// nesting returns about how many lists and quotations a line may be in.
func nesting(line string) int {
	lead := line[:len(line)-len(strings.TrimLeft(line, markers))]
	return strings.Count(lead, ">") + strings.Count(lead, " ")/2 + 2*strings.Count(lead, "\t")
}

func markdownKind(node ast.Node) bitext.Kind {
	switch node := node.(type) {
	case *ast.Heading:
		return heading + bitext.Kind(node.Level)
	case *tables.TableCell:
		return tableCell
	case *ast.Paragraph, *ast.TextBlock:
		switch node.Parent().Kind() {
		case ast.KindListItem:
			return listItem
		case ast.KindBlockquote:
			return quotation
		}
		return bitext.Prose
	}
	return bitext.Verbatim
}

// appendBlocks appends the runs of a node's lines that are prose.
func (m markdown) appendBlocks(blocks []block, file string, kind bitext.Kind, lines *source.Segments) []block {
	continues := false
	for i := range lines.Len() {
		line := trimmed(file, span(lines.At(i).Start, lines.At(i).Stop))
		if kind > heading {
			line.End -= len(headingID.FindString(line.In(file)))
		}
		switch text := line.In(file); {
		case i == 0 && m.notProse == notProseInMDX && mdxModule.MatchString(text):
			return blocks
		case text == "" || strings.IndexByte(":!${[<", text[0]) >= 0 && m.notProse.MatchString(text):
			continues = false
		case continues:
			last := &blocks[len(blocks)-1]
			last.lines = append(last.lines, line)
		default:
			blocks, continues = append(blocks, block{kind, []models.Span{line}}), true
		}
	}
	return blocks
}
