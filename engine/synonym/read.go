package synonym

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"motjuste/engine/parallel"
	"motjuste/engine/text"
	"motjuste/models"
	"motjuste/models/flat"
)

const (
	batchBytes      = 4 << 20 // of text that waits to be split
	longestSentence = 100     // tokens; text without full stops is cut, since a sentence costs its length squared
	longestPassage  = 400     // tokens; a long document changes its subject
	longestExample  = 400     // bytes of a sentence that is kept to be shown
	mostForms       = 4       // of a word; the others are rare inflections
	mostCandidates  = 20000   // bounds the time that a guess takes
)

// A reader turns documents into a corpus.
type reader struct {
	side      side
	keepTexts bool
	seen      map[uint64]bool // paragraphs; boilerplate would count as many uses
	waiting   []paragraph
	bytes     int
	splitText
}

type paragraph struct {
	text  string
	opens bool // a document
}

// A splitText is text as numbered lemmas, before they are reduced to words.
type splitText struct {
	lemmas    flat.Vocabulary // each after a byte that holds its kind, or contentKind
	sentences flat.Lists[uint32]
	texts     flat.Strings
	opens     []bool // by sentence, whether it opens a document
}

const contentKind = 0xFF

// read adds documents, which may be nil.
func (r *reader) read(ctx context.Context, documents iter.Seq[[]string]) error {
	if documents == nil {
		return nil
	}
	for document := range documents {
		opens := true
		for _, p := range document {
			if hash := flat.Hash(p); !r.seen[hash] {
				r.seen[hash] = true
				r.waiting, opens = append(r.waiting, paragraph{p, opens}), false
				r.bytes += len(p)
			}
		}
		if r.bytes > batchBytes {
			if err := r.flush(ctx); err != nil {
				return err
			}
		}
	}
	return r.flush(ctx)
}

// learnGroups makes words of several characters, before anything is read. It returns the reference documents, to be read again.
func (r *reader) learnGroups(reference, memory iter.Seq[[]string]) iter.Seq[[]string] {
	var documents [][]string
	if reference != nil {
		documents = slices.Collect(reference)
	}
	paragraphs := slices.Concat(slices.AppendSeq(slices.Clip(documents), memory)...)
	slices.Sort(paragraphs)
	paragraphs = slices.Compact(paragraphs) // boilerplate would pass for one word
	r.side.Groups.Append(r.side.language.LearnGroups(len(paragraphs), func(i int) string { return paragraphs[i] })...)
	r.side = openSide(r.side.corpus, r.side.language.Tag.String())
	return slices.Values(documents)
}

func (r *reader) flush(ctx context.Context) error {
	parts, err := parallel.Map(ctx, len(r.waiting), 512, func(_, from, to int) *splitText {
		return r.split(r.waiting[from:to])
	})
	if err != nil {
		return err
	}
	for _, part := range parts {
		numbers := make([]uint32, part.lemmas.Len())
		for i := range numbers {
			numbers[i], _ = r.lemmas.Add(part.lemmas.At(i))
		}
		for i, lemma := range part.sentences.Items {
			part.sentences.Items[i] = numbers[lemma]
		}
		r.sentences.Extend(&part.sentences)
		r.texts.Bytes.Extend(&part.texts.Bytes)
		r.opens = append(r.opens, part.opens...)
	}
	r.waiting, r.bytes = nil, 0
	return nil
}

func (r *reader) split(paragraphs []paragraph) *splitText {
	part, language := new(splitText), r.side.language
	var tokens []text.Token
	var listing []byte
	for _, p := range paragraphs {
		for _, span := range language.Sentences(p.text) {
			sentence := span.In(p.text)
			tokens = language.AppendTokens(tokens[:0], sentence)
			for piece := range slices.Chunk(tokens, longestSentence) {
				for _, t := range piece {
					listing = append(append(listing[:0], byte(t.Kind)), t.Lemma...)
					if language.IsContent(t) {
						listing[0] = contentKind
					}
					lemma, _ := part.lemmas.Add(string(listing))
					part.sentences.Items = append(part.sentences.Items, lemma)
				}
				part.sentences.Close()
				part.opens, p.opens = append(part.opens, p.opens), false
				if shown := (models.Span{Start: piece[0].Span.Start, End: piece[len(piece)-1].Span.End}); r.keepTexts {
					if shown.Len() > longestExample {
						shown.End = shown.Start
					}
					part.texts.Append(shown.In(sentence))
				}
			}
		}
	}
	return part
}

