package formats

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"motjuste/engine/formats/xmltree"
	"motjuste/models"
)

// SubRip and WebVTT, whose cues are paired by their times.
func init() {
	for _, name := range []string{"srt", "vtt"} {
		register(&format{
			name: name, extensions: []string{"." + name}, monolingual: true,
			read:   readSubtitles,
			edited: retyping(func(r *reading) message { return r.cueText() }),
			escape: escapeCue,
			write:  writeCue,
			stacks: func(inserted string) bool { return isBlankAt(inserted, 0) && strings.Contains(inserted, "-->") },
		})
	}
}

// A cue's message counts from the start of its timing line.
type cue struct {
	message
	time models.Span // in milliseconds
}

var timing = regexp.MustCompile(`^\s*(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3}))?\s*-->\s*(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3}))?`)

func isTiming(line string) bool { return strings.Contains(line, "-->") && timing.MatchString(line) }

func milliseconds(parts []string) (total int) {
	parts[3] = (parts[3] + "000")[:3]
	for i, unit := range [...]int{3600_000, 60_000, 1000, 1} {
		n, _ := strconv.Atoi(parts[i]) // the hours may be left out
		total += n * unit
	}
	return total
}

func (r *reading) cues() []cue {
	var cues []cue
	for at := skipBlank(r.Text, 0); at < len(r.Text); {
		end, next := lineAt(r.Text, at)
		if line := r.Text[at:end]; isTiming(line) {
			parts := timing.FindStringSubmatch(line)
			r.start = at
			cues = append(cues, cue{r.cueText(), span(milliseconds(parts[1:5]), milliseconds(parts[5:9]))})
			_, next = lineAt(r.Text, at+cues[len(cues)-1].Span.End)
		} else if strings.Contains(line, "-->") {
			r.problem(span(at, end), "expected two times, as in 00:01:02,500 --> 00:01:04,000")
		}
		at = next
	}
	return cues
}

// cueText reads the text under the timing line at r.start, up to an empty line or to the next cue.
func (r *reading) cueText() message {
	timingEnd, first := lineAt(r.Text, r.start)
	text, end := r.decodeFrom(first), first
	for at := first; !isBlankAt(r.Text, at) && !r.startsCue(at); {
		if at > first {
			text.put("\n", span(end, at))
		}
		end, at = lineAt(r.Text, at)
		r.cueLine(&text, end)
	}
	// An empty line is a place to type only if another parts it from the next cue.
	if _, second := lineAt(r.Text, first); end == first && (first == timingEnd || !isBlankAt(r.Text, first) || !isBlankAt(r.Text, second)) {
		return message{Passage: r.absentAt(timingEnd), start: r.start}
	}
	return r.message(text.until(end))
}

// startsCue reports whether a line is a cue's timing, or the number above it.
func (r *reading) startsCue(at int) bool {
	end, next := lineAt(r.Text, at)
	if strings.Trim(r.Text[at:end], "0123456789 ") == "" {
		at = next
		end, _ = lineAt(r.Text, at)
	}
	return isTiming(r.Text[at:end])
}

// cueLine decodes up to an offset. Only WebVTT has entities.
func (r *reading) cueLine(text *decoding, end int) {
	for at := text.next; r.Format == "vtt"; at++ {
		n := strings.IndexByte(r.Text[at:end], '&')
		if n < 0 {
			break
		}
		at += n
		if value, size := xmltree.Escape(r.Text[at:end]); size > 0 {
			text.copy(span(text.next, at))
			text.put(value, span(at, at+size))
		}
	}
	text.copy(span(text.next, end))
}

func readSubtitles(r *reading) {
	var cues [2][]cue
	for side := range cues {
		r.inFile(models.Side(side), func() { cues[side] = r.cues() })
	}
	partners := pairByTime(cues[models.Source], cues[models.Target])
	end := len(r.Files[models.Target].Text) // where the translation's cues so far end
	if targets := cues[models.Target]; targets != nil {
		end = 0
	}
	for i, source := range cues[models.Source] {
		s := models.Segment{Unit: strconv.Itoa(i + 1)}
		target := message{Passage: models.Passage{Absent: true}, start: end}
		if p := partners[i]; p.cue != nil {
			target, end = p.cue.message, p.cue.start+p.cue.Span.End
			if !p.sure {
				s.State = models.Review
			}
		}
		if !source.Absent {
			r.addPair(s, source.message, target)
		}
	}
}

