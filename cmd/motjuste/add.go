package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"motjuste/engine/library"
	"motjuste/engine/project"
	"motjuste/models"
)

func init() {
	register("add", "Add a memory, glossary, dictionary, thesaurus or reference text to the settings.", &addCommand{})
}

type addCommand struct {
	Paths    []string     `arg:"" optional:"" name:"path" help:"Files, quoted globs or web addresses."`
	System   bool         `help:"Add the dictionaries, thesauri and gettext catalogs installed on this computer."`
	Starter  bool         `help:"List a free dictionary and memory for the pair, and download them if you agree. Uses the network."`
	Yes      bool         `short:"y" help:"Agree to the downloads of --starter."`
	Kind     project.Kind `help:"memory, glossary, dictionary, synonyms, vectors, source-corpus or target-corpus. Default: as the file looks." placeholder:"KIND"`
	Personal bool         `help:"Add to your own settings, for all your projects."`
	Public   *bool        `negatable:"" help:"Let it only fill gaps. Default: yes for a download, unless it is a glossary."`
	languageFlags

	FreeDict string `hidden:"" name:"freedict-url" env:"MOTJUSTE_FREEDICT_URL" default:"https://freedict.org/freedict-database.json"`
	OPUS     string `hidden:"" name:"opus-url" env:"MOTJUSTE_OPUS_URL" default:"https://opus.nlpl.eu/opusapi/"`
}

// An addition is one run of the command.
type addition struct {
	*addCommand
	home    project.Home
	pair    models.Pair // empty if it is not known
	noPair  error       // why not
	unnamed bool        // only the flags tell the languages
}

func (c *addCommand) Run(ctx context.Context) error {
	switch {
	case len(c.Paths) == 0 && !c.System && !c.Starter:
		return errors.New("name a file or a web address, or use --system or --starter")
	case c.Kind != "" && !slices.Contains(project.Kinds, c.Kind):
		return fmt.Errorf("--kind is one of %v", project.Kinds)
	case project.PersonalFolder() == "":
		return errors.New("this system names no folder for your settings")
	}
	a, err := c.begin(ctx)
	if err != nil {
		return err
	}
	var failures []error
	for _, path := range c.Paths {
		failures = append(failures, a.addNamed(ctx, path))
	}
	if c.System {
		failures = append(failures, a.addInstalled())
	}
	if c.Starter {
		failures = append(failures, a.addStarters(ctx))
	}
	return errors.Join(failures...)
}

func (c *addCommand) begin(ctx context.Context) (*addition, error) {
	if _, err := project.ParsePair(c.pair()); err != nil {
		return nil, err
	}
	e := openEngine(models.Pair{})
	defer e.Close()
	inventory, err := e.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	a := &addition{addCommand: c, home: inventory.Home}
	if a.pair, a.noPair = inventory.Choose(c.pair()); a.noPair != nil {
		a.pair = models.Pair{}
	}
	_, err = inventory.Choose(models.Pair{})
	a.unnamed = a.noPair == nil && errors.Is(err, project.ErrNoPair)
	if a.noPair != nil && (c.System || c.Starter) {
		return nil, a.noPair
	}
	return a, nil
}

// shelf is where downloads and unpacked archives are kept. The cache would not do, being disposable.
func shelf() string { return filepath.Join(project.PersonalFolder(), "resources") }

