package certtest

import (
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = time.Minute

// Authority is Pebble, the ACME server that Let's Encrypt makes for tests, with a DNS
// server that gives every name the address 127.0.0.1. Set its fields before Start.
type Authority struct {
	// HTTPAddr and TLSAddr are where it sends challenges. Nothing listens on them at first.
	HTTPAddr, TLSAddr string
	// Endpoint is the certificate of its own HTTPS, which its clients must trust.
	Endpoint Pair
	// Blocked are the names that it will not issue for.
	Blocked []string
	// NoDNS makes every name unknown.
	NoDNS bool
	// OCSP is the responder that its certificates name.
	OCSP string

	t                testing.TB
	addr, management string
	log              string
	stop             func()
}

// NewAuthority returns an authority that is down. It stops with the test.
func NewAuthority(t testing.TB) *Authority {
	t.Helper()
	if testing.Short() {
		t.Skip("a real authority runs in real time")
	}
	return &Authority{
		HTTPAddr: FreeAddr(t), TLSAddr: FreeAddr(t), Endpoint: New(t, time.Now().Add(24*time.Hour)),
		t: t, addr: FreeAddr(t), management: FreeAddr(t),
	}
}

// FreeAddr returns an address on loopback that is this test's alone.
func FreeAddr(t testing.TB) string {
	t.Helper()
	return redistest.ClaimPort(t).LocalAddr().String()
}

// Directory returns the authority's URL.
func (a *Authority) Directory() string { return "https://" + a.addr + "/dir" }

// Start returns once the authority answers.
func (a *Authority) Start() {
	t := a.t
	t.Helper()
	dir := t.TempDir()
	certFile, keyFile := a.Endpoint.Write(t, dir)
	config, err := json.Marshal(map[string]any{"pebble": map[string]any{
		"listenAddress": a.addr, "managementListenAddress": a.management,
		"certificate": certFile, "privateKey": keyFile,
		"httpPort": netip.MustParseAddrPort(a.HTTPAddr).Port(), "tlsPort": netip.MustParseAddrPort(a.TLSAddr).Port(),
		"domainBlocklist": a.Blocked, "ocspResponderURL": a.OCSP,
		"certificateValidityPeriod": Lifetime / time.Second,
	}})
	must(t, err)
	configFile := filepath.Join(dir, "pebble.json")
	must(t, os.WriteFile(configFile, config, 0o600))

	a.log = filepath.Join(dir, "pebble.log")
	a.stop = start(t, a.log, "pebble", "-config", configFile, "-dnsserver", a.startDNS(dir))
	awaitListener(t, a.addr, a.log)
	awaitListener(t, a.management, a.log)
}

func (a *Authority) startDNS(dir string) (addr string) {
	a.t.Helper()
	claim := redistest.ClaimPort(a.t)
	addr = claim.LocalAddr().String()
	must(a.t, claim.Close()) // the server's own UDP socket takes its place
	answer := "127.0.0.1"
	if a.NoDNS {
		answer = ""
	}
	log := filepath.Join(dir, "dns.log")
	start(a.t, log, "pebble-challtestsrv", "-dns01", addr, "-defaultIPv4", answer, "-defaultIPv6", "",
		"-management", "127.0.0.1:0", "-http01", "", "-https01", "", "-tlsalpn01", "")
	awaitListener(a.t, addr, log)
	return addr
}

// Stop takes the authority down.
func (a *Authority) Stop() { a.stop() }

// Issued returns how many certificates it has issued since it was started.
func (a *Authority) Issued() int {
	a.t.Helper()
	log, err := os.ReadFile(a.log)
	must(a.t, err)
	return strings.Count(string(log), "Issued certificate serial")
}

// Root returns the root of the certificates that it issues, in PEM.
func (a *Authority) Root() []byte {
	a.t.Helper()
	req, err := http.NewRequestWithContext(a.t.Context(), http.MethodGet, "https://"+a.management+"/roots/0", http.NoBody)
	must(a.t, err)
	transport := http.Transport{TLSClientConfig: &tls.Config{RootCAs: Pool(a.Endpoint.Cert)}, DisableKeepAlives: true}
	resp, err := transport.RoundTrip(req)
	must(a.t, err)
	defer resp.Body.Close()
	root, err := io.ReadAll(resp.Body)
	must(a.t, err)
	return root
}

func start(t testing.TB, logFile, program string, args ...string) (stop func()) {
	t.Helper()
	log, err := os.Create(logFile)
	must(t, err)
	defer log.Close()
	cmd := exec.CommandContext(t.Context(), program, args...)
	// By default Pebble delays and refuses at random.
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	cmd.Stdout, cmd.Stderr = log, log
	redistest.DieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v; make setup installs it", err)
	}
	stop = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	t.Cleanup(stop)
	return stop
}

func awaitListener(t testing.TB, addr, logFile string) {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", addr); err == nil {
			_ = conn.Close()
			return
		}
	}
	log, _ := os.ReadFile(logFile)
	t.Fatalf("nothing listens on %s: %s", addr, log)
}
