package corpus

import "motjuste/models"

// Name returns the natural spelling of a known stem.
func (s *Side) Name(stem ID) string { return s.FormNames.At(int(s.Stems[stem].Form)) }

// Frequency counts the occurrences of a stem. It reads the whole vocabulary.
func (s *Side) Frequency(stem ID) (count int) {
	for _, form := range s.Forms {
		if form.Stem == stem {
			count += int(form.Count)
		}
	}
	return count
}

// TermOf returns the term that a whole source word or phrase is, if it is one.
func (c *Corpus) TermOf(text string) (ID, bool) {
	words := c.Read(models.Source, text).Words
	for _, m := range c.AppendMentions(nil, words) {
		if m.To-m.From == len(words) {
			return m.Term, true
		}
	}
	return 0, false
}

// OptionName spells one of a term's options, without regard to any context.
func (c *Corpus) OptionName(term ID, o Option) string {
	for _, u := range c.Terms.UsesOf(term) {
		if u.Key == o.Key && o.Words > 1 {
			return c.Plain(models.Target, c.Line(models.Target, u.Unit), int(u.TargetFrom), int(u.TargetFrom)+int(u.Words))
		}
	}
	return c.Sides[models.Target].Name(o.Head)
}
