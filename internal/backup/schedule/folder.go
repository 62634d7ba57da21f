package schedule

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/store"
)

const (
	kept = 7
	// timeLayout sorts by time, and has no colon, which Windows does not allow in a name.
	timeLayout    = "2006-01-02T150405Z"
	namePrefix    = "impatience-"
	partialSuffix = ".partial"
)

// Folder is where a node keeps backups. It may hold other files, and other sites' backups.
type Folder struct{ path string }

// OpenFolder makes the folder if it is missing, and checks that it can be written and listed.
func OpenFolder(path string) (Folder, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Folder{}, err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return Folder{}, err
	}
	probe, err := os.CreateTemp(path, ".write-test-")
	if err != nil {
		return Folder{}, err
	}
	_, err = os.ReadDir(path)
	return Folder{path}, errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}

func fileName(siteID string, at time.Time) string {
	return namePrefix + at.UTC().Format(timeLayout) + "-" + siteID + ".jsonl"
}

// write makes a backup, which gets its name only once it is on the disk and has been read back.
func (f Folder) write(ctx context.Context, from store.Dumper, name string) (size int64, err error) {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return 0, err
	}
	path := filepath.Join(f.path, name)
	file, err := os.OpenFile(path+partialSuffix, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }() // both fail after a success
	if size, err = exportChecked(ctx, from, file); err != nil {
		return 0, err
	}
	if err := file.Close(); err != nil {
		return 0, err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return 0, err
	}
	f.sync()
	return size, nil
}

func exportChecked(ctx context.Context, from store.Dumper, file *os.File) (size int64, err error) {
	if _, err := backup.Export(ctx, from, file); err != nil {
		return 0, err
	}
	if err := file.Sync(); err != nil {
		return 0, err
	}
	if size, err = file.Seek(0, io.SeekEnd); err != nil {
		return 0, err
	}
	if _, err := backup.Check(ctx, io.NewSectionReader(file, 0, size)); err != nil {
		return 0, fmt.Errorf("check what was written: %w", err)
	}
	return size, nil
}

// sync makes a new name durable before an old one is deleted, on systems that can sync a folder.
func (f Folder) sync() {
	if dir, err := os.Open(f.path); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
}

func (f Folder) hasBackup(siteID string) bool {
	names, _ := f.list(siteID, "")
	return len(names) > 0
}

// prune deletes a site's oldest backups. It spares the one just made, whatever times the others bear.
func (f Folder) prune(siteID, justMade string) error {
	names, err := f.list(siteID, "")
	others := slices.DeleteFunc(names, func(name string) bool { return name == justMade })
	for _, name := range others[:max(len(others)+1-kept, 0)] {
		err = errors.Join(err, os.Remove(filepath.Join(f.path, name)))
	}
	return err
}

// removePartial reclaims the space of attempts whose process was killed. What it misses, the next attempt finds.
func (f Folder) removePartial(siteID string) {
	names, _ := f.list(siteID, partialSuffix)
	for _, name := range names {
		_ = os.Remove(filepath.Join(f.path, name))
	}
}

// list returns, oldest first, the files whose names are exactly that of one of a site's backups and then suffix.
func (f Folder) list(siteID, suffix string) ([]string, error) {
	entries, err := os.ReadDir(f.path)
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		stamped := name[:min(len(name), len(namePrefix+timeLayout))]
		at, err := time.Parse(namePrefix+timeLayout, stamped)
		if err == nil && entry.Type().IsRegular() && name == fileName(siteID, at)+suffix {
			names = append(names, name)
		}
	}
	return names, err
}