func (a *addition) addNamed(ctx context.Context, path string) error {
	switch {
	case library.IsURL(path):
		return a.download(ctx, library.Offer{URL: path}, a.Personal)
	case library.IsArchive(path):
		files, err := library.Unpack(ctx, path, shelf())
		if err != nil {
			return err
		}
		return a.addShelved(files, false, a.Personal)
	}
	sample := path
	if _, err := os.Lstat(path); err != nil { // a glob is known by its first file
		if found, _ := doublestar.FilepathGlob(path, doublestar.WithFilesOnly()); len(found) > 0 {
			sample = found[0]
		}
	}
	if _, err := project.StampOf(sample); err != nil {
		return fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	item, err := a.identify(sample, false)
	if err != nil {
		return err
	}
	item.Path = path
	return a.record(item, a.Personal)
}

func (a *addition) identify(path string, downloaded bool) (library.Item, error) {
	item, err := library.Identify(path, a.Kind, a.pair)
	if errors.Is(err, library.ErrNeedsLanguages) {
		err = fmt.Errorf("%w: %w", err, a.noPair)
	}
	if item.Public = downloaded && item.Kind != project.Glossary; a.Public != nil {
		item.Public = *a.Public
	}
	return item, err
}

func (a *addition) download(ctx context.Context, offer library.Offer, personal bool) error {
	progress, done := progressBars(a.pair)
	files, err := library.Download(ctx, offer, shelf(), progress)
	if done(); err != nil {
		return err
	}
	return a.addShelved(files, true, personal)
}

func (a *addition) addShelved(files []string, downloaded, personal bool) error {
	resources := files
	if len(files) > 1 {
		resources = library.Resources(files)
	}
	if len(resources) == 0 {
		return fmt.Errorf("found no resource of a known format in %s; add one of its files by name", filepath.Dir(files[0]))
	}
	var failures []error
	for _, path := range resources {
		item, err := a.identify(path, downloaded)
		if err == nil {
			err = a.record(item, personal)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// addInstalled records in the user's own settings, since the paths mean nothing on another computer.
func (a *addition) addInstalled() error {
	items := library.Installed(library.ShareFolders(), a.pair)
	if len(items) == 0 {
		return fmt.Errorf("found nothing installed for %s; `motjuste add --starter` fetches free resources", a.pair)
	}
	for _, item := range items {
		if err := a.record(item, true); err != nil {
			return err
		}
	}
	return nil
}

func (a *addition) addStarters(ctx context.Context) error {
	offers, err := library.Services{FreeDict: a.FreeDict, OPUS: a.OPUS}.Starters(ctx, a.pair)
	if len(offers) == 0 {
		return err
	} else if err != nil {
		warn("%v", err)
	}
	for _, offer := range offers {
		printf("%s\n  size:    %s\n  licence: %s\n  from:    %s\n", offer.Title, humanize.Bytes(uint64(offer.Size)), offer.Licence, offer.URL)
	}
	if !a.Yes && !agrees(ctx, "Download these into "+shelf()+"?") {
		printf("Nothing was downloaded. To download without being asked, use --yes.\n")
		return ctx.Err()
	}
	var failures []error
	for _, offer := range offers {
		failures = append(failures, a.download(ctx, offer, true))
	}
	return errors.Join(failures...)
}

// agrees asks a question, if someone is there to answer it.
func agrees(ctx context.Context, question string) bool {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return false
	}
	printf("%s [y/N] ", question)
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return false
	case line := <-answer:
		return line == "y" || line == "yes"
	}
}

func (a *addition) record(item library.Item, personal bool) error {
	if a.unnamed {
		a.unnamed = false
		a.nameLanguages()
	}
	settings, err := project.Add(a.home.Root, item.Resource, personal)
	if err != nil {
		return err
	}
	warnOf(a.home, item.Skipped...)
	printf("Added %s (%s) to %s.\n", a.home.Name(item.Path), item.Description, a.home.Name(settings))
	return nil
}

// nameLanguages starts the settings of a folder that has only untranslated text, which would else be no project.
func (a *addition) nameLanguages() {
	if home, _ := os.UserHomeDir(); a.home.Root == home {
		return // settings there would make one project of all the user's files
	}
	lines := fmt.Sprintf("source = %q\ntarget = %q\n", a.pair.Source, a.pair.Target)
	file, err := os.OpenFile(filepath.Join(a.home.Root, project.SettingsName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_, err = file.WriteString(lines)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		warn("for hovers on untranslated text, start %s with these lines:\n%s", project.SettingsName, lines)
		return
	}
	printf("Wrote %s for %s.\n", project.SettingsName, a.pair)
}
