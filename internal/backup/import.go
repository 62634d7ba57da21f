package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	// unfinishedID names a record that exists for as long as an import is incomplete.
	// It identifies the backup, which alone may then be imported over what is there.
	unfinishedID = "unfinished"

	batchItems = 2000
	batchBytes = 4 << 20
)

var unfinishedKey = keys.Import.Prefix + unfinishedID

var (
	// ErrNotEmpty reports a store that cannot be imported into.
	ErrNotEmpty = errors.New("the store is not empty")
	// ErrUnfinished reports a store that holds only part of a backup.
	ErrUnfinished = errors.New("an import into this store has not finished: run impatience import again with the same backup")
)

// File is a backup that has passed [Check], and can be read again.
type File struct {
	Summary
	content *io.SectionReader
	spool   *os.File // nil if the backup was in a file already
}

// Open checks the backup in r. Unless r is a regular file, it keeps a temporary
// copy until the File is closed, in spareDir if the system has no folder for one.
func Open(ctx context.Context, r io.Reader, spareDir string) (*File, error) {
	f := &File{}
	var err error
	f.content = remainder(r)
	if f.content != nil {
		f.Summary, err = Check(ctx, f.content)
	} else {
		err = f.spoolFrom(ctx, r, spareDir)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// remainder returns what is left to read of r if it is a regular file, or else nil.
func remainder(r io.Reader) *io.SectionReader {
	file, ok := r.(*os.File)
	if !ok {
		return nil
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	return io.NewSectionReader(file, start, info.Size()-start)
}

func (f *File) spoolFrom(ctx context.Context, r io.Reader, spareDir string) (err error) {
	const prefix = "impatience-import-"
	if f.spool, err = os.CreateTemp("", prefix); err != nil {
		f.spool, _ = os.CreateTemp(spareDir, prefix) // the first failure is the one to mend
	}
	if f.spool == nil {
		return fmt.Errorf("a piped backup needs a temporary file, so set TMPDIR to a folder with room: %w", err)
	}
	// Where an open file can be removed, not even a killed process leaves it behind.
	_ = os.Remove(f.spool.Name())
	if f.Summary, err = Check(ctx, io.TeeReader(r, f.spool)); err != nil {
		return err
	}
	size, err := f.spool.Seek(0, io.SeekCurrent)
	f.content = io.NewSectionReader(f.spool, 0, size)
	return err
}

// Close removes the temporary copy, if there is one.
func (f *File) Close() {
	if f.spool != nil {
		_ = f.spool.Close()
		_ = os.Remove(f.spool.Name())
	}
}

// Import loads the backup into a store that is empty, or in which an import of
// the same backup was interrupted. Any other is [ErrNotEmpty], and is left as it is.
func (f *File) Import(ctx context.Context, into store.Portable) error {
	claim, err := f.claim(ctx, into)
	if err != nil {
		return err
	}
	err = f.load(ctx, into)
	if err == nil {
		err = into.Delete(ctx, unfinishedKey, claim)
	}
	if err != nil {
		return errors.Join(err, ErrUnfinished)
	}
	return nil
}

// claim marks the store as holding part of this backup, and returns the mark's version.
func (f *File) claim(ctx context.Context, into store.Portable) (store.Version, error) {
	marks := store.Table[string]{Records: into, Format: keys.Import}
	identity := fmt.Sprintf("%d/%08x", f.StartedAt.UnixMilli(), f.sum)
	switch found, version, err := marks.Get(ctx, unfinishedID); {
	case err == nil && found == identity:
		return version, nil
	case err == nil:
		return 0, fmt.Errorf("%w: it holds part of another backup", ErrNotEmpty)
	case !errors.Is(err, store.ErrNotFound):
		return 0, err
	}
	// A server that was started and never used has left only its first-run link and its schedule of backups.
	empty, err := into.Empty(ctx, []store.Part{
		{Kind: store.RecordKind, Except: []string{keys.ModeratorLink.Prefix, keys.Backup.Prefix}}, {Kind: store.LogKind}, {Kind: store.RankingKind},
	})
	if err != nil {
		return 0, err
	}
	if !empty {
		return 0, ErrNotEmpty
	}
	version, err := marks.Put(ctx, unfinishedID, identity, 0)
	if errors.Is(err, store.ErrConflict) {
		return 0, fmt.Errorf("%w: another import has just begun", ErrNotEmpty)
	}
	return version, err
}

func (f *File) load(ctx context.Context, into store.Portable) error {
	var batch []store.Item
	var batched int
	again, err := read(ctx, io.NewSectionReader(f.content, 0, f.content.Size()), func(item store.Item, size int) error {
		batch, batched = append(batch, item), batched+size
		if len(batch) < batchItems && batched < batchBytes {
			return nil
		}
		full := batch
		batch, batched = nil, 0
		return into.Load(ctx, full)
	})
	if err != nil {
		return err
	}
	if again.sum != f.sum {
		return errors.New("the backup changed while it was being read")
	}
	return into.Load(ctx, batch)
}

// CheckComplete returns [ErrUnfinished] if s holds only part of a backup.
func CheckComplete(ctx context.Context, s store.Records) error {
	switch _, err := store.Get(ctx, s, unfinishedKey); {
	case err == nil:
		return ErrUnfinished
	case errors.Is(err, store.ErrNotFound):
		return nil
	default:
		return err
	}
}
