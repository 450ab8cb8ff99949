package resource

import (
	"iter"
	"strings"

	"motjuste/engine/formats"
)

// mostParagraphs cuts text that has no empty lines into documents, so that it need not be held whole.
const mostParagraphs = 1000

// Corpus yields the documents of untranslated text in a file, each as its paragraphs.
// In plain text a line is a paragraph, and an empty line ends a document.
// A Markdown or HTML file is one document, of which only the prose is read.
func Corpus(path string) iter.Seq2[[]string, error] {
	info, err := Recognize(path)
	switch {
	case err != nil:
		return failure[[]string](err)
	case info.Format == HTML:
		return wholeFile(path, htmlParagraphs)
	case info.Format == Markdown:
		return wholeFile(path, markdownSentences)
	}
	return func(yield func([]string, error) bool) {
		var document []string
		for l, err := range lines(path, "") {
			if err != nil {
				if !yield(nil, err) {
					return
				}
				continue
			}
			paragraph := strings.TrimSpace(l.text)
			if paragraph != "" {
				document = append(document, paragraph)
			}
			if len(document) == mostParagraphs || paragraph == "" && document != nil {
				if !yield(document, nil) {
					return
				}
				document = nil
			}
		}
		if document != nil {
			yield(document, nil)
		}
	}
}

func wholeFile(path string, read func(path string) ([]string, error)) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		if paragraphs, err := read(path); err != nil || len(paragraphs) > 0 {
			yield(paragraphs, err)
		}
	}
}

func markdownSentences(path string) ([]string, error) {
	document, err := formats.Load([2]string{path}, formats.Options{})
	if err != nil {
		return nil, err
	}
	sentences := make([]string, len(document.Segments))
	for i, segment := range document.Segments {
		sentences[i] = segment.Source.Text
	}
	return sentences, nil
}
