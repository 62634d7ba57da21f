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

	wanted map[string]int // how many subscribers, by the name of their channels; belongs to send

	// These belong to receive.
	live      map[string]map[*subscriber]struct{} // by channel
	confirmed map[string]bool                     // the sharded channels in force
	worked    bool                                // a pong came
}

func newListener(b *broker) *listener {
	return &listener{
		broker: b, rounds: make(chan changes, 1), pongs: make(chan struct{}, 1),
		wanted: map[string]int{}, live: map[string]map[*subscriber]struct{}{}, confirmed: map[string]bool{},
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

// resubscribe joins the channels of round's new subscribers, and leaves those that have none left.
// It joins even a channel that it had, which the server may have dropped with its slot.
func (l *listener) resubscribe(ctx context.Context, conn *redis.PubSub, round changes) error {
	join, leave := map[string]channels{}, map[string]channels{}
	for sub, joined := range round {
		if name := sub.channels.name(); joined {
			l.wanted[name]++
			join[name] = sub.channels
		} else {
			l.wanted[name]--
			leave[name] = sub.channels
		}
	}
	for name := range leave {
		if l.wanted[name] > 0 {
			delete(leave, name)
		} else {
			delete(l.wanted, name)
		}
	}
	if err := sendFor(ctx, join, conn.Subscribe, conn.SSubscribe); err != nil {
		return err
	}
	return sendFor(ctx, leave, conn.Unsubscribe, conn.SUnsubscribe)
}

// sendFor sends one command for all the plain channels, and one for each group of
// sharded ones, since a command may name only one slot.
func sendFor(ctx context.Context, groups map[string]channels, plain, sharded func(context.Context, ...string) error) error {
	var names []string
	for _, group := range groups {
		names = append(names, group.plain...)
		if len(group.sharded) == 0 {
			continue
		}
		if err := sharded(ctx, group.sharded...); err != nil {
			return err
		}
	}
	if len(names) == 0 {
		return nil
	}
	return plain(ctx, names...)
}

// receive is the one goroutine on which this server's subscribers are called.
func (l *listener) receive(ctx context.Context, conn *redis.PubSub) error {
	for {
		reply, err := conn.Receive(ctx)
		if err != nil && !isWrongShard(err) {
			return err
		}
		switch reply := reply.(type) {
		case *redis.Message:
			notice := []byte(reply.Payload)
			for sub := range l.live[reply.Channel] {
				sub.call(notice)
			}
		case *redis.Subscription:
			l.track(reply)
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

// isWrongShard reports a refusal of one slot's channels. It does not name them, but
// they are left unconfirmed, and the connection goes on serving the others.
func isWrongShard(err error) bool {
	_, moved := redis.IsMovedError(err)
	return moved || redis.IsClusterDownError(err)
}

// track notes which sharded channels are in force. A server that gives up a slot
// unsubscribes its channels unasked.
func (l *listener) track(change *redis.Subscription) {
	switch change.Kind {
	case "ssubscribe":
		l.confirmed[change.Channel] = true
	case "sunsubscribe":
		delete(l.confirmed, change.Channel)
		for sub := range l.live[change.Channel] {
			if !sub.cancelled.Load() {
				sub.displaced()
			}
		}
	}
}

func (l *listener) activate(round changes) {
	for sub, joined := range round {
		switch sharded := sub.channels.sharded; {
		case !joined:
			l.forget(sub)
		case len(sharded) > 0 && !l.confirmed[sharded[0]]:
			sub.displaced()
		default:
			l.remember(sub)
			sub.call(nil)
		}
	}
}

func (l *listener) remember(sub *subscriber) {
	for _, name := range sub.channels.carriers() {
		if l.live[name] == nil {
			l.live[name] = map[*subscriber]struct{}{}
		}
		l.live[name][sub] = struct{}{}
	}
}

func (l *listener) forget(sub *subscriber) {
	for _, name := range sub.channels.carriers() {
		delete(l.live[name], sub)
		if len(l.live[name]) == 0 {
			delete(l.live, name)
		}
	}
}
