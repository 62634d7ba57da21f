package certs

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	// leaseTime is how long a lock outlives a node that dies holding it.
	leaseTime = 30 * time.Second
	lockPoll  = 500 * time.Millisecond
)

// lease is a held lock.
type lease struct {
	Holder string `json:"holder"`
}

// locker is a [certmagic.Locker] whose locks are records that expire unless renewed.
type locker struct {
	table store.Table[lease]
	own   lease

	mu          sync.Mutex
	stopRenewal map[string]func() // by the name of each lock that is held
}

func newLocker(records store.Records) *locker {
	return &locker{
		table:       store.Table[lease]{Records: records, Format: keys.TLSLock, TTL: leaseTime},
		own:         lease{rand.Text()},
		stopRenewal: map[string]func(){},
	}
}

func (l *locker) Lock(ctx context.Context, name string) error {
	_, err := l.table.Put(ctx, name, l.own, 0)
	for errors.Is(err, store.ErrConflict) {
		if !sleep(ctx, lockPoll) {
			return fmt.Errorf("another node holds it: %w", ctx.Err())
		}
		_, err = l.table.Put(ctx, name, l.own, 0)
	}
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var renewal sync.WaitGroup
	renewal.Go(func() { l.renew(ctx, name) })
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopRenewal[name] = func() { cancel(); renewal.Wait() }
	return nil
}

func (l *locker) renew(ctx context.Context, name string) {
	for sleep(ctx, leaseTime/3) {
		// At worst a lost lease lets a second node order a certificate too.
		_, _, _ = l.table.Update(ctx, name, func(held *lease, _ bool) error {
			if *held != l.own {
				return store.ErrUnchanged
			}
			return nil
		})
	}
}

func (l *locker) Unlock(ctx context.Context, name string) error {
	l.mu.Lock()
	stop, locked := l.stopRenewal[name]
	delete(l.stopRenewal, name)
	l.mu.Unlock()
	if !locked {
		return fmt.Errorf("lock %s is not held", name)
	}
	stop()

	held, version, err := l.table.Get(ctx, name)
	switch {
	case held == l.own:
		return l.table.Delete(ctx, name, version)
	case errors.Is(err, store.ErrNotFound):
		return nil
	}
	return err
}
