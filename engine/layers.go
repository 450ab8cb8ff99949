package engine

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"motjuste/engine/corpus"
	"motjuste/engine/evidence"
	"motjuste/engine/formats"
	"motjuste/engine/learn"
	"motjuste/engine/project"
	"motjuste/models"
)

const (
	// A layer takes some twenty times its file's size in memory. Past foldBytes in all,
	// layers are folded when the user is idle; past maxLayerBytes they are not made.
	foldBytes     = 4 << 20
	maxLayerBytes = 16 << 20
	// A base knows nothing of the words that are new to it, so layers are also
	// folded once they have added or removed one unit for this many of its own.
	unitsPerChange = 20
)

// layers are the files that have changed on disk since the base was learned.
type layers struct {
	inputs []project.Input
	drafts []*evidence.Draft // one for each input
	gone   []string
	// deferred are large files that need no layer for now, because their buffers stand in for them.
	deferred []string

	grown    bool // worth folding when the user is idle
	outgrown bool // more has changed than the base holds
}

func (l layers) equal(other layers) bool {
	return slices.Equal(l.drafts, other.drafts) && slices.Equal(l.gone, other.gone)
}

// layOver reads the changed files, keeping what still holds of the old layers.
// It reports false if some change cannot be a layer; only the files that are gone then count.
func layOver(ctx context.Context, c *corpus.Corpus, changes learn.Changes, open []string, old layers) (layers, bool) {
	unfit := layers{gone: changes.Gone}
	l := layers{gone: changes.Gone}
	var size int64
	for _, in := range changes.Changed {
		if in.Stamp.Size > foldBytes && slices.Contains(open, in.Path()) {
			l.deferred = append(l.deferred, in.Path())
			continue
		}
		l.inputs = append(l.inputs, in)
		// A layer counts as the project's own wording, and a compressed file's size says little.
		size += in.Stamp.Size
		if in.Kind != project.Memory || in.Tier != models.Project || size > maxLayerBytes || !strings.EqualFold(formats.Ext(in.Path()), filepath.Ext(in.Path())) {
			return unfit, false
		}
	}
	for _, in := range l.inputs {
		var previous *evidence.Draft
		i := slices.IndexFunc(old.inputs, func(o project.Input) bool { return o.Paths == in.Paths })
		if i >= 0 {
			previous = old.drafts[i]
		}
		if i < 0 || old.inputs[i] != in || previous.Corpus != c {
			d, err := formats.Load(in.Paths, formats.Options{Languages: in.Languages})
			if err != nil || d.Languages.Target != "" && formats.FitOf(d.Languages.Target, in.Languages.Target) == formats.OtherLanguage {
				return unfit, false
			}
			previous = evidence.NewDraft(c, d, previous)
			analyse(ctx, previous)
		}
		l.drafts = append(l.drafts, previous)
	}
	changed := l.changedUnits(c)
	l.grown = size > foldBytes || len(l.deferred) > 0 || changed*unitsPerChange > len(c.Units) || !changes.Exact && len(l.drafts)+len(l.gone) == 0
	l.outgrown = changed > len(c.Units)
	return l, true
}

// analyse does now, on one core, what a draft would otherwise do while somebody waits for an answer.
func analyse(ctx context.Context, d *evidence.Draft) {
	for _, row := range d.Rows {
		if ctx.Err() != nil {
			return
		}
		if row.Source(); row.Segment.Learnable() {
			row.Translation()
		}
	}
	d.Shelf()
}

// changedUnits counts the units that the layers add to the corpus or take from it, whichever are more.
func (l layers) changedUnits(c *corpus.Corpus) int {
	replaced := map[string]bool{}
	for _, path := range l.gone {
		replaced[path] = true
	}
	for _, d := range l.drafts {
		replaced[d.Path()] = true
	}
	learned, masked := map[uint32]bool{}, 0
	for i, file := range c.Files {
		if !replaced[c.Paths.At(i)] {
			continue
		}
		if masked += file.Len(); !slices.Contains(l.gone, c.Paths.At(i)) {
			for _, unit := range c.Units[file.First:file.End] {
				learned[unit.Fingerprint] = true
			}
		}
	}
	added := 0
	for _, d := range l.drafts {
		for _, s := range d.Document.Segments {
			switch {
			case !s.Learnable():
			case learned[corpus.Fingerprint(s.Source.Text, s.Target.Text)]:
				masked--
			default:
				added++
			}
		}
	}
	return max(added, masked)
}
