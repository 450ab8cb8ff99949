package server

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"motjuste/engine/memory"
	"motjuste/models"
)

// This file speaks the protocol of the Translate Toolkit's tmserver, as Weblate and Virtaal do.

const (
	tmserverBase      = "/tmserver/"
	defaultCandidates = 5
	mostCandidates    = 50
)

// languages lists the codes as Weblate spells them, since it asks only for those that it finds here.
func (a *api) languages(r *http.Request) (any, error) {
	_, pairs, err := a.pairs(r.Context())
	lists := map[string][]string{"sourceLanguages": {}, "targetLanguages": {}}
	for _, pair := range pairs {
		for list, tag := range map[string]string{"sourceLanguages": pair.Source, "targetLanguages": pair.Target} {
			if code := strings.ToLower(strings.ReplaceAll(tag, "-", "_")); !slices.Contains(lists[list], code) {
				lists[list] = append(lists[list], code)
			}
		}
	}
	return lists, err
}

type tmserverUnit struct {
	Source  string `json:"source"`
	Target  string `json:"target"`
	Quality int    `json:"quality"`
}

// units answers {source}/{target}/unit/{text} with the text's fuzzy matches.
func (a *api) units(r *http.Request) (any, error) {
	parts := strings.SplitN(strings.TrimPrefix(r.URL.EscapedPath(), tmserverBase), "/", 4)
	if len(parts) < 4 || parts[2] != "unit" {
		return nil, refuse(http.StatusNotFound, "ask for %sSOURCE/TARGET/unit/TEXT", tmserverBase)
	}
	for i, part := range parts {
		var err error
		if parts[i], err = url.PathUnescape(part); err != nil || !utf8.ValidString(parts[i]) {
			return nil, refuse(http.StatusBadRequest, "the address is not percent-encoded UTF-8")
		}
	}
	least, err := number(r, "min_similarity", memory.Fuzzy, 100)
	if err != nil {
		return nil, err
	}
	limit, err := number(r, "max_candidates", defaultCandidates, mostCandidates)
	if err != nil {
		return nil, err
	}
	units := []tmserverUnit{}
	pair, err := a.choose(r.Context(), models.Pair{Source: parts[0], Target: parts[1]})
	if statusOf(err) == http.StatusNotFound {
		return units, nil // a client takes every listed source with every listed target
	} else if err != nil {
		return nil, err
	}
	s, err := a.engine.Pair(r.Context(), pair)
	if err != nil {
		return nil, err
	}
	for _, m := range s.WithSegments([]models.Unit{{Source: parts[3]}}).Matches(0, limit) {
		if m.Score >= least {
			units = append(units, tmserverUnit{m.Source, m.Proposal(), m.Score})
		}
	}
	return units, nil
}

// number returns a parameter of the query, cut to a limit.
func number(r *http.Request, name string, otherwise, limit int) (int, error) {
	value := r.URL.Query().Get(name)
	if value == "" {
		return otherwise, nil
	}
	n, err := strconv.ParseFloat(value, 64)
	if err != nil || !(n >= 0) {
		return 0, refuse(http.StatusBadRequest, "%s must be a number, 0 or more", name)
	}
	return int(min(n, float64(limit))), nil
}
