package predict

import "motjuste/models"

// consultLexicon adds the aligner's translations. Its counts cannot be subtracted, so it
// speaks only for words that have so many uses that no single document makes a difference.
func (s *scene) consultLexicon(uses []int) {
	const fewestUses, mostTranslations, leastChance = 12, 12, 0.005
	for j, w := range s.source.Words {
		if w.Content && uses[j] < fewestUses || isVerbatim(w.Kind) || s.isBound(j) {
			continue
		}
		translations := s.corpus.Aligner.Translations(w.Stem)
		for _, t := range translations[:min(len(translations), mostTranslations)] {
			if t.Forward < leastChance || w.Content && t.Forward*float32(uses[j]) < 2 {
				break
			}
			s.pull(s.family(t.Word), j, byLexicon, t.Forward)
			s.pull(s.family(t.Word), j, byBackward, t.Backward)
		}
	}
}

// inflect adds the forms of the families that are called for.
func (s *scene) inflect() {
	const mostForms, leastPull = 8, 0.02
	for _, p := range s.pulls {
		if p.reason >= byForm || p.reason == byBackward || p.weight < leastPull || s.families[p.target].inflected {
			continue
		}
		s.families[p.target].inflected = true
		forms := s.Alphabet.Inflections.Get(s.families[p.target].stem)
		for _, form := range forms[:min(len(forms), mostForms)] {
			s.known(form)
		}
	}
}

// findCognates lets a rare source word pull at the target words that start as it does.
func (s *scene) findCognates() {
	const shortestRoot, leastRarity, mostCognates = 4, 0.55, 4
	for j, w := range s.source.Words {
		if !w.Content || !s.foreign[j] && s.corpus.Rarity(models.Source, w.Stem) < leastRarity {
			continue
		}
		letters := []rune(fold(w.Span().In(s.source.Text)))
		for n := min(len(letters), 10); n >= max(shortestRoot, min(len(letters)/2, 6)); n-- {
			from, to := s.Alphabet.starting(s.target(), string(letters[:n]))
			best, found := podium{places: mostCognates}, false
			s.Ngrams.commonest(&best, from, to)
			for _, r := range best.best() {
				if index := s.known(s.Alphabet.Forms[r]); s.described(index).count > 0 {
					s.pull(index, j, byCognate, float32(n)/float32(max(len(letters), len(s.words[index].text))))
					found = true
				}
			}
			if found {
				break
			}
		}
	}
}
