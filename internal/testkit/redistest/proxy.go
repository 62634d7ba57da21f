package redistest

import (
	"bytes"
	"context"
	"net"
	"sync"
	"sync/atomic"
)

// Proxy forwards loopback connections to a Server, and breaks them on request.
// Its methods are safe for concurrent use.
type Proxy struct {
	listener net.Listener
	target   string
	workers  sync.WaitGroup

	mu       sync.Mutex
	links    map[*link]struct{}
	swallows bool  // new links start silent
	trap     *trap // for the next request that matches
}

// link is one client's connection and the proxy's own to the server.
type link struct {
	client, server net.Conn
	silent         atomic.Bool
	trap           atomic.Pointer[trap] // for the next reply
}

type trap struct {
	marker    []byte
	meanwhile func()
}

// Proxy starts a proxy to s that lasts as long as the test.
func (s *Server) Proxy() *Proxy {
	s.t.Helper()
	listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", loopback(0))
	if err != nil {
		s.t.Fatal(err)
	}
	p := &Proxy{listener: listener, target: s.Addr(), links: map[*link]struct{}{}}
	accepting := make(chan struct{})
	go func() {
		defer close(accepting)
		p.accept(s.t.Context())
	}()
	s.t.Cleanup(func() {
		_ = listener.Close()
		<-accepting
		p.Cut()
		p.workers.Wait()
	})
	return p
}

// URL returns the redis:// URL that leads through the proxy.
func (p *Proxy) URL() string { return "redis://" + p.listener.Addr().String() }

// DropReply lets the next request that contains marker reach the server and,
// when its reply comes, calls meanwhile and cuts that connection instead of
// passing the reply on. meanwhile runs on another goroutine.
func (p *Proxy) DropReply(marker string, meanwhile func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.trap = &trap{[]byte(marker), meanwhile}
}

// Cut closes every connection. New ones are accepted as before.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		l.close()
	}
}

// Blackhole makes every connection, present and new, stay open but carry nothing.
func (p *Proxy) Blackhole() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.swallows = true
	for l := range p.links {
		l.silent.Store(true)
	}
}

// Heal lets new connections work again. Those that were black-holed stay
// silent, as when a firewall has forgotten them, so clients must notice unaided.
func (p *Proxy) Heal() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.swallows = false
}

func (p *Proxy) accept(ctx context.Context) {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		server, err := new(net.Dialer).DialContext(ctx, "tcp", p.target)
		if err != nil {
			_ = client.Close() // the server is stopped
			continue
		}
		l := &link{client: client, server: server}
		p.mu.Lock()
		l.silent.Store(p.swallows)
		p.links[l] = struct{}{}
		p.mu.Unlock()
		p.workers.Go(func() { p.pump(l, client, server, p.passRequest) })
		p.workers.Go(func() { p.pump(l, server, client, passReply) })
	}
}

// pump copies one direction of l for as long as both ends and pass allow.
func (p *Proxy) pump(l *link, from, to net.Conn, pass func(*link, []byte) bool) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			break
		}
		if l.silent.Load() {
			continue
		}
		if !pass(l, buffer[:n]) {
			break
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			break
		}
	}
	l.close()
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.links, l)
}

func (p *Proxy) passRequest(l *link, request []byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.trap != nil && bytes.Contains(request, p.trap.marker) {
		l.trap.Store(p.trap)
		p.trap = nil
	}
	return true
}

func passReply(l *link, _ []byte) bool {
	trap := l.trap.Load()
	if trap != nil {
		trap.meanwhile()
	}
	return trap == nil
}

func (l *link) close() {
	_ = l.client.Close()
	_ = l.server.Close()
}
