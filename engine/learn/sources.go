package learn

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"motjuste/engine/project"
	"motjuste/models/flat"
)

// A Source records which version of an input a model was learned from.
type Source struct {
	Identity uint64 // of the input's paths, kind, tier and languages
	Stamp    project.Stamp
	Content  uint64 // a checksum, which tells a file that was touched from one that was changed
}

func identityOf(in project.Input) uint64 {
	return flat.Hash(fmt.Sprint(in.Kind, in.Paths, in.Tier, in.Languages))
}

// contentOf returns 0 for files that cannot be read.
func contentOf(in project.Input) uint64 {
	// Two checksums that hardware computes make one that is long enough.
	high, low := crc32.New(crc32.MakeTable(crc32.Castagnoli)), crc32.NewIEEE()
	for _, path := range slices.Compact(in.Paths[:]) {
		f, err := os.Open(path)
		if err != nil {
			return 0
		}
		_, err = io.Copy(io.MultiWriter(high, low), f)
		if f.Close(); err != nil {
			return 0
		}
	}
	return uint64(high.Sum32())<<32 | uint64(low.Sum32()) | 1
}

// source returns an input's present version. It reads the input only if its stamp is new to the cache.
func (c *Cache) source(in project.Input) Source {
	id := identityOf(in)
	if known, ok := c.sources[id]; !ok || known.Stamp != in.Stamp {
		c.sources[id] = Source{id, in.Stamp, contentOf(in)}
	}
	return c.sources[id]
}

func (c *Cache) sourcesOf(inputs []project.Input) []Source {
	sources := make([]Source, len(inputs))
	for i, in := range inputs {
		sources[i] = c.source(in)
	}
	return sources
}

// keyOf names a model by what it is learned from.
func keyOf(seed string, sources []Source) string {
	text := []byte(seed)
	for _, s := range sources {
		text = fmt.Appendln(text, s.Identity, s.Content)
	}
	return fmt.Sprintf("%016x", flat.Hash(string(text)))
}

func memoryInputs(in *project.Inputs) []project.Input {
	return append(in.Of(project.Memory), in.Of(project.Vectors)...)
}

// Changes are how the files on disk differ from those that a base was learned from.
type Changes struct {
	Changed []project.Input // new ones too
	Gone    []string        // paths in the corpus that no longer count
	Exact   bool            // there is no difference
}

// Compare returns what has changed since a base was learned.
func (c *Cache) Compare(base *Base, in *project.Inputs) Changes {
	learned := make(map[uint64]uint64, len(base.Sources))
	for _, s := range base.Sources {
		learned[s.Identity] = s.Content
		if _, ok := c.sources[s.Identity]; !ok && s.Content != 0 {
			c.sources[s.Identity] = s
		}
	}
	var changes Changes
	inputs, present := memoryInputs(in), map[string]bool{}
	for _, f := range inputs {
		present[f.Path()] = true
		if content, ok := learned[identityOf(f)]; !ok || content != c.source(f).Content {
			changes.Changed = append(changes.Changed, f)
		}
	}
	for i := range base.Corpus.Paths.Len() {
		if path := base.Corpus.Paths.At(i); !present[path] {
			changes.Gone = append(changes.Gone, path)
		}
	}
	changes.Exact = len(changes.Changed) == 0 && len(inputs) == len(base.Sources)
	return changes
}
