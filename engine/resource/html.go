package resource

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"motjuste/engine/formats"
)

var (
	// notProse are the elements whose content is code, or is repeated on every page of a site.
	notProse = strings.Fields("script style template svg math pre code kbd samp nav footer noscript textarea select")
	// inline are the elements that do not end a paragraph.
	inline = strings.Fields("a abbr b bdi bdo cite code data del dfn em font i ins kbd mark q s samp small span strong sub sup time tt u var wbr")

	metaCharset = regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=\s*["']?([\w-]+)`)
)

// htmlParagraphs returns the prose of a page.
func htmlParagraphs(path string) ([]string, error) {
	start, err := head(path)
	if err != nil {
		return nil, err
	}
	var charset string
	if declared := metaCharset.FindStringSubmatch(start); declared != nil {
		charset = declared[1]
	}
	file, err := formats.Open(path, charset)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	var (
		paragraphs []string
		paragraph  strings.Builder
		skipping   string // the open element that is not prose
	)
	tokens := html.NewTokenizer(io.LimitReader(file, formats.MaxFileSize))
	for {
		kind := tokens.Next()
		if kind == html.TextToken && skipping == "" {
			paragraph.Write(tokens.Text())
		}
		if kind == html.TextToken || kind == html.CommentToken {
			continue
		}
		tag, _ := tokens.TagName()
		switch name := string(tag); {
		case kind == html.StartTagToken && skipping == "" && slices.Contains(notProse, name):
			skipping = name
		case kind == html.EndTagToken && name == skipping:
			skipping = ""
		}
		if string(tag) == "br" {
			paragraph.WriteByte(' ')
		} else if !slices.Contains(inline, string(tag)) {
			if !utf8.ValidString(paragraph.String()) {
				return nil, fmt.Errorf("%s is not UTF-8 and declares no other charset", path)
			}
			if words := strings.Fields(paragraph.String()); len(words) > 0 {
				paragraphs = append(paragraphs, strings.Join(words, " "))
			}
			paragraph.Reset()
		}
		if kind == html.ErrorToken {
			if err := tokens.Err(); !errors.Is(err, io.EOF) {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			return paragraphs, nil
		}
	}
}
