package corpus

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"motjuste/engine/align"
	"motjuste/engine/vectors"
	"motjuste/models"
	"motjuste/models/flat"
)

// An Input is one file of the memory.
type Input struct {
	Path  string
	Tier  models.Tier
	Units iter.Seq[models.Unit]
}

// Options name what a corpus may learn from besides the memory.
type Options struct {
	// Vectors are pretrained source-language word vectors, most frequent word first.
	// Without them, vectors are learned from the memory.
	Vectors iter.Seq2[string, []float32]
}

// ErrTooLarge refuses a memory whose offsets would not fit the model's 32 bits.
var ErrTooLarge = errors.New("the memories hold more than 4 GB of text in one language")

// Learn reads, aligns and indexes a memory.
func Learn(ctx context.Context, pair models.Pair, inputs []Input, options Options, progress models.Progress) (*Model, error) {
	m := new(Model)
	m.Codes.Append(pair.Source)
	m.Codes.Append(pair.Target)
	if err := m.read(ctx, inputs, progress); err != nil {
		return nil, err
	}
	if err := m.number(ctx, progress); err != nil {
		return nil, err
	}
	var err error
	if m.Aligner, m.Links, err = align.Learn(ctx, m.bitext(), progress); err != nil {
		return nil, err
	}
	c := Open(m)
	c.fillShelf()
	if err := c.indexTerms(ctx, progress); err != nil {
		return nil, err
	}
	return m, c.learnVectors(ctx, options, progress)
}

const (
	// Where a file names no documents, a pause this long between two units ends one,
	sessionSeconds = 6 * 60 * 60
	// unless it would have fewer units than this: dates are scattered in an edited memory.
	shortestSession = 20
	// Failing that, documents are blocks of this many units.
	blockUnits = 200
)

func (m *Model) read(ctx context.Context, inputs []Input, progress models.Progress) error {
	inputs = slices.Clone(inputs)
	slices.SortStableFunc(inputs, func(a, b Input) int { return cmp.Compare(a.Tier, b.Tier) })
	for i, input := range inputs {
		progress.Report("Reading memories", i, len(inputs))
		first := uint32(len(m.Units))
		for u := range input.Units {
			if len(m.Units)%4096 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if len(m.Sides[0].Text.Bytes.Items)+len(u.Source) > math.MaxUint32 || len(m.Sides[1].Text.Bytes.Items)+len(u.Target) > math.MaxUint32 {
				return ErrTooLarge
			}
			m.add(u, uint32(len(m.Units)) == first)
		}
		m.Files = append(m.Files, File{Range{first, uint32(len(m.Units))}, input.Tier})
		m.Paths.Append(input.Path)
	}
	progress.Report("Reading memories", len(inputs), len(inputs))
	return nil
}

func (m *Model) add(u models.Unit, opensFile bool) {
	n := uint32(len(m.Units))
	if opensFile || m.opensDocument(u) {
		m.Documents = append(m.Documents, Range{n, n})
		m.DocumentNames.Append(u.Document)
	}
	m.Documents[len(m.Documents)-1].End++
	m.Units = append(m.Units, Unit{Date: u.Date, Line: uint32(u.Line), Fingerprint: Fingerprint(u.Source, u.Target)})
	m.Sides[models.Source].Text.Append(u.Source)
	m.Sides[models.Target].Text.Append(u.Target)
	m.Contexts.Append(u.Context)
}

func (m *Model) opensDocument(u models.Unit) bool {
	last := len(m.Documents) - 1
	if name := m.DocumentNames.At(last); name != "" || u.Document != "" {
		return name != u.Document
	}
	size, pause := m.Documents[last].Len(), u.Date-m.Units[len(m.Units)-1].Date
	return size >= blockUnits || size >= shortestSession && max(pause, -pause) > sessionSeconds
}

func (m *Model) bitext() align.Bitext {
	var b align.Bitext
	for i := range m.Sides {
		side := &m.Sides[i]
		stems := make([]ID, len(side.Words.Items))
		for j, form := range side.Words.Items {
			stems[j] = side.Forms[form].Stem
		}
		b.Words[i] = flat.Lists[ID]{Ends: side.Words.Ends, Items: stems}
		b.Spellings[i] = &side.StemNames.Strings
	}
	return b
}

func (c *Corpus) fillShelf() {
	var words []Word
	for _, document := range c.Documents {
		for unit := document.First; unit < document.End; unit++ {
			words = c.Sides[models.Source].AppendWords(words[:0], unit)
			c.Shelf.add(c, words, c.Contexts.At(int(unit)), unit > document.First)
		}
	}
	const fewestToTell = 1000 // units
	if len(c.Units) < fewestToTell || c.Ordered() {
		return
	}
	// With no order and no named document, what stands before a unit is noise. Preceding
	// sentences then act as triggers through the words that a use has in its own unit.
	for i, document := range c.Documents {
		if c.DocumentNames.At(i) == "" {
			clear(c.Shelf.Before[document.First:document.End])
		}
	}
}

// learnVectors gives the source words their vectors, and with them every unit its topics.
func (c *Corpus) learnVectors(ctx context.Context, options Options, progress models.Progress) (err error) {
	progress.Report("Learning word vectors", 0, 1)
	defer progress.Report("Learning word vectors", 1, 1)
	if options.Vectors != nil {
		c.Vectors = vectors.Reduce(c.byStem(options.Vectors))
	}
	if len(c.Vectors.Values) == 0 {
		if c.Vectors, err = vectors.Learn(ctx, &c.Shelf.Bags, len(c.Sides[models.Source].Stems)); err != nil {
			return err
		}
	}
	return c.Shelf.embed(ctx, c)
}

// byStem numbers the content words of pretrained vectors, adding the stems that the memory lacks.
func (c *Corpus) byStem(pretrained iter.Seq2[string, []float32]) iter.Seq2[ID, []float32] {
	language, source := c.Languages[models.Source], &c.Sides[models.Source]
	return func(yield func(ID, []float32) bool) {
		for word, values := range pretrained {
			tokens := language.Tokens(word)
			if len(tokens) != 1 || !language.IsContent(tokens[0]) {
				continue
			}
			stem, isNew := source.StemNames.Add(language.Stem(tokens[0]))
			if isNew {
				form, _ := source.FormNames.Add(tokens[0].Form)
				if int(form) == len(source.Forms) {
					source.Forms = append(source.Forms, Form{Stem: stem, Plain: form, Content: true})
				}
				source.Stems = append(source.Stems, Stem{Form: form})
			}
			if !yield(stem, values) {
				return
			}
		}
	}
}
