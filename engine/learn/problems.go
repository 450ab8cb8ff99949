package learn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"motjuste/models"
	"motjuste/models/flat"
)

// Problems are what was skipped in learning. They are stored, so that they can be told when the model comes from the cache.
type Problems struct {
	Paths, Messages flat.Strings
	Lines           []int32
}

// All returns the problems, by file.
func (p *Problems) All() []models.Problem {
	all := make([]models.Problem, len(p.Lines))
	for i, line := range p.Lines {
		all[i] = models.Problem{Path: p.Paths.At(i), Line: int(line), Message: p.Messages.At(i)}
	}
	return all
}

// maxProblems is how many are kept for one file.
const maxProblems = 25

// A problemLog gathers problems from several goroutines.
type problemLog struct {
	mu       sync.Mutex
	problems []models.Problem
	counts   map[string]int // by path
}

func (l *problemLog) add(p models.Problem) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.counts == nil {
		l.counts = map[string]int{}
	}
	if l.counts[p.Path]++; l.counts[p.Path] <= maxProblems {
		l.problems = append(l.problems, p)
	}
}

// addError takes an error whose text may start with the path.
func (l *problemLog) addError(path string, err error) {
	message := strings.TrimLeft(strings.TrimPrefix(err.Error(), path), ": ")
	p := models.Problem{Path: path, Message: message}
	if number, rest, ok := strings.Cut(message, ": "); ok {
		if line, err := strconv.Atoi(number); err == nil {
			p.Line, p.Message = line, rest
		}
	}
	l.add(p)
}

func (l *problemLog) flatten() (flattened Problems) {
	slices.SortStableFunc(l.problems, func(a, b models.Problem) int { return cmp.Compare(a.Path, b.Path) })
	for _, p := range l.problems {
		flattened.Paths.Append(p.Path)
		flattened.Messages.Append(p.Message)
		flattened.Lines = append(flattened.Lines, int32(p.Line))
	}
	return flattened
}
