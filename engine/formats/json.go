package formats

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"motjuste/models"
)

// Catalogs of i18next, Flutter (ARB), browser extensions and the like, whose messages are paired by their keys.
func init() {
	register(&format{
		name: "json", extensions: []string{".json", ".jsonc", ".arb"}, monolingual: true,
		read:   readJSON,
		edited: retyping((*reading).jsonString),
		escape: escapeJSON,
		write:  writeJSON,
		stacks: func(inserted string) bool {
			return strings.HasPrefix(inserted, ",") && strings.HasSuffix(inserted, `"`)
		},
	})
}

// A catalog pairs the values of two JSON files.
type catalog struct {
	*reading
	categories []string   // of the target language's plurals, in CLDR's order
	paths      [][]string // by segment: the keys that lead to its target
}

func readJSON(r *reading) {
	var roots [2]*jsonValue
	for side := range roots {
		r.inFile(models.Side(side), func() { roots[side] = r.jsonRoot() })
	}
	c := catalog{reading: r, categories: pluralCategories(r.Languages.Target)}
	if roots[models.Source] != nil {
		c.pair(roots[models.Source], roots[models.Target], nil)
	}
	r.Reading = c.paths
}

// pair adds the messages within a source value. The target's value at the same path may be nil.
func (c *catalog) pair(source, target *jsonValue, path []string) {
	text := cmp.Or(source.child("message"), source.child("defaultMessage"))
	described := path != nil && text != nil && text.kind == '"' && !slices.ContainsFunc(source.children, func(v *jsonValue) bool {
		return v != text && v.key != "description" && v.key != "placeholders"
	})
	for _, v := range source.children {
		switch base, category := splitPlural(v.key); {
		case source.child(v.key) != v, strings.HasPrefix(v.key, "@"), v.key == "$schema", described && v != text:
		case v.kind != '"':
			c.pair(v, target.child(v.key), append(slices.Clip(path), v.key))
		case described:
			c.add(models.Segment{Notes: source.child("description").string()}, v, target, path, v.key)
		case category != "" && source.child(base+"_other").string() != "":
			if category == "other" {
				c.addPlural(source, target, path, base, c.categories)
			}
		case target.child(v.key+"_0") != nil && source.child(v.key+"_0") == nil:
			c.addNumbered(source, target, path, v.key)
		case strings.HasSuffix(v.key, "_plural") && target.child(strings.TrimSuffix(v.key, "plural")+"0") != nil:
		default:
			c.add(models.Segment{Unit: numberedBase(source, v.key), Notes: source.child("@" + v.key).child("description").string()}, v, target, path, v.key)
		}
	}
}

func (v *jsonValue) string() string {
	if v == nil {
		return ""
	}
	return v.text.Text
}

// add adds a message. The forms of a plural come with their common key as their Unit.
func (c *catalog) add(s models.Segment, source, parent *jsonValue, path []string, key string) {
	path = append(slices.Clip(path), key)
	s.Context = strings.Join(path, ".")
	s.Unit = strings.TrimSuffix(s.Context, key) + cmp.Or(s.Unit, key)
	target := message{Passage: models.Passage{Absent: true}}
	if v := parent.child(key); v != nil && v.kind == '"' {
		target = v.text
	}
	c.addPair(s, source.text, target)
	c.paths = append(c.paths, path)
}

// addPlural adds the forms that the target's language needs, and any other that the target has.
func (c *catalog) addPlural(source, target *jsonValue, path []string, base string, needed []string) {
	other := source.child(base + "_other")
	singular := cmp.Or(source.child(base+"_one"), other)
	for _, category := range allCategories {
		key, form := base+"_"+category, slices.Index(needed, category)
		s := models.Segment{Unit: base}
		if form >= 0 {
			s.Plural = &models.Plural{Form: form, Forms: len(needed), Singular: singular.string(), Other: other.string()}
		}
		own := source.child(key)
		if own.string() == "" {
			own = nil
		}
		if form >= 0 || target.child(key) != nil || own != nil && (needed == nil || category == "zero") {
			c.add(s, cmp.Or(own, other), target, path, key)
		}
	}
}

// addNumbered adds plurals as i18next wrote them before version 21: key and key_plural become key_0, key_1 and so on.
func (c *catalog) addNumbered(source, target *jsonValue, path []string, base string) {
	sources, forms := [2]*jsonValue{source.child(base), source.child(base)}, 0
	if other := source.child(base + "_plural"); other.string() != "" {
		sources[1] = other
	}
	for target.child(base+"_"+strconv.Itoa(forms)) != nil {
		forms++
	}
	for form := range forms {
		s := models.Segment{Unit: base, Plural: &models.Plural{Form: form, Forms: forms, Singular: sources[0].string(), Other: sources[1].string()}}
		from := sources[0]
		if translatesPlural(s.Plural) {
			from = sources[1]
		}
		c.add(s, from, target, path, base+"_"+strconv.Itoa(form))
	}
}

// numberedBase returns the common key of forms such as key_0 and key_1, or "".
func numberedBase(parent *jsonValue, key string) string {
	base, ok := strings.CutSuffix(strings.TrimRight(key, "012345"), "_")
	if !ok || parent.child(base+"_0") == nil || parent.child(base+"_1") == nil {
		return ""
	}
	return base
}

var allCategories = []string{"zero", "one", "two", "few", "many", "other"}

func splitPlural(key string) (base, category string) {
	if i := strings.LastIndexByte(key, '_'); i > 0 && slices.Contains(allCategories, key[i+1:]) {
		return key[:i], key[i+1:]
	}
	return key, ""
}

// pluralCategories returns the categories that whole numbers fall into in a language, or nil if none is named.
func pluralCategories(code string) []string {
	if code == "" {
		return nil
	}
	used, tag := map[plural.Form]bool{}, language.Make(code)
	for n := range 120 { // every rule has shown all its forms by then
		used[plural.Cardinal.MatchPlural(tag, n, 0, 0, 0, 0)] = true
	}
	var categories []string
	for i, form := range [...]plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other} {
		if used[form] {
			categories = append(categories, allCategories[i])
		}
	}
	return categories
}
