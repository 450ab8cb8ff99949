package predict

// mostPlaces bounds a podium.
const mostPlaces = 32

// A podium keeps the few items with the highest positive scores, best first; of equals, the earliest.
type podium struct {
	places, taken int
	bar           float32
	items         [mostPlaces]int32
	scores        [mostPlaces]float32
}

func (p *podium) offer(item int32, score float32) {
	if score > p.bar {
		p.insert(item, score)
	}
}

func (p *podium) insert(item int32, score float32) {
	p.taken = min(p.taken+1, p.places)
	at := p.taken - 1
	for ; at > 0 && p.scores[at-1] < score; at-- {
		p.items[at], p.scores[at] = p.items[at-1], p.scores[at-1]
	}
	p.items[at], p.scores[at] = item, score
	if p.taken == p.places {
		p.bar = p.scores[p.taken-1]
	}
}

func (p *podium) best() []int32 { return p.items[:p.taken] }
