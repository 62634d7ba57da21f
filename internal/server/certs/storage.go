package certs

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/caddyserver/certmagic"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const folderID = "files"

// folder is everything that certmagic keeps: about five small files for a domain.
// They share a record because the store cannot list keys.
type folder struct {
	Files map[string][]byte `json:"files"` // by path
}

// storage is a [certmagic.Storage] in the store.
type storage struct {
	*locker
	table store.Table[folder]
}

// NewStorage returns where certmagic keeps its files and locks.
func NewStorage(records store.Records) certmagic.Storage {
	return storage{newLocker(records), store.Table[folder]{Records: records, Format: keys.TLSFiles}}
}

func (s storage) files(ctx context.Context) (map[string][]byte, error) {
	f, _, err := s.table.Get(ctx, folderID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return f.Files, err
}

func (s storage) change(ctx context.Context, edit func(files map[string][]byte)) error {
	_, _, err := s.table.Update(ctx, folderID, func(f *folder, _ bool) error {
		if f.Files == nil {
			f.Files = map[string][]byte{}
		}
		edit(f.Files)
		return nil
	})
	return err
}

func (s storage) Store(ctx context.Context, name string, value []byte) error {
	return s.change(ctx, func(files map[string][]byte) { files[name] = value })
}

func (s storage) Delete(ctx context.Context, name string) error {
	return s.change(ctx, func(files map[string][]byte) {
		maps.DeleteFunc(files, func(file string, _ []byte) bool { return file == name || strings.HasPrefix(file, name+"/") })
	})
}

func (s storage) Load(ctx context.Context, name string) ([]byte, error) {
	files, err := s.files(ctx)
	value, found := files[name]
	if err == nil && !found {
		return nil, fs.ErrNotExist
	}
	return value, err
}

func (s storage) Exists(ctx context.Context, name string) bool {
	_, err := s.Stat(ctx, name)
	return err == nil
}

func (s storage) Stat(ctx context.Context, name string) (certmagic.KeyInfo, error) {
	value, err := s.Load(ctx, name)
	isFile := err == nil
	if errors.Is(err, fs.ErrNotExist) {
		_, err = s.List(ctx, name, false)
	}
	return certmagic.KeyInfo{Key: name, Size: int64(len(value)), IsTerminal: isFile}, err
}

func (s storage) List(ctx context.Context, dir string, recursive bool) ([]string, error) {
	files, err := s.files(ctx)
	if err != nil {
		return nil, err
	}
	found := map[string]bool{}
	for file := range files {
		for name := file; strings.HasPrefix(name, dir+"/"); name = path.Dir(name) {
			if recursive || path.Dir(name) == dir {
				found[name] = true
			}
		}
	}
	if len(found) == 0 {
		return nil, fs.ErrNotExist
	}
	return slices.Sorted(maps.Keys(found)), nil
}
