// Package decision keeps what a translator has decided: terms, synonyms,
// rejected suggestions and ignored findings.
//
// Each language pair has one file in the project, .motjuste/SOURCE_TARGET.tsv, with
// one decision on a line: its kind, then its fields, separated by tabs.
// Every release must open the files of every earlier one, so a kind never changes
// its meaning, new fields go at the end, and lines of an unknown kind are kept.
package decision

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"motjuste/models"
)

// A Decision is one line of a decision file.
type Decision struct {
	kind   kind
	fields []string
}

type kind string

const (
	addTerm    kind = "term"    // source, target, note
	forbidTerm kind = "forbid"  // source or nothing, target, note
	keepTerm   kind = "keep"    // source, note
	addSynonym kind = "synonym" // two or more source terms
	reject     kind = "reject"  // source, target
	ignore     kind = "ignore"  // code, subject, and for one segment: file, context, source
)

// required lists, for each kind, the fields that must not be empty.
var required = map[kind][]int{
	addTerm: {0, 1}, forbidTerm: {1}, keepTerm: {0}, addSynonym: {0, 1}, reject: {0, 1}, ignore: {0},
}

// Term puts a translation in the glossary. One that equals its source says not to translate it.
func Term(source, target string) Decision {
	if source == target {
		return newDecision(keepTerm, source)
	}
	return newDecision(addTerm, source, target)
}

// Forbid rules out a translation of source or, if source is empty, a target term anywhere.
func Forbid(source, target string) Decision { return newDecision(forbidTerm, source, target) }

// Synonym says that two source terms mean the same.
func Synonym(term, synonym string) Decision { return newDecision(addSynonym, term, synonym) }

// Reject stops a translation from being suggested, without making its use a finding.
func Reject(source, target string) Decision { return newDecision(reject, source, target) }

// IgnoreSubject silences a check about one term, placeholder or mark, in every file.
func IgnoreSubject(code models.Code, subject string) Decision {
	return newDecision(ignore, string(code), subject)
}

// IgnoreHere silences a finding in one segment of a file, which is named relative to the project.
// The segment is known by its context and source, so the decision survives edits around it.
func IgnoreHere(code models.Code, subject, file, context, source string) Decision {
	return newDecision(ignore, string(code), subject, strings.ReplaceAll(file, `\`, "/"), context, source)
}

func newDecision(k kind, fields ...string) Decision {
	d := Decision{kind: k}
	for _, field := range fields {
		d.fields = append(d.fields, oneLine(field))
	}
	for len(d.fields) > 0 && d.fields[len(d.fields)-1] == "" {
		d.fields = d.fields[:len(d.fields)-1]
	}
	return d
}

// oneLine is the spelling in which text is saved and compared, so that a file needs no escapes.
func oneLine(s string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "?"), isBlank), " "))
}

func isBlank(r rune) bool {
	return r <= ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\uFEFF'
}

func (d Decision) field(i int) string {
	if i < len(d.fields) {
		return d.fields[i]
	}
	return ""
}

// verdict returns the source and target that the decision judges, if it is of such a kind.
func (d Decision) verdict() (pair [2]string, ok bool) {
	switch d.kind {
	case addTerm, forbidTerm, reject:
		return [2]string{d.field(0), d.field(1)}, true
	case keepTerm:
		return [2]string{d.field(0), d.field(0)}, true
	}
	return pair, false
}
