package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const adminTimeout = 30 * time.Second // for one request

const basicAuthAdvice = "the admin token needs the Authorization header for itself. " +
	"Run this on the server's own machine, or let /api/v1/admin/ through the proxy"

// adminClient is the settings of admin.
type adminClient struct {
	site, token string
	transport   http.RoundTripper
	domainSite  string // what a link made with no token leads to, if the server has a domain
	redis, data string // for a link with no token
	limit       int
	json        bool
}

func runAdmin(ctx context.Context, args []string, std streams) error {
	c := adminClient{transport: http.DefaultTransport}
	flags := flag.NewFlagSet("admin", flag.ContinueOnError)
	var https httpsOptions
	https.addLocalFlags(flags)
	flags.StringVar(&c.site, "url", "", "reach the server at `URL` instead")
	flags.StringVar(&c.token, "admin-token", "", "the server's admin `TOKEN`")
	flags.StringVar(&c.redis, "redis", "", "for a link with no token, the server uses the Redis at `URL`")
	folderVar(flags, &c.data, "data", "impatience-data", "for a link with no token, the server keeps its store in `DIR`")
	flags.IntVar(&c.limit, "limit", 100, "list up to `N` rows")
	flags.BoolVar(&c.json, "json", false, "list as the server's JSON, a page to a line")
	operands, err := parseFlags(flags, adminUsage, args, std)
	if err != nil {
		return err
	}
	namesStore := (isSet(flags, "data") || isSet(flags, "redis")) && !isSet(flags, "admin-token")
	if err := fillFromEnvironment(flags); err != nil {
		return err
	}
	c.redis = cmp.Or(c.redis, os.Getenv("REDIS_URL"))
	c.token = strings.TrimSpace(c.token)
	call, err := parseAdminCall(operands)
	switch {
	case err != nil:
		return err
	case call.id != "" && uuid.Validate(call.id) != nil && !strings.HasPrefix(call.path, "cups/"):
		return usageErrorf("%q is not an id or a link: names are not unique, so give the link to the player's or the race's page, "+
			"or an id from impatience admin find", operands[1])
	case c.token == "" && call.path != "links":
		return usageErrorf("set IMPATIENCE_ADMIN_TOKEN, or --admin-token, to the server's admin token; " +
			"if it has none, impatience admin link opens its /admin page")
	case c.limit < 1:
		return usageErrorf("--limit must be at least 1")
	}
	if namesStore && call.path == "links" {
		c.token = "" // a flag wins over the environment
	}
	if c.site == "" {
		local, err := https.localServer(flags)
		if err != nil {
			return err
		}
		c.site, c.transport, c.domainSite = local.url, local.transport, local.domainURL
	} else if _, err := parseHTTPURL(c.site); err != nil {
		return usageErrorf("--url: %w", err)
	}
	c.site = strings.TrimRight(strings.TrimSpace(c.site), "/")
	return c.run(ctx, call, std)
}

func (c adminClient) run(ctx context.Context, call adminCall, std streams) error {
	switch {
	case call.print != nil:
		return c.list(ctx, call, std)
	case call.path == "links":
		link, err := c.newLink(ctx, call, std.err)
		if err == nil {
			fmt.Fprintln(std.out, link)
			fmt.Fprintf(std.err, "It makes whoever opens it a moderator (%s).\n", linkTerms)
		}
		return err
	}
	_, err := c.send(ctx, call.path, call.body)
	if err == nil {
		fmt.Fprintln(std.out, call.done)
	}
	return err
}

// newLink proves that its caller is the operator with the admin token, or else with access to the store.
func (c adminClient) newLink(ctx context.Context, call adminCall, warnings io.Writer) (string, error) {
	switch {
	case c.token == "" && c.redis != "":
		return linkFromRedis(ctx, c.redis, cmp.Or(os.Getenv("IMPATIENCE_PUBLIC_URL"), c.domainSite, c.site), warnings)
	case c.token == "":
		return linkFromFolder(ctx, c.data)
	}
	answer, err := c.send(ctx, call.path, call.body)
	if err != nil {
		return "", err
	}
	var link struct{ URL string }
	err = json.Unmarshal(answer, &link)
	return link.URL, err
}

// send makes a request, which is a GET if it has no body, and returns the answer.
func (c adminClient) send(ctx context.Context, path string, body map[string]any) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, adminTimeout)
	defer cancel()
	req, err := c.newRequest(ctx, path, body)
	if err != nil {
		return nil, err
	}
	resp, err := c.transport.RoundTrip(req)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return nil, fmt.Errorf("%s: %w\nGive --url the name on the certificate, and for a private authority set SSL_CERT_FILE to its root", c.site, err)
	}
	if err != nil {
		return nil, fmt.Errorf("no server answers at %s: %w\n%s. From another machine, use --url", c.site, err, noAnswerAdvice)
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	var failure struct{ Error *refusal.Error }
	switch isJSON := json.Unmarshal(answer, &failure) == nil; {
	case err != nil:
		return nil, fmt.Errorf("read the answer from %s: %w", c.site, err)
	case strings.HasPrefix(strings.ToLower(resp.Header.Get("WWW-Authenticate")), "basic"):
		return nil, fmt.Errorf("a proxy at %s asks for a password: %s", c.site, basicAuthAdvice)
	case failure.Error != nil:
		return nil, failure.Error
	case resp.StatusCode == http.StatusNoContent || isJSON && resp.StatusCode < http.StatusMultipleChoices:
		return answer, nil
	}
	return nil, unexpectedStatus(c.site, resp)
}

func (c adminClient) newRequest(ctx context.Context, path string, body map[string]any) (*http.Request, error) {
	method, sent := http.MethodGet, new(bytes.Buffer)
	if body != nil {
		method = http.MethodPost
		if err := json.NewEncoder(sent).Encode(body); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.site+"/api/v1/admin/"+path, sent)
	if err != nil {
		return nil, usageError{err}
	}
	if req.URL.User != nil {
		return nil, usageErrorf("--url cannot hold a login: %s", basicAuthAdvice)
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.Close = true
	return req, nil
}
