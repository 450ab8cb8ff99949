package library

import (
	"archive/tar"
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"motjuste/engine/formats"
	"motjuste/engine/project"
	"motjuste/engine/resource"
)

// mostMembers is far above the dozen files of a published dictionary.
const mostMembers = 1000

// IsArchive reports whether a file's name is that of a tar or zip archive, or of a LibreOffice extension.
func IsArchive(name string) bool {
	return slices.Contains([]string{".tar", ".zip", ".oxt"}, formats.Ext(name))
}

// Unpack puts the files of an archive in a folder of their own on a shelf, and returns them.
func Unpack(ctx context.Context, archive, shelf string) ([]string, error) {
	return shelve(shelf, project.Absolute(archive), safeName(filepath.Base(archive)), func(folder string) error {
		return extract(ctx, archive, folder)
	})
}

// Resources returns those of an archive's files that are resources of a published format,
// and not its licence, its read-me or the second half of a dictionary.
func Resources(files []string) []string {
	published := []resource.Format{resource.FreeDictTEI, resource.Ding, resource.EDICT, resource.MyThes, resource.OpenThesaurus, resource.WordNet}
	return slices.DeleteFunc(slices.Clone(files), func(path string) bool {
		info, _ := resource.Recognize(path)
		byName := slices.Contains([]string{".index", ".tmx", ".tbx", ".tsv", ".vec"}, formats.Ext(path))
		return !byName && !slices.Contains(published, info.Format)
	})
}

// extract writes an archive's regular files side by side, so that none of their names can lead out of the folder.
func extract(ctx context.Context, archive, folder string) error {
	left, taken := int64(largestDownload), map[string]bool{strings.ToLower(filepath.Base(archive)): true}
	write := func(name string, content io.Reader) error {
		if len(taken) > mostMembers {
			return fmt.Errorf("it has more than %d files; unpack it yourself and add a glob", mostMembers)
		}
		for name = safeName(name); taken[strings.ToLower(name)]; {
			name = fmt.Sprint(len(taken), "_", name)
		}
		taken[strings.ToLower(name)] = true
		return create(ctx, filepath.Join(folder, name), content, &left)
	}
	members := zipMembers
	if formats.Ext(archive) == ".tar" {
		members = tarMembers
	}
	if err := members(archive, write); err != nil {
		return fmt.Errorf("unpacking %s: %w", filepath.Base(archive), err)
	}
	if len(taken) == 1 {
		return fmt.Errorf("%s is empty", filepath.Base(archive))
	}
	return nil
}

func tarMembers(archive string, visit func(name string, content io.Reader) error) error {
	file, err := formats.OpenBytes(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	for members := tar.NewReader(file); ; {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = visit(header.Name, members)
		}
		if err != nil {
			return err
		}
	}
}

func zipMembers(archive string, visit func(name string, content io.Reader) error) error {
	members, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer members.Close()
	for _, member := range members.File {
		if !member.Mode().IsRegular() {
			continue
		}
		content, err := member.Open()
		if err == nil {
			err = errors.Join(visit(member.Name, content), content.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
