package text

import (
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
)

// Traits are a language's row in the table. The zero value suits most alphabetic languages.
// Function words and abbreviations (with their full stop) are listed in words/CODE.txt.
type Traits struct {
	Unspaced     bool // words are not set apart by spaces
	Compounds    bool // nouns are joined into one word, with the head last
	Particles    bool // particles, articles or case markers are attached to the word
	CapitalNouns bool // every noun has a capital

	stem       func(*snowballstem.Env) bool
	split      splitter // in place of Unicode's word breaks
	elides     bool     // l'eau is two words
	possessive bool     // user's is two words
	dottedI    bool     // I is the capital of ı
	unaccented bool     // accents move with inflection and vanish in capitals
}

var table = map[string]Traits{
	"af":  {Compounds: true},
	"ar":  {stem: arabic.Stem, Particles: true},
	"az":  {dottedI: true, Particles: true},
	"bo":  {Unspaced: true},
	"ca":  {elides: true},
	"da":  {stem: danish.Stem, Compounds: true},
	"de":  {stem: german.Stem, Compounds: true, CapitalNouns: true},
	"dz":  {Unspaced: true},
	"el":  {unaccented: true},
	"en":  {stem: english.Stem, possessive: true},
	"es":  {stem: spanish.Stem},
	"et":  {Compounds: true},
	"eu":  {Particles: true},
	"fa":  {Particles: true},
	"fi":  {stem: finnish.Stem, Compounds: true},
	"fr":  {stem: french.Stem, elides: true},
	"ga":  {stem: irish.Stem},
	"he":  {Particles: true},
	"hu":  {stem: hungarian.Stem, Compounds: true, Particles: true},
	"is":  {Compounds: true},
	"it":  {stem: italian.Stem, elides: true},
	"ja":  {split: splitJapanese, Unspaced: true},
	"km":  {Unspaced: true},
	"ko":  {Particles: true},
	"lb":  {Compounds: true, CapitalNouns: true, elides: true},
	"lo":  {Unspaced: true},
	"my":  {Unspaced: true},
	"nb":  {stem: norwegian.Stem, Compounds: true},
	"nl":  {stem: dutch.Stem, Compounds: true},
	"nn":  {stem: norwegian.Stem, Compounds: true},
	"no":  {stem: norwegian.Stem, Compounds: true},
	"oc":  {elides: true},
	"pt":  {stem: portuguese.Stem},
	"ro":  {stem: romanian.Stem},
	"ru":  {stem: russian.Stem},
	"sv":  {stem: swedish.Stem, Compounds: true},
	"ta":  {stem: tamil.Stem, Particles: true},
	"th":  {Unspaced: true},
	"tr":  {stem: turkish.Stem, dottedI: true, Particles: true},
	"yue": {Unspaced: true},
	"zh":  {Unspaced: true},
}
