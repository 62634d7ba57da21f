package storetest

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

var topicCases = map[string]func(*env){
	"notices reach every subscriber in order": func(e *env) {
		inboxes := []<-chan []byte{Subscribe(e, e.a, e.id), Subscribe(e, e.b, e.id), Subscribe(e, e.b, e.id)}
		notice := everyByte()
		for i := range 100 {
			notice[0] = byte(i) // the sender may reuse its buffer
			e.ok(e.node(i).Publish(e.Context(), e.id, notice))
		}
		for _, inbox := range inboxes {
			for i := range 100 {
				notice[0] = byte(i)
				e.equal("notice", Next(e, inbox), notice)
			}
		}
	},

	"topics and logs hear only their own": func(e *env) {
		notices, entries := Subscribe(e, e.b, e.id), Follow(e, e.b, e.id)
		e.createLog()
		e.publish(e.id+"2", "another topic")
		first := e.append("x", 1, "one")
		e.publish(e.id, "mine")
		second := e.append("x", 2, "two")
		e.equal("notice", string(Next(e, notices)), "mine")
		e.equal("entry", Next(e, entries), &first)
		e.equal("entry", Next(e, entries), &second)
	},

	"empty notice is refused": func(e *env) {
		if e.a.Publish(e.Context(), e.id, nil) == nil {
			e.Fatal("a notice that would pass for a cue was accepted")
		}
	},

	"cancel ends one subscription and no other": func(e *env) {
		e.createLog()
		calls := make(chan bool, inboxSize)
		cancelTopic := e.b.Subscribe(e.id, func([]byte) { calls <- true })
		cancelLog := e.b.FollowLog(e.id, func(*store.Entry) { calls <- true })
		notices, entries := Subscribe(e, e.b, e.id), Follow(e, e.b, e.id)
		Next(e, calls)
		Next(e, calls)
		for range 2 {
			cancelTopic()
			cancelLog()
		}
		for seq := 1; seq <= 2; seq++ {
			e.publish(e.id, "notice")
			e.append("x", seq, "entry")
			e.equal("notice", string(Next(e, notices)), "notice")
			e.equal("seq", Next(e, entries).Seq, seq)
		}
		e.equal("calls after cancel", len(calls), 0)
	},

	"cue means live even just after a cancel": func(e *env) {
		for i := range 50 {
			e.b.Subscribe(e.id, func([]byte) {})()
			notices := make(chan []byte, inboxSize)
			cancel := e.b.Subscribe(e.id, func(notice []byte) { notices <- notice })
			e.equal("cue", Next(e, notices) == nil, true)
			e.publish(e.id, fmt.Sprint(i))
			e.equal("notice", string(Next(e, notices)), fmt.Sprint(i))
			cancel()
		}
	},

	"subscriber is called one notice at a time": func(e *env) {
		const senders, each = 8, 20
		var inside atomic.Bool
		calls := make(chan bool, inboxSize)
		defer e.b.Subscribe(e.id, func([]byte) {
			overlaps := inside.Swap(true)
			runtime.Gosched()
			inside.Store(false)
			calls <- overlaps
		})()
		Next(e, calls)
		var group errgroup.Group
		group.SetLimit(senders)
		for i := range senders * each {
			group.Go(func() error { return e.node(i).Publish(e.Context(), e.id, []byte("x")) })
		}
		e.ok(group.Wait())
		for range senders * each {
			e.equal("overlap", Next(e, calls), false)
		}
	},

	"subscriber is not called on its caller's goroutine": func(e *env) {
		var mu sync.Mutex
		notices := make(chan []byte, inboxSize)
		mu.Lock()
		defer e.a.Subscribe(e.id, func(notice []byte) {
			mu.Lock()
			defer mu.Unlock()
			notices <- notice
		})()
		mu.Unlock()
		Next(e, notices)
		mu.Lock()
		err := e.a.Publish(e.Context(), e.id, []byte("x"))
		mu.Unlock()
		e.ok(err)
		e.equal("notice", string(Next(e, notices)), "x")
	},
}

func (e *env) publish(topic, notice string) {
	e.Helper()
	e.ok(e.a.Publish(e.Context(), topic, []byte(notice)))
}
