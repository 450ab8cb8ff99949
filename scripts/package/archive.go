package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// archived is what an archive takes from the repository. The Neovim plugin keeps its place,
// because it looks for the program two folders up.
var archived = []string{
	"README.md", "LICENSE", "docs/*.md", "docs/images",
	"editors/neovim/plugin", "editors/neovim/lsp", "editors/neovim/lua", "editors/neovim/doc",
}

// archives builds, for each platform, an archive of one folder that holds the program.
func (r release) archives() error {
	for _, p := range r.platforms {
		if err := r.archive(p); err != nil {
			return err
		}
	}
	return nil
}

func (r release) archive(p platform) error {
	suffix, extension, pack := p.os+"-"+p.arch, ".tar.gz", packTar
	if p.os == "windows" {
		extension, pack = ".zip", packZip
	}
	path := r.output(suffix + extension)
	stage := filepath.Join(r.work, "archive", suffix)
	folder := filepath.Join(stage, r.name(suffix))
	if err := r.program(p, folder); err != nil {
		return err
	}
	if err := copyInto(folder, ".", archived...); err != nil {
		return err
	}
	if err := writeNotices(folder, p, nil); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(pack(file, os.DirFS(stage)), file.Close())
}

func packTar(w io.Writer, files fs.FS) error {
	compressor := gzip.NewWriter(w)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(files), archive.Close(), compressor.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
