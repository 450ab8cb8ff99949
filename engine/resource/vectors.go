package resource

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"motjuste/engine/formats"
)

// A Vector is a word's place in a space of meanings.
type Vector struct {
	Word   string
	Values []float32
}

// mostDimensions is above any published model's.
const mostDimensions = 8192

// Vectors yields word vectors in the file's order, which is commonest word first. It reads word2vec's
// text and binary formats, fastText's .vec and GloVe's files. All the vectors have the same length.
func Vectors(path string) iter.Seq2[Vector, error] {
	info, err := Recognize(path)
	switch {
	case err != nil:
		return failure[Vector](err)
	case info.Format == BinaryVectors:
		return binaryVectors(path)
	case info.Format != TextVectors:
		return failure[Vector](fmt.Errorf("%s holds no word vectors; of a fastText model, use the .vec file", path))
	}
	return func(yield func(Vector, error) bool) {
		dimensions := 0
		eachLine(path, "", func(line string) ([]Vector, error) { return parseVector(line, &dimensions) })(yield)
	}
}

// parseVector reads a word and its numbers. The first line sets dimensions.
func parseVector(line string, dimensions *int) ([]Vector, error) {
	// Only ASCII spaces separate: fastText has words that are a no-break space.
	fields := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
	if len(fields) == 0 || *dimensions == 0 && len(fields) <= 2 { // the optional "words dimensions"
		return nil, nil
	}
	if *dimensions == 0 {
		*dimensions = len(fields) - 1
	}
	if len(fields) != *dimensions+1 {
		return nil, fmt.Errorf("expected a word and %d numbers", *dimensions)
	}
	vector := Vector{strings.Clone(fields[0]), make([]float32, *dimensions)}
	for i, field := range fields[1:] {
		value, err := strconv.ParseFloat(field, 32)
		if vector.Values[i] = float32(value); err != nil || isNotFinite(vector.Values[i]) {
			return nil, fmt.Errorf("%.20q is not a number", field)
		}
	}
	return []Vector{vector}, nil
}

func isNotFinite(v float32) bool { return v != v || math.IsInf(float64(v), 0) }

// binaryVectors reads "words dimensions\n", then for each word its spelling, a space and little-endian floats.
func binaryVectors(path string) iter.Seq2[Vector, error] {
	return func(yield func(Vector, error) bool) {
		file, err := formats.OpenBytes(path)
		if err != nil {
			yield(Vector{}, err)
			return
		}
		defer file.Close()
		r := bufio.NewReader(file)
		var words, dimensions int
		if _, err := fmt.Fscanln(r, &words, &dimensions); err != nil || dimensions < 1 || dimensions > mostDimensions {
			yield(Vector{}, errorAt(path, 1, "expected the number of words, and 1 to %d dimensions", mostDimensions))
			return
		}
		for i := range words {
			word, err := r.ReadSlice(' ')
			vector := Vector{strings.TrimSpace(string(word)), make([]float32, dimensions)}
			if err == nil {
				err = binary.Read(r, binary.LittleEndian, vector.Values)
			}
			if err == nil && slices.ContainsFunc(vector.Values, isNotFinite) {
				err = errors.New("a value is not a number")
			}
			if err != nil {
				yield(Vector{}, fmt.Errorf("%s: word %d of %d: %w", path, i+1, words, err))
				return
			}
			if !yield(vector, nil) {
				return
			}
		}
	}
}
