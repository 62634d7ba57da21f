package main

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/certtest"
)

// fetched is an answer whose body has been read.
type fetched struct {
	*http.Response
	body string
}

// fetch makes one request, and follows no redirect.
func fetch(t *testing.T, method, address string, config *tls.Config) fetched {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), method, address, http.NoBody)
	transport := &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: true, DisableKeepAlives: true}
	resp, err := transport.RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return fetched{resp, string(body)}
}

func TestServeSpeaksHTTPSWithTheOperatorsCertificate(t *testing.T) {
	isolate(t)
	expiry := time.Now().Add(time.Hour)
	pair := certtest.New(t, expiry)
	certFile, keyFile := pair.Write(t, t.TempDir())
	addr, httpAddr := certtest.FreeAddr(t), certtest.FreeAddr(t)
	t.Setenv("IMPATIENCE_ADDR", addr)
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", "an-operator's-secret")
	exits(t, 1, []string{"--tls-cert", certFile + "x", "--tls-key", keyFile}, "no such file", "--tls-cert")
	b := boot(t, "--tls-cert", certFile, "--tls-key", keyFile, "--http-addr", httpAddr)
	says(t, b.greeting, "running at https://"+addr+"\n", "Admin:   https://"+addr)

	trust := &tls.Config{RootCAs: certtest.Pool(pair.Cert)}
	made := fetch(t, "POST", b.url+"/api/v1/players", trust)
	says(t, made.Proto+" "+made.Header.Get("Set-Cookie"), "HTTP/2.0", "Secure")
	says(t, fetch(t, "GET", b.url+"/metrics", trust).body, fmt.Sprint("impatience_certificate_expiry_timestamp_seconds ", float64(expiry.Unix())))
	says(t, fetch(t, "GET", "http://"+httpAddr+"/daily", nil).Header.Get("Location"), b.url+"/daily")

	for _, command := range [][]string{{"health"}, {"admin", "link"}} {
		exits(t, 0, append(command, "--tls-cert", certFile))
		exits(t, 1, command, "--domain or --tls-cert")
	}
	exits(t, 1, []string{"admin", "link", "--url", b.url}, "SSL_CERT_FILE")
	exits(t, 1, []string{"load", b.url}, "SSL_CERT_FILE")
	exits(t, 1, []string{"health", "--addr", httpAddr}, "308", "Check the address")
}

func TestACertificateForAnotherNameIsWarnedOf(t *testing.T) {
	isolate(t)
	certFile, keyFile := certtest.New(t, time.Now().Add(time.Hour), "cards.test").Write(t, t.TempDir())
	for public, want := range map[string]bool{"https://www.cards.test": true, "https://cards.test:8443/club": false} {
		t.Setenv("IMPATIENCE_PUBLIC_URL", public)
		log := boot(t, "--tls-cert", certFile, "--tls-key", keyFile).stopAndReadLog(t)
		if strings.Contains(log, "not for the site's address") != want {
			t.Errorf("at %q, want a warning: %v, but the log is %q", public, want, log)
		}
	}
}

func TestARedirectKeepsThePathAndQuery(t *testing.T) {
	for _, c := range []struct {
		public   *url.URL
		port     int
		from, to string
	}{
		{nil, 443, "http://a.example/r/AB?x=1", "https://a.example/r/AB?x=1"},
		{nil, 8443, "http://[::1]:8080/a%2Fb", "https://[::1]:8443/a%2Fb"},
		{&url.URL{Scheme: "https", Host: "a.example"}, 8443, "http://b.example//c.example/", "https://a.example//c.example/"},
	} {
		w := httptest.NewRecorder()
		redirectToHTTPS(c.public, c.port).ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), "GET", c.from, nil))
		if got := w.Header().Get("Location"); got != c.to || w.Code != http.StatusPermanentRedirect {
			t.Errorf("%s gave %d to %s, want %s", c.from, w.Code, got, c.to)
		}
	}
}

// These two only parse, so nothing is opened and no authority is asked.

func TestADomainMovesTheDefaultPorts(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_ADDR", "")
	t.Setenv("PORT", "8080") // as in the container
	for line, want := range map[string]string{
		"--domain https://Cards.Example.org/":                     "cards.example.org :443 :80",
		"--domain cards.example.org --addr :8080 --http-addr off": "cards.example.org :8080 ",
		"--tls-cert a --tls-key b":                                " :8080 ",
	} {
		o, err := parseOptions(strings.Fields(line), streams{})
		if got := o.https.domain + " " + o.addr + " " + o.https.httpAddr; err != nil || got != want {
			t.Errorf("%s gave %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestHTTPSFlagsThatCannotWorkSayWhy(t *testing.T) {
	isolate(t)
	for line, want := range map[string]string{
		"--tls-cert a":                                         "go together",
		"--http-addr :80":                                      "needs --domain or --tls-cert",
		"--acme-directory https://127.0.0.1:9":                 "needs --domain",
		"--acme-directory letsencrypt":                         "https URL",
		"--domain example.org:443":                             "no port",
		"--domain localhost":                                   "not a name on the internet",
		"--domain cards.local":                                 "not a name on the internet",
		"--domain example.org --tls-cert a --tls-key b":        "choose one",
		"--domain example.org --public-url http://example.org": "must begin with https://",
		"--tls-cert a --tls-key b --public-url http://a.test":  "must begin with https://",
	} {
		_, err := parseOptions(strings.Fields(line), streams{})
		says(t, fmt.Sprint(err), want)
	}
}
