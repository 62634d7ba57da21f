package redisstore

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	// senders is the number of batches in flight to one shard. With two, Redis
	// works on one while the replies to the other are handed out.
	senders  = 2
	maxBatch = 1024
	// After a batch of busyCalls or more, the next waits until linger has passed, unless
	// it is large already. A round trip costs both ends several times what a command does.
	busyCalls = 2
	linger    = 3 * time.Millisecond
)

// pipeline sends the commands of concurrent callers in batches. A batch is
// whatever queued up while the senders were busy, so a lone command waits for
// nobody and a crowd shares one write and one read. Each shard has its own
// queue, so that one that is away holds up no other.
type pipeline struct {
	client  redis.UniversalClient
	shards  *redis.ClusterClient // nil unless client is one
	timeout time.Duration

	running context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu     sync.Mutex
	queues map[string]chan request // by shard address
}

// command is a Redis command and the key that decides its shard.
type command struct {
	key string
	cmd redis.Cmder
}

// call is one caller's wait for its commands.
type call struct {
	unanswered atomic.Int64
	abandoned  atomic.Bool
	done       chan struct{}
}

type request struct {
	cmd  redis.Cmder
	call *call
}

func newPipeline(client redis.UniversalClient, timeout time.Duration) *pipeline {
	p := &pipeline{client: client, timeout: timeout, queues: map[string]chan request{}}
	p.shards, _ = client.(*redis.ClusterClient)
	p.running, p.cancel = context.WithCancel(context.Background())
	return p
}

// do sends commands, in no particular order, and waits until each has its
// outcome. If it returns an error the commands may still be in use.
func (p *pipeline) do(ctx context.Context, commands ...command) error {
	if err := ctx.Err(); err != nil || len(commands) == 0 {
		return err
	}
	var timeout <-chan time.Time
	if deadline, ok := ctx.Deadline(); !ok || time.Until(deadline) > p.timeout {
		timer := time.NewTimer(p.timeout)
		defer timer.Stop()
		timeout = timer.C
	}
	c := &call{done: make(chan struct{})}
	c.unanswered.Store(int64(len(commands)))
	defer c.abandoned.Store(true)

	for {
		var (
			queue chan request // nil, and so never ready, once all are queued
			next  request
		)
		if len(commands) > 0 {
			var err error
			if queue, err = p.queueFor(ctx, commands[0].key); err != nil {
				return err
			}
			next = request{commands[0].cmd, c}
		}
		select {
		case queue <- next:
			commands = commands[1:]
		case <-c.done:
			return nil
		case <-ctx.Done():
			return store.Unavailable(ctx.Err())
		case <-timeout:
			return store.Unavailable(fmt.Errorf("no answer from Redis in %v", p.timeout))
		case <-p.running.Done():
			return store.ErrShutDown
		}
	}
}

// queueFor returns the queue of the shard that holds key, starting its senders on first use.
func (p *pipeline) queueFor(ctx context.Context, key string) (chan request, error) {
	var address string
	if p.shards != nil {
		// This only picks a queue: go-redis routes each command, and reports one it cannot.
		if shard, err := p.shards.MasterForKey(ctx, key); err == nil {
			address = shard.Options().Addr
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running.Err() != nil {
		return nil, store.ErrShutDown
	}
	queue := p.queues[address]
	if queue == nil {
		queue = make(chan request, senders*maxBatch)
		p.queues[address] = queue
		turn := make(chan time.Time, 1)
		turn <- time.Time{}
		for range senders {
			p.workers.Go(func() { p.serve(queue, turn) })
		}
	}
	return queue, nil
}

// serve sends batches. Senders gather theirs one at a time, passing on through
// turn the earliest time for the next.
func (p *pipeline) serve(queue <-chan request, turn chan time.Time) {
	batch := make([]request, 0, maxBatch)
	for {
		if notBefore := <-turn; len(queue) < maxBatch/16 {
			time.Sleep(time.Until(notBefore))
		}
		select {
		case first := <-queue:
			batch = gather(append(batch[:0], first), queue)
		case <-p.running.Done():
			turn <- time.Time{}
			return
		}
		if len(batch) >= busyCalls && batch[0].call != batch[len(batch)-1].call {
			turn <- time.Now().Add(linger)
		} else {
			turn <- time.Time{}
		}
		p.send(batch)
		clear(batch)
	}
}

func gather(batch []request, queue <-chan request) []request {
	for len(batch) < maxBatch {
		select {
		case r := <-queue:
			batch = append(batch, r)
		default:
			return batch
		}
	}
	return batch
}

func (p *pipeline) send(batch []request) {
	ctx, cancel := context.WithTimeout(p.running, p.timeout)
	defer cancel()
	pipe := p.client.Pipeline()
	for _, r := range batch {
		if !r.call.abandoned.Load() {
			_ = pipe.Process(ctx, r.cmd) // only queues it
		}
	}
	_, err := pipe.Exec(ctx) // each command keeps its own error
	if _, answered := errors.AsType[redis.Error](err); err != nil && !answered && p.shards != nil {
		// A primary that falls silent sends no redirection to its successor.
		p.shards.ReloadState(ctx)
	}
	for _, r := range batch {
		r.cmd.SetErr(classify(r.cmd.Err()))
		if r.call.unanswered.Add(-1) == 0 {
			close(r.call.done)
		}
	}
}

// stop fails every call, present and future.
func (p *pipeline) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cancel()
}

// wait returns once the senders of a stopped pipeline have ended.
func (p *pipeline) wait() { p.workers.Wait() }