// finish fills the corpus.
func (r *reader) finish() {
	counts := make([]uint32, r.lemmas.Len())
	for _, lemma := range r.sentences.Items {
		counts[lemma]++
	}
	r.learnEndings()
	words := r.numberWords(counts)
	forms := r.listForms(words, counts)

	c := r.side.corpus
	c.Sentences, c.Texts = r.sentences, r.texts
	c.FormOf = make([]uint8, len(c.Sentences.Items))
	for i, lemma := range c.Sentences.Items {
		c.Sentences.Items[i], c.FormOf[i] = words[lemma], forms[lemma]
	}
	c.Uses = flat.Group(int(c.Content), func(emit func(word, uint32)) {
		last := make([]uint32, c.Content) // the sentence after the word's latest
		for s := range uint32(c.Sentences.Len()) {
			for _, w := range c.Sentences.Get(s) {
				if w < c.Content && last[w] <= s {
					last[w] = s + 1
					emit(w, s)
				}
			}
		}
	})
	r.listPassages()
}

func (r *reader) learnEndings() {
	var content []string
	for i := range r.lemmas.Len() {
		if listing := r.lemmas.At(i); listing[0] == contentKind {
			content = append(content, listing[1:])
		}
	}
	r.side.Endings.Append(r.side.language.LearnEndings(content)...)
	r.side = openSide(r.side.corpus, r.side.language.Tag.String())
}

// numberWords fills the vocabulary, and returns each lemma's word.
func (r *reader) numberWords(lemmaCounts []uint32) []word {
	type stem struct {
		key       string
		isContent bool
		count     uint32
	}
	var keys flat.Vocabulary
	var stems []stem
	words := make([]word, len(lemmaCounts))
	for i, count := range lemmaCounts {
		listing := r.lemmas.At(i)
		t, isContent := text.Token{Form: listing[1:], Lemma: listing[1:]}, listing[0] == contentKind
		if !isContent {
			t.Kind = text.Kind(listing[0])
		}
		key := r.side.tokenKey(t, isContent)
		id, isNew := keys.Add(key)
		if isNew {
			stems = append(stems, stem{key: key, isContent: isContent})
		}
		stems[id].count += count
		words[i] = id
	}
	slices.SortStableFunc(stems, func(a, b stem) int { return cmp.Compare(b.count, a.count) })

	c, least := r.side.corpus, leastCount(len(r.sentences.Items))
	for _, isContent := range []bool{true, false} {
		c.Content = uint32(len(c.Counts))
		for _, s := range stems {
			if s.isContent != isContent {
				continue
			}
			c.Words.Add(s.key)
			c.Counts = append(c.Counts, s.count)
			if isContent && s.count >= least && c.Common < mostCandidates {
				c.Common++
			}
		}
	}
	for i, id := range words {
		words[i], _ = c.Words.Find(keys.At(int(id)))
	}
	return words
}

// leastCount returns how often a word must occur to be guessed.
// The paper asks for three times, which a short text cannot afford.
func leastCount(tokens int) uint32 { return uint32(min(3, 1+tokens/20000)) }

// listForms groups the lemmas of each content word that differ only in case.
// It returns the place of each lemma among its word's forms.
func (r *reader) listForms(words []word, counts []uint32) []uint8 {
	c, language, places := r.side.corpus, r.side.language, make([]uint8, len(words))
	lemmas := flat.Group(int(c.Content), func(emit func(word, form)) {
		for i, w := range words {
			if w < c.Content {
				emit(w, form{uint32(i), counts[i]})
			}
		}
	})
	spelling := func(f form) string { return r.lemmas.At(int(f.Spelling))[1:] }
	commonest := func(a, b form) int { return cmp.Compare(b.Count, a.Count) }
	for w := range c.Content {
		var forms []form
		slices.SortStableFunc(lemmas.Get(w), commonest)
		for _, lemma := range lemmas.Get(w) {
			i := slices.IndexFunc(forms, func(f form) bool { return strings.EqualFold(spelling(f), spelling(lemma)) })
			if i < 0 {
				forms = append(forms, lemma)
				continue
			}
			forms[i].Count += lemma.Count
			if !language.CapitalNouns && !text.IsCapitalized(spelling(lemma)) {
				forms[i].Spelling = lemma.Spelling // the capital was a heading's or a sentence's
			}
		}
		slices.SortStableFunc(forms, commonest)
		for _, f := range forms[:min(len(forms), mostForms)] {
			c.Forms.Items = append(c.Forms.Items, form{uint32(c.Spellings.Len()), f.Count})
			c.Spellings.Append(spelling(f))
		}
		c.Forms.Close()
		for _, lemma := range lemmas.Get(w) {
			places[lemma.Spelling] = uint8(c.findForm(w, spelling(lemma)))
		}
	}
	return places
}

func (r *reader) listPassages() {
	c := r.side.corpus
	last := make([]uint32, c.Content) // the passage after the word's latest
	length := 0
	for s, opens := range r.opens {
		if s > 0 && (opens || length > longestPassage) {
			c.Passages.Close()
			length = 0
		}
		passage := uint32(c.Passages.Len())
		c.PassageOf = append(c.PassageOf, passage)
		for _, w := range c.Sentences.At(s) {
			if length++; w < c.Content && last[w] <= passage {
				last[w] = passage + 1
				c.Passages.Items = append(c.Passages.Items, w)
			}
		}
	}
	c.Passages.Close()
}
