// Package socket is a WebSocket client for tens of thousands of connections on
// part of a core. A general client spends a goroutine wake-up and two reads on
// each message; docs/operators/performance.md has what that would cost the load generator.
package socket

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
)

// StatusError is an HTTP response with an unexpected status.
type StatusError struct {
	Status int
	Body   []byte
}

// NewStatusError returns a [StatusError] with the start of the body of resp.
func NewStatusError(resp *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 300)) // the status says enough without it
	return &StatusError{resp.StatusCode, bytes.TrimSpace(body)}
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("%d %s: %s", e.Status, http.StatusText(e.Status), e.Body)
}

// Dial opens the WebSocket at an http or https URL, with token as its bearer token unless
// that is empty. Nothing is read from it until it joins a [Set].
func Dial(ctx context.Context, u *url.URL, token string) (*Conn, error) {
	stream, err := connect(ctx, u)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = stream.Close() })
	early, err := upgrade(stream, u, token)
	if !stop() {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		_ = stream.Close()
		return nil, err
	}
	return &Conn{transport: streamTransport{stream}, partial: early}, nil
}

func connect(ctx context.Context, u *url.URL) (net.Conn, error) {
	dialer := &net.Dialer{KeepAlive: -1}
	addr := net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), u.Scheme))
	if u.Scheme == "https" {
		return (&tls.Dialer{NetDialer: dialer}).DialContext(ctx, "tcp", addr)
	}
	return dialer.DialContext(ctx, "tcp", addr)
}

// upgrade does the opening handshake, and returns any bytes that followed the response.
func upgrade(stream net.Conn, u *url.URL, token string) ([]byte, error) {
	var key [16]byte
	_, _ = rand.Read(key[:]) // it never fails
	request := fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"+
		"Sec-WebSocket-Key: %s\r\nSec-WebSocket-Version: 13\r\n", u.RequestURI(), u.Host, base64.StdEncoding.EncodeToString(key[:]))
	if token != "" {
		request = fmt.Appendf(request, "Authorization: Bearer %s\r\n", token)
	}
	if _, err := stream.Write(append(request, "\r\n"...)); err != nil {
		return nil, err
	}
	r := bufio.NewReaderSize(stream, 512)
	resp, err := http.ReadResponse(r, nil)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusSwitchingProtocols {
		return nil, NewStatusError(resp)
	}
	return r.Peek(r.Buffered())
}
