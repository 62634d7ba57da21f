package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/caddyserver/certmagic"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/certtest"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s", what)
		}
	}
}

// node is a Domain behind real listeners.
type node struct {
	*Domain
	t    *testing.T
	addr string
	logs *telemetrytest.Recorder
}

// newNode listens on tlsAddr and httpAddr. Its domain is the test's own, since certmagic
// keeps a process's challenges by name.
func newNode(t *testing.T, ca *certtest.Authority, st store.Records, tlsAddr, httpAddr string) node {
	t.Helper()
	secure, err := new(net.ListenConfig).Listen(t.Context(), "tcp", tlsAddr)
	must(t, err)
	plain, err := new(net.ListenConfig).Listen(t.Context(), "tcp", httpAddr)
	must(t, err)
	n := node{t: t, addr: secure.Addr().String(), logs: telemetrytest.New()}
	n.Domain = NewDomain(DomainConfig{
		Name: domainOf(t), Directory: ca.Directory(), Addr: secure.Addr().(*net.TCPAddr),
		Store: st, Log: n.logs.Log, roots: certtest.Pool(ca.Endpoint.Cert),
	})
	site := &http.Server{TLSConfig: n.TLSConfig(), ErrorLog: log.New(n.logs, "", 0)}
	challenges := &http.Server{Handler: n.AnswerChallenges(http.NotFoundHandler())}
	var serving sync.WaitGroup
	serving.Go(func() { _ = site.ServeTLS(secure, "", "") })
	serving.Go(func() { _ = challenges.Serve(plain) })
	t.Cleanup(func() {
		_, _ = site.Close(), challenges.Close()
		serving.Wait()
	})
	return n
}

// anyPort is where no challenge is sent.
const anyPort = "127.0.0.1:0"

func domainOf(t *testing.T) string {
	name := strings.ToLower(strings.NewReplacer("/", ".", "_", "-").Replace(t.Name()))
	return name + ".test"
}

func (n node) run() {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { n.Run(ctx) })
	n.t.Cleanup(func() { cancel(); running.Wait() })
}

func (n node) isReady() bool {
	select {
	case <-n.Ready():
		return true
	default:
		return false
	}
}

// served returns the certificate that a client gets, which root must vouch for.
func (n node) served(root []byte) *x509.Certificate {
	n.t.Helper()
	dialer := tls.Dialer{Config: &tls.Config{ServerName: n.name, RootCAs: certtest.Pool(root)}}
	conn, err := dialer.DialContext(n.t.Context(), "tcp", n.addr)
	must(n.t, err)
	defer conn.Close()
	return conn.(*tls.Conn).ConnectionState().PeerCertificates[0]
}

// seed stores a pair as though the node's authority had issued it.
func (n node) seed(pair certtest.Pair) {
	n.t.Helper()
	issuer := n.issuer.IssuerKey()
	for name, data := range map[string][]byte{
		certmagic.StorageKeys.SiteCert(issuer, n.name):       pair.Cert,
		certmagic.StorageKeys.SitePrivateKey(issuer, n.name): pair.Key,
		certmagic.StorageKeys.SiteMeta(issuer, n.name):       []byte("{}"),
	} {
		must(n.t, n.magic.Storage.Store(n.t.Context(), name, data))
	}
}

func issued(t *testing.T, ca *certtest.Authority, want int) {
	t.Helper()
	if got := ca.Issued(); got != want {
		t.Errorf("the authority issued %d certificates, want %d", got, want)
	}
}

func TestEitherPortIsEnoughAndARestartReusesIt(t *testing.T) {
	t.Parallel()
	for _, open := range []string{"http", "tls"} {
		t.Run(open, func(t *testing.T) {
			t.Parallel()
			ca, st := certtest.NewAuthority(t), testbed.Embedded(t)
			ca.Start()
			tlsAddr, httpAddr := ca.TLSAddr, anyPort
			if open == "http" {
				tlsAddr, httpAddr = anyPort, ca.HTTPAddr
			}
			first, root := newNode(t, ca, st, tlsAddr, httpAddr), ca.Root()
			must(t, first.check(t.Context()))
			must(t, first.check(t.Context()))
			issued(t, ca, 1)

			ca.Stop()
			restarted := newNode(t, ca, st, anyPort, anyPort)
			must(t, restarted.check(t.Context()))
			if !restarted.isReady() || !restarted.served(root).Equal(first.served(root)) {
				t.Error("the restarted node does not serve the first certificate")
			}
		})
	}
}

