package text

import "strings"

// Reading returns a word in letters that tell its sound: katakana for Japanese, else as it is written.
func (l *Language) Reading(t Token) string {
	if base, _ := l.Tag.Base(); base.String() != "ja" || isASCII(t.Form) {
		return t.Form
	}
	var reading strings.Builder
	for _, morph := range kagome().Tokenize(t.Form) {
		sound, ok := morph.Pronunciation()
		if !ok || sound == "*" {
			sound = morph.Surface
		}
		reading.WriteString(sound)
	}
	return reading.String()
}