type partner struct {
	cue  *cue
	sure bool
}

// pairByTime gives each source the cue that shares most of its time. Where the files have as
// many cues but other times, one was made for another cut of the film, and order decides.
func pairByTime(sources, targets []cue) []partner {
	// No more cues than this are on the screen together.
	const crowd = 8
	// A translation whose cue shares less of the time may be cut elsewhere in the sentence.
	const sureShare = 0.7
	free := make([]*cue, len(targets))
	for i := range targets {
		free[i] = &targets[i]
	}
	slices.SortStableFunc(free, func(a, b *cue) int { return cmp.Compare(a.time.Start, b.time.Start) })
	partners, taken, sure := make([]partner, len(sources)), map[*cue]bool{}, 0
	for _, least := range [...]float64{1, sureShare, 0.3} {
		for i, source := range sources {
			near := sort.Search(len(free), func(k int) bool { return free[k].time.Start >= source.time.Start })
			for _, c := range free[max(0, near-crowd):min(len(free), near+crowd)] {
				shared := min(c.time.End, source.time.End) - max(c.time.Start, source.time.Start)
				whole := max(c.time.End, source.time.End) - min(c.time.Start, source.time.Start)
				if partners[i].cue == nil && !taken[c] && (c.time == source.time || float64(shared) >= least*float64(whole)) {
					if partners[i], taken[c] = (partner{c, least >= sureShare}), true; partners[i].sure {
						sure++
					}
				}
			}
		}
	}
	if len(sources) == len(targets) && 2*sure < len(sources) {
		for i := range partners {
			length := float64(targets[i].time.Len()) / float64(sources[i].time.Len())
			partners[i] = partner{&targets[i], sureShare < length && length < 1/sureShare}
		}
	}
	return partners
}

var vttTag = regexp.MustCompile(`</?(?:[cibuv]|ruby|rt|lang)(?:[. ][^<>&\r\n]*[^<>&\r\n-])?>|<[\d:.]+>|[&<>]`)

// escapeCue drops empty lines, which would end the cue. SubRip has no way to write an arrow between times.
func escapeCue(at target, text string) string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) > 1 {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	}
	text = strings.Join(lines, lineEnd(at.Text))
	if at.document.Format == "srt" {
		return strings.ReplaceAll(text, "-->", "→")
	}
	return vttTag.ReplaceAllStringFunc(text, func(found string) string {
		if len(found) > 1 {
			return found
		}
		return xmlEntities[found[0]]
	})
}

func writeCue(at target, text *string, _ models.State) []models.Edit {
	if text == nil {
		return nil
	}
	eol, content := lineEnd(at.Text), escapeCue(at, *text)
	switch {
	case !at.Target.Absent:
		return []models.Edit{{Span: at.raw(), Text: content}}
	case at.Target.Span.End > 0: // a timing line with nothing under it
		return []models.Edit{{Span: at.raw(), Text: eol + content}}
	}
	// A new cue takes the number and the timing of the original's.
	original, start := at.document.Files[models.Source].Text, at.document.Starts[at.index][models.Source]
	end, _ := lineAt(original, start)
	head := original[start:end] + eol
	if at.document.Format == "srt" {
		head = at.Unit + eol + head
	}
	place := at.start
	if others := at.reading(); place == 0 {
		if cues := others.cues(); cues != nil { // before the first cue, and its number
			place = cues[0].start
			if above := lineStart(at.Text, max(0, place-len(eol)), 0); !isBlankAt(at.Text, above) {
				place = skipBlank(at.Text, above)
			}
			return []models.Edit{{Span: span(place, place), Text: head + content + eol + eol}}
		}
	}
	lead := eol + eol
	if skipBlank(at.Text, 0) == len(at.Text) {
		if lead = ""; at.document.Format == "vtt" {
			lead = "WEBVTT" + eol + eol
		}
	}
	return []models.Edit{{Span: span(place, place), Text: lead + head + content}}
}