func TestTwoNodesOrderOnceAndRenewOnce(t *testing.T) {
	testbed.Each(t, func(t *testing.T, st store.Store) {
		ca := certtest.NewAuthority(t)
		ca.Start()
		a, b := newNode(t, ca, st, ca.TLSAddr, ca.HTTPAddr), newNode(t, ca, st, anyPort, anyPort)
		checkBoth := func(want int) {
			t.Helper()
			errs := make(chan error, 2)
			go func() { errs <- a.check(t.Context()) }()
			go func() { errs <- b.check(t.Context()) }()
			must(t, <-errs)
			must(t, <-errs)
			issued(t, ca, want)
			if root := ca.Root(); !a.served(root).Equal(b.served(root)) {
				t.Error("the nodes serve different certificates")
			}
		}
		checkBoth(1)
		a.seed(certtest.New(t, inDays(29), a.name))
		checkBoth(2)
	})
}

func TestAFailedRenewalKeepsTheSiteUpAndIsRetried(t *testing.T) {
	t.Parallel()
	ca := certtest.NewAuthority(t)
	n := newNode(t, ca, testbed.Embedded(t), ca.TLSAddr, ca.HTTPAddr)
	old := certtest.New(t, inDays(5), n.name)
	n.seed(old)
	n.firstRetry = 10 * time.Millisecond
	n.run()
	eventually(t, "a warning", func() bool { return n.logs.Logged("WARN", "the old one stays", "can reach the authority") > 0 })
	if n.served(old.Cert); !n.isReady() {
		t.Error("a node with a valid certificate waits for its authority")
	}

	ca.Start()
	eventually(t, "a renewal", func() bool { return n.Expiry().After(inDays(80)) })
	n.served(ca.Root())
}

func TestAnExpiredOrHalfWrittenPairIsReplaced(t *testing.T) {
	t.Parallel()
	ca, st := certtest.NewAuthority(t), testbed.Embedded(t)
	n := newNode(t, ca, st, ca.TLSAddr, ca.HTTPAddr)
	expired := certtest.New(t, inDays(-1), n.name)
	n.seed(expired)
	if must(t, n.load(t.Context())); n.isReady() {
		t.Error("an expired certificate makes the node ready")
	}
	ca.Start()
	halfWritten := certtest.Pair{Cert: certtest.New(t, inDays(20), n.name).Cert, Key: expired.Key}
	for i, pair := range []certtest.Pair{expired, halfWritten} {
		n.seed(pair)
		must(t, n.check(t.Context()))
		issued(t, ca, i+1)
		n.served(ca.Root())
	}
}

func TestAFailureSaysWhatToCheck(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		prepare func(*testing.T, *certtest.Authority)
		want    string
	}{
		"down":    {func(*testing.T, *certtest.Authority) {}, "can reach the authority"},
		"closed":  {func(_ *testing.T, ca *certtest.Authority) { ca.Start() }, "port 80 reaches --http-addr"},
		"no DNS":  {func(_ *testing.T, ca *certtest.Authority) { ca.NoDNS = true; ca.Start() }, "records in DNS"},
		"refused": {func(t *testing.T, ca *certtest.Authority) { ca.Blocked = []string{domainOf(t)}; ca.Start() }, "will not issue"},
		"private": {func(t *testing.T, ca *certtest.Authority) { ca.Endpoint = certtest.New(t, inDays(1)); ca.Start() }, "SSL_CERT_FILE"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ca := certtest.NewAuthority(t)
			n := newNode(t, ca, testbed.Embedded(t), anyPort, anyPort)
			c.prepare(t, ca)
			n.run()
			eventually(t, "an error", func() bool { return n.logs.Logged("ERROR", "cannot get a certificate", "retry=1m0s") > 0 })
			if n.logs.Logged("ERROR", c.want) != 1 || n.isReady() || !n.Expiry().IsZero() {
				t.Errorf("want no certificate, and advice on %q", c.want)
			}
		})
	}
}
