package library

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"motjuste/engine/formats"
	"motjuste/models"
)

// Services are the addresses of the catalogs that starters come from.
type Services struct{ FreeDict, OPUS string }

// An Offer is something to download.
type Offer struct {
	Title, Licence string
	URL            string
	Size           int64  // in bytes, roughly; 0 if unknown
	SHA512         string // in hexadecimal, where the service gives one
}

// largestCatalog is in bytes. FreeDict's has under 1 MB.
const largestCatalog = 32 << 20

// Starters returns a dictionary and a memory for a pair. It returns what it found even
// with an error, which names the service that failed or has nothing for the pair.
func (s Services) Starters(ctx context.Context, pair models.Pair) ([]Offer, error) {
	var offers []Offer
	var failures error
	for _, ask := range []func(context.Context, models.Pair) (Offer, error){s.freeDict, s.tatoeba} {
		if offer, err := ask(ctx, pair); err != nil {
			failures = errors.Join(failures, err)
		} else {
			offers = append(offers, offer)
		}
	}
	return offers, failures
}

// freeDict picks the largest dictionary in either direction from freedict-database.json.
func (s Services) freeDict(ctx context.Context, pair models.Pair) (Offer, error) {
	var catalog []struct {
		Name      string
		Headwords count
		Releases  []struct {
			Platform, URL, Checksum, Version string
			Size                             count
		}
	}
	if err := getJSON(ctx, s.FreeDict, &catalog); err != nil {
		return Offer{}, fmt.Errorf("FreeDict: %w", err)
	}
	var best Offer
	most, wanted := count(-1), [...]string{baseOf(pair.Source), baseOf(pair.Target)}
	for _, dictionary := range catalog {
		from, to, _ := strings.Cut(dictionary.Name, "-")
		weight := dictionary.Headwords
		switch wanted {
		case [...]string{baseOf(from), baseOf(to)}:
			weight *= 2 // its senses are in order, and it names no rare word as a translation
		case [...]string{baseOf(to), baseOf(from)}:
		default:
			continue
		}
		for _, release := range dictionary.Releases {
			if release.Platform == "dictd" && weight > most {
				most, best = weight, Offer{
					Title:   fmt.Sprintf("FreeDict %s %s, %d headwords", dictionary.Name, release.Version, dictionary.Headwords),
					Licence: "free, mostly GPL or CC BY-SA; the catalog does not say which, the download does",
					URL:     release.URL, Size: int64(release.Size), SHA512: release.Checksum,
				}
			}
		}
	}
	if best.URL == "" {
		return best, fmt.Errorf("FreeDict has no dictionary for %s", pair)
	}
	return best, nil
}

// tatoeba asks OPUS for its edition of Tatoeba. OPUS's interface gives no licences,
// and this is the corpus that has the most languages under a known and liberal one.
func (s Services) tatoeba(ctx context.Context, pair models.Pair) (Offer, error) {
	codes := []string{baseOf(pair.Source), baseOf(pair.Target)}
	for i, code := range codes {
		codes[i] = cmp.Or(map[string]string{"zh": "cmn", "fa": "pes"}[code], code)
	}
	slices.Sort(codes)
	query := url.Values{"corpus": {"Tatoeba"}, "source": {codes[0]}, "target": {codes[1]}, "preprocessing": {"tmx"}, "version": {"latest"}}
	var answer struct {
		Corpora []struct {
			URL, Version string
			Kibibytes    count `json:"size"`
			Pairs        count `json:"alignment_pairs"`
		}
	}
	if err := getJSON(ctx, s.OPUS+"?"+query.Encode(), &answer); err != nil {
		return Offer{}, fmt.Errorf("OPUS: %w", err)
	}
	if len(answer.Corpora) == 0 {
		return Offer{}, fmt.Errorf("OPUS has no Tatoeba memory for %s", pair)
	}
	found := answer.Corpora[0]
	return Offer{
		Title:   fmt.Sprintf("Tatoeba %s from OPUS, %d sentence pairs", found.Version, found.Pairs),
		Licence: "CC BY 2.0 FR", URL: found.URL, Size: int64(found.Kibibytes) << 10,
	}, nil
}

func baseOf(code string) string {
	base, _, _ := strings.Cut(formats.Language(code), "-")
	return base
}

// A count is a number that a service may also send as a string, or leave empty.
type count int64

func (c *count) UnmarshalJSON(data []byte) error {
	n, _ := strconv.ParseInt(strings.Trim(string(data), `"`), 10, 64)
	*c = count(max(n, 0))
	return nil
}

func getJSON(ctx context.Context, address string, value any) error {
	body, err := get(ctx, address)
	if err != nil {
		return err
	}
	defer body.Close()
	if err := json.NewDecoder(io.LimitReader(body, largestCatalog)).Decode(value); err != nil {
		return fmt.Errorf("cannot read the catalog: %w", err)
	}
	return nil
}
