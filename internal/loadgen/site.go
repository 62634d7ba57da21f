package loadgen

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"syscall"
	"time"

	"github.com/impatience-race/impatience/internal/loadgen/floor"
	"github.com/impatience-race/impatience/internal/loadgen/socket"
)

const (
	requestTimeout   = 30 * time.Second
	maxResponseBytes = 1 << 20
)

// site is the HTTP side of the target.
type site struct {
	base *url.URL
	http *http.Client
}

func newSite(base *url.URL) site {
	return site{base, &http.Client{Timeout: requestTimeout, Transport: &http.Transport{MaxIdleConnsPerHost: maxParallelJoins}}}
}

func (s site) at(path, query string) *url.URL {
	return &url.URL{Scheme: s.base.Scheme, Host: s.base.Host, Path: s.base.Path + path, RawQuery: query}
}

// probe checks that the site is there, and reports whether it is the baseline server of package floor.
func (s site) probe(ctx context.Context) (bool, error) {
	header, _, err := s.do(ctx, http.MethodGet, s.at("/healthz", "").String(), "", nil)
	if _, answered := errors.AsType[*socket.StatusError](err); answered {
		return false, fmt.Errorf("%s is not a working Impatience server: %w", s.base, err)
	}
	if err != nil {
		return false, fmt.Errorf("cannot reach %s: %w", s.base, withoutAddresses(err))
	}
	return header.Get("Server") == floor.Name, nil
}

func (s site) newPlayer(ctx context.Context, joinCode string) (id, token string, err error) {
	var answer struct {
		Player struct{ ID string }
		Token  string
	}
	err = s.post(ctx, "/api/v1/players", "", map[string]any{"name": "Load test", "joinCode": joinCode}, &answer)
	return answer.Player.ID, answer.Token, err
}

// newRoom makes a private room with the longest time limit, and returns its socket's path.
func (s site) newRoom(ctx context.Context, token, game string, seats int, rated bool) (string, error) {
	var answer struct{ Room struct{ Code string } }
	settings := map[string]any{"game": game, "seats": seats, "rated": rated, "timeLimitS": int(maxTimeLimit.Seconds())}
	err := s.post(ctx, "/api/v1/rooms", token, settings, &answer)
	return "/api/v1/rooms/" + answer.Room.Code + "/ws", err
}

func (s site) post(ctx context.Context, path, token string, body map[string]any, answer any) error {
	request, err := json.Marshal(body)
	if err != nil {
		return fmt.Errorf("encoding POST %s: %w", path, err)
	}
	_, content, err := s.do(ctx, http.MethodPost, s.at(path, "").String(), token, request)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, answer); err != nil {
		return fmt.Errorf("%s is not an Impatience server: the answer to POST %s is not JSON", s.base, path)
	}
	return nil
}

func (s site) do(ctx context.Context, method, target, token string, body []byte) (http.Header, []byte, error) {
	req, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := s.http.Do(req)
	if err != nil {
		return nil, nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return nil, nil, fmt.Errorf("%s %s: %w", method, req.URL.Path, socket.NewStatusError(resp))
	}
	body, err = io.ReadAll(io.LimitReader(resp.Body, maxResponseBytes))
	if err != nil {
		return nil, nil, fmt.Errorf("reading the response to %s %s: %w", method, req.URL.Path, err)
	}
	return resp.Header, body, nil
}

// withoutAddresses strips a network error of its addresses, so that errors of one kind are counted together.
func withoutAddresses(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

// withAdvice adds the remedy to an error that comes from a limit.
func withAdvice(err error) error {
	refused, _ := errors.AsType[*socket.StatusError](err)
	switch {
	case refused != nil && refused.Status == http.StatusTooManyRequests:
		return fmt.Errorf("%w\nThe server limits what one address may make; start it with --address-limit 0, or a higher limit", err)
	case refused != nil && refused.Status == http.StatusForbidden:
		return fmt.Errorf("%w\nIf the site is private, give its code with --join-code", err)
	case errors.Is(err, syscall.EMFILE):
		return fmt.Errorf("%w\nThis process is out of file descriptors; raise ulimit -n", err)
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return fmt.Errorf("%w\nThis machine is out of ephemeral ports; widen net.ipv4.ip_local_port_range, or share the load between machines", err)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w\nThe server has stopped answering; it may be overloaded, or out of file descriptors", err)
	}
	return err
}
