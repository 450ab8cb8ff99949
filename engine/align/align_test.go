package align

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"motjuste/engine/text"
	"motjuste/models/flat"
)

var englishGerman = [2]*text.Language{text.For("en"), text.For("de")}

// aligned returns the links of each "source ||| target" line.
func aligned(t *testing.T, lines ...string) []string {
	t.Helper()
	bitext, err := ReadLines(strings.NewReader(strings.Join(lines, "\n")), englishGerman)
	if err != nil {
		t.Fatal(err)
	}
	_, links := learn(t, bitext)
	var out strings.Builder
	if err := WriteLines(&out, &links); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func learn(t testing.TB, bitext Bitext) (Model, flat.Lists[Link]) {
	t.Helper()
	m, links, err := Learn(context.Background(), bitext, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m, links
}

var small = []string{
	"open the file ||| Datei öffnen", "close the file ||| Datei schließen", "delete the files ||| Dateien löschen",
	"open the folder ||| Ordner öffnen", "close the folder ||| Ordner schließen", "delete the folder ||| Ordner löschen",
	"the title is empty ||| der Titel ist leer", "the folder is empty ||| der Ordner ist leer", "a new title ||| ein neuer Titel",
}

func TestSmallMemory(t *testing.T) {
	for _, c := range []struct{ why, line, want string }{
		{"words outvote their order", "delete file ||| Datei löschen", "0-1 1-0"},
		{"spelling outvotes order", "Okonkwo thanks Lindqvist ||| Lindqvist dankt Okonkwo", "0-2 1-1 2-0"},
		{"a compound has two words", "the folder title is empty ||| der Ordnertitel ist leer", "0-0 1-1 2-1 3-2 4-3"},
		{"a side may be empty", "open |||", ""},
	} {
		if got := aligned(t, append([]string{c.line}, small...)...)[0]; got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestLines(t *testing.T) {
	if got := aligned(t, "file ||| Datei\r", "", "file\t|||  Datei"); !slices.Equal(got, []string{"0-0", "", "0-0"}) {
		t.Errorf("got %q", got)
	}
	for input, want := range map[string]string{
		"a ||| b\nno separator\n":                        `line 2: no " ||| "`,
		"a ||| b\n" + strings.Repeat("a", longestLine+1): "line 2: ",
	} {
		if _, err := ReadLines(strings.NewReader(input), englishGerman); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

// cipher makes a text in which word n translates word n, and some neighbours change places.
func cipher(pairs, longest, vocabulary int) Bitext {
	random := rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(random, 1.1, 3, uint64(vocabulary-1))
	b := Bitext{Spellings: [2]*flat.Strings{{}, {}}}
	for word := range vocabulary {
		b.Spellings[0].Append(fmt.Sprint("s", word))
		b.Spellings[1].Append(fmt.Sprint("t", word))
	}
	for range pairs {
		words := make([]uint32, 2+random.IntN(longest-1))
		for i := range words {
			words[i] = uint32(zipf.Uint64())
		}
		b.Words[0].Append(words...)
		for i := 1; i < len(words); i += 2 + random.IntN(8) {
			words[i-1], words[i] = words[i], words[i-1]
		}
		b.Words[1].Append(words...)
	}
	return b
}

// accuracy returns the share of the links that are right, and of the words that have a right one.
func accuracy(b *Bitext, links *flat.Lists[Link]) (precision, recall float64) {
	right := 0.0
	for i := range links.Len() {
		for _, link := range links.At(i) {
			if pair := b.pair(i); pair[0][link.Source] == pair[1][link.Target] {
				right++
			}
		}
	}
	return right / float64(len(links.Items)), right / float64(len(b.Words[0].Items))
}

func TestLearnsACipher(t *testing.T) {
	for name, b := range map[string]Bitext{
		"short pairs": cipher(2000, 20, 2000), "more than the sample": cipher(2*sampleSize, 4, 20_000), "long pairs": cipher(100, 5*longestPiece, 500),
	} {
		_, links := learn(t, b)
		if precision, recall := accuracy(&b, &links); precision < 0.9 || recall < 0.9 {
			t.Errorf("%s: precision %.3f, recall %.3f", name, precision, recall)
		}
	}
}

func TestWordOutsideTheEvenSampleIsTranslated(t *testing.T) {
	b := cipher(3*sampleSize, 2, 50)
	b.Spellings[0].Append("rare")
	b.Spellings[1].Append("selten")
	b.Words[0].Append(7, 50)
	b.Words[1].Append(50, 7)
	m, _ := learn(t, b)
	if got := m.Translations(50); !slices.Equal(got, []Translation{{50, 1, 1}}) {
		t.Errorf("got %v", got)
	}
}

func TestNewPairs(t *testing.T) {
	m, _ := learn(t, cipher(2000, 20, 500))
	const name, other, third = 1 << 31, 1<<31 + 1, 1<<31 + 2
	for _, c := range []struct {
		why            string
		source, target []uint32
		want           []Link
	}{
		{"half typed", []uint32{10, 11, 12, 13, 14, 15}, []uint32{11, 10}, []Link{{0, 1}, {1, 0}}},
		{"an unknown word is copied", []uint32{name, 10, 11}, []uint32{10, 11, name}, []Link{{0, 2}, {1, 0}, {2, 1}}},
		{"unknown words fill a gap", []uint32{10, other, 11}, []uint32{10, third, 11}, []Link{{0, 0}, {1, 1}, {2, 2}}},
		{"nothing typed", []uint32{10}, nil, nil},
	} {
		if got := m.Align(c.source, c.target); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.why, got, c.want)
		}
	}
	huge := slices.Repeat([]uint32{10, 11, 12, 13, 14, 15, 16, 17, 18, 19}, math.MaxUint16/9)
	if links := m.Align(huge, huge); links[len(links)-1] != (Link{math.MaxUint16 - 1, math.MaxUint16 - 1}) {
		t.Errorf("a pair with more words than positions ends in %v", links[len(links)-1])
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	b := cipher(3000, 15, 1000)
	m, links := learn(t, b)
	runtime.GOMAXPROCS(5)
	if again, linksAgain := learn(t, b); !reflect.DeepEqual(m, again) || !reflect.DeepEqual(links, linksAgain) {
		t.Error("one core and five learn different models")
	}
	for i := range links.Len() {
		if pair := b.pair(i); !slices.Equal(m.Align(pair[0], pair[1]), links.At(i)) {
			t.Fatalf("Align and Learn link pair %d differently", i)
		}
	}
}

func TestNothingToLearn(t *testing.T) {
	m, links := learn(t, Bitext{})
	if links.Len() != 0 || m.Align([]uint32{1}, []uint32{1}) != nil || m.Translations(1) != nil {
		t.Error("an empty model knows something")
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, _, err := Learn(ctx, cipher(10, 5, 10), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func BenchmarkLearn(b *testing.B) {
	bitext := cipher(20_000, 40, 20_000)
	for b.Loop() {
		learn(b, bitext)
	}
}

func BenchmarkAlign(b *testing.B) {
	bitext := cipher(20_000, 40, 20_000)
	m, _ := learn(b, bitext)
	for i := 0; b.Loop(); i++ {
		pair := bitext.pair(i % 20_000)
		m.Align(pair[0], pair[1])
	}
}
