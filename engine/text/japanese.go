package text

import (
	"sync"
	"unicode"

	"github.com/ikawaha/kagome-dict/ipa"
	"github.com/ikawaha/kagome/v2/tokenizer"
)

// kagome is loaded on first use, since its dictionary takes half a second and 110 MB.
var kagome = sync.OnceValue(func() *tokenizer.Tokenizer {
	t, err := tokenizer.New(ipa.Dict(), tokenizer.OmitBosEos())
	if err != nil {
		panic(err) // only for a nil dictionary
	}
	return t
})

func splitJapanese(tokens []Token, s string, from, to int) []Token {
	if from == to {
		return tokens
	}
	for _, morph := range kagome().Tokenize(s[from:to]) {
		n, start := len(tokens), from+morph.Position
		if tokens = appendToken(tokens, s, start, start+len(morph.Surface)); len(tokens) == n {
			continue
		}
		t := &tokens[n]
		if base, ok := morph.BaseForm(); ok && base != "*" {
			t.Lemma = base
		}
		t.grammatical = isGrammatical(morph.POS(), t.Lemma)
	}
	return tokens
}

// isGrammatical reads IPADIC's parts of speech.
func isGrammatical(pos []string, lemma string) bool {
	switch lemma {
	case "する", "ある", "なる", "いる", "できる", "ない", "いう", "よる":
		return true
	}
	switch pos[0] {
	case "助詞", "助動詞", "記号", "連体詞", "フィラー": // particle, auxiliary, symbol, determiner, filler
		return true
	case "動詞", "形容詞": // a verb or adjective, unless it is dependent or a suffix
		return len(pos) > 1 && pos[1] != "自立"
	}
	// A pronoun, or a dependent noun in kana such as こと.
	return len(pos) > 1 && (pos[1] == "代名詞" || pos[1] == "非自立" && unicode.Is(unicode.Hiragana, firstRune(lemma)))
}
