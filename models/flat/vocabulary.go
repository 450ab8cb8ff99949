package flat

// A Vocabulary numbers distinct strings from 0, in order of arrival. Its zero value is empty.
type Vocabulary struct {
	Strings
	Slots []uint32 // an open-addressed hash table of id+1, at most half full
}

// Find returns a word's id.
func (v *Vocabulary) Find(word string) (id uint32, ok bool) {
	if len(v.Slots) == 0 {
		return 0, false
	}
	id = v.Slots[v.slot(word)]
	return id - 1, id != 0
}

// Add returns a word's id, numbering it if it is new.
func (v *Vocabulary) Add(word string) (id uint32, isNew bool) {
	if 2*v.Len() >= len(v.Slots) {
		v.Slots = make([]uint32, max(16, 2*len(v.Slots)))
		for i := range v.Len() {
			v.Slots[v.slot(v.At(i))] = uint32(i + 1)
		}
	}
	slot := &v.Slots[v.slot(word)]
	if isNew = *slot == 0; isNew {
		v.Append(word)
		*slot = uint32(v.Len())
	}
	return *slot - 1, isNew
}

// slot returns the index of the word's slot, or of the empty one where it belongs.
func (v *Vocabulary) slot(word string) uint32 {
	mask := uint32(len(v.Slots) - 1)
	i := uint32(Hash(word)) & mask
	for v.Slots[i] != 0 && v.At(int(v.Slots[i]-1)) != word {
		i = (i + 1) & mask
	}
	return i
}

// Hash is a hash of text that is the same in every process, as stored tables need:
// FNV-1a, with the high half folded into the low.
func Hash(text string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return h ^ h>>32
}
