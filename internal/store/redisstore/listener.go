package redisstore

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

const pingEvery = time.Second

var errSilent = errors.New("no answer to a ping")

// listener is one pub/sub connection, from dialling to its first error. It does
// not use PubSub.Channel, which hides errors and never waits for a pong.
//
// Every round of changes ends with a ping. Redis answers in order, so the pong
// proves both that the connection is alive and that the round's subscriptions
// are in force, whatever was subscribed to or left before.
type listener struct {
	broker *broker
	rounds chan changes  // the round whose pong is awaited
	pongs  chan struct{} // that round is done

	wanted map[string]int                      // subscribers by channel; belongs to send
	live   map[string]map[*subscriber]struct{} // belongs to receive
	worked bool                                // a pong came; belongs to receive
}

func newListener(b *broker) *listener {
	return &listener{
		broker: b, rounds: make(chan changes, 1), pongs: make(chan struct{}, 1),
		wanted: map[string]int{}, live: map[string]map[*subscriber]struct{}{},
	}
}

func (l *listener) run(ctx context.Context) error {
	conn := l.broker.client.Subscribe(ctx)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return l.send(ctx, conn) })
	group.Go(func() error { return l.receive(ctx, conn) })
	<-ctx.Done()
	_ = conn.Close() // nothing else interrupts a read
	return group.Wait()
}

func (l *listener) send(ctx context.Context, conn *redis.PubSub) error {
	for {
		round := l.broker.take()
		if err := l.resubscribe(ctx, conn, round); err != nil {
			return err
		}
		l.rounds <- round
		if err := conn.Ping(ctx); err != nil {
			return err
		}
		select {
		case <-l.pongs:
		case <-time.After(l.broker.pongWait):
			return errSilent
		case <-ctx.Done():
			return ctx.Err()
		}
		select {
		case <-l.broker.wake:
		case <-time.After(pingEvery):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// resubscribe joins and leaves the channels that round makes wanted and unwanted.
func (l *listener) resubscribe(ctx context.Context, conn *redis.PubSub, round changes) error {
	gains := map[string]int{}
	for sub, joined := range round {
		if joined {
			gains[sub.channel]++
		} else {
			gains[sub.channel]--
		}
	}
	var join, leave []string
	for channel, gain := range gains {
		before := l.wanted[channel]
		l.wanted[channel] += gain
		switch {
		case l.wanted[channel] == 0:
			delete(l.wanted, channel)
			leave = append(leave, channel)
		case before == 0:
			join = append(join, channel)
		}
	}
	if len(join) > 0 {
		if err := conn.Subscribe(ctx, join...); err != nil {
			return err
		}
	}
	if len(leave) > 0 {
		return conn.Unsubscribe(ctx, leave...)
	}
	return nil
}

// receive is the one goroutine on which subscribers are called.
func (l *listener) receive(ctx context.Context, conn *redis.PubSub) error {
	for {
		reply, err := conn.Receive(ctx)
		if err != nil {
			return err
		}
		switch reply := reply.(type) {
		case *redis.Message:
			notice := []byte(reply.Payload)
			for sub := range l.live[reply.Channel] {
				sub.call(notice)
			}
		case *redis.Pong:
			select {
			case round := <-l.rounds:
				l.worked = true
				l.activate(round)
				l.pongs <- struct{}{}
			default:
				return errors.New("a pong without a ping")
			}
		}
	}
}

func (l *listener) activate(round changes) {
	for sub, joined := range round {
		if !joined {
			delete(l.live[sub.channel], sub)
			if len(l.live[sub.channel]) == 0 {
				delete(l.live, sub.channel)
			}
			continue
		}
		if l.live[sub.channel] == nil {
			l.live[sub.channel] = map[*subscriber]struct{}{}
		}
		l.live[sub.channel][sub] = struct{}{}
		sub.call(nil)
	}
}
