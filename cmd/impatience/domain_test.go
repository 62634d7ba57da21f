package main

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/certtest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// asProgram makes the test binary act as impatience. Nodes with a domain need processes of their
// own: within one, certmagic passes challenges in memory, and SSL_CERT_FILE is read only once.
const asProgram = "RUN_AS_IMPATIENCE"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

// process is a command that writes both of its streams to a file.
type process struct {
	*exec.Cmd
	t    *testing.T
	file string
}

func spawn(t *testing.T, env []string, args ...string) process {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	output, err := os.CreateTemp(t.TempDir(), "output")
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	p := process{exec.CommandContext(t.Context(), self, args...), t, output.Name()}
	p.Env, p.Stdout, p.Stderr = slices.Concat(env, []string{asProgram + "=1", "GORACE=atexit_sleep_ms=0"}), output, output
	redistest.DieWithParent(p.Cmd)
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Wait() })
	return p
}

func (p process) output() string {
	text, _ := os.ReadFile(p.file)
	return string(text)
}

func (p process) await(text string) {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(p.output(), text); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%v never said %q: %s", p.Args[1:], text, p.output())
		}
	}
}

func (p process) exits(status int, want ...string) {
	p.t.Helper()
	if _ = p.Wait(); p.ProcessState.ExitCode() != status {
		p.t.Errorf("%v exited with %v, want %d: %s", p.Args[1:], p.ProcessState, status, p.output())
	}
	says(p.t, p.output(), want...)
}

func (p process) interrupt() {
	p.t.Helper()
	if err := p.Process.Signal(os.Interrupt); err != nil {
		p.t.Fatal(err)
	}
	p.exits(0)
}

func TestADomainFromItsFirstStartToARestoredBackup(t *testing.T) {
	isolate(t)
	// Whatever is meant for another host, or for OCSP, ends here.
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a node asked for %s %s", r.Host, r.URL)
		w.WriteHeader(http.StatusBadGateway)
	}))
	defer elsewhere.Close()
	ca, redis, home := certtest.NewAuthority(t), redistest.Start(t).URL(), t.TempDir()
	ca.OCSP = elsewhere.URL
	endpoint, _ := ca.Endpoint.Write(t, t.TempDir())
	env := []string{
		"IMPATIENCE_DOMAIN=https://LocalHost./", "IMPATIENCE_ACME_DIRECTORY=" + ca.Directory(), "SSL_CERT_FILE=" + endpoint,
		"IMPATIENCE_ADDR=" + ca.TLSAddr, "IMPATIENCE_HTTP_ADDR=" + ca.HTTPAddr, "IMPATIENCE_ADMIN_TOKEN=an-operator's-secret",
		"HOME=" + home, "HTTP_PROXY=" + elsewhere.URL, "HTTPS_PROXY=" + elsewhere.URL,
	}
	_, port, _ := net.SplitHostPort(ca.TLSAddr)
	site := "https://localhost:" + port

	// With its authority down, the first node stays up and says why it is of no use.
	front := spawn(t, env, "--redis", redis, "--countdown", "0s")
	front.await("cannot get a certificate")
	says(t, fetch(t, "GET", "http://"+ca.HTTPAddr, nil).body, "waiting for its certificate")
	spawn(t, env, "health").exits(1, "once it has a certificate")
	if strings.Contains(front.output(), "is running") {
		t.Errorf("a node with no certificate greets: %s", front.output())
	}

	// The second orders, but only the first can be reached to answer the challenge.
	ca.Start()
	hidden := spawn(t, env, "--redis", redis, "--addr", "127.0.0.1:0", "--http-addr", "off")
	hidden.await("Friends:")
	hidden.interrupt()
	front.await("Friends: " + site + "\n")
	root := ca.Root()
	trust := &tls.Config{RootCAs: certtest.Pool(root)}
	first := fetch(t, "POST", site+"/api/v1/players", trust)
	says(t, first.Proto+" "+first.Header.Get("Set-Cookie"), "HTTP/2.0", "Secure")
	says(t, fetch(t, "GET", "http://"+ca.HTTPAddr+"/daily", nil).Header.Get("Location"), site+"/daily")

	rootFile := filepath.Join(t.TempDir(), "root.pem")
	if err := os.WriteFile(rootFile, root, 0o600); err != nil {
		t.Fatal(err)
	}
	trusting := append(slices.Clone(env), "SSL_CERT_FILE="+rootFile)
	spawn(t, env, "health").exits(0)
	spawn(t, env, "admin", "link").exits(0, site+"/admin")
	spawn(t, env, "admin", "link", "--admin-token", "", "--redis", redis).exits(0, site+"/admin")
	spawn(t, trusting, "admin", "link", "--url", site).exits(0, site+"/admin")
	spawn(t, trusting, strings.Fields("load "+site+" --racers 2 --interval 50ms --ramp 0s --warmup 0s --duration 200ms")...).exits(0)

	backup, data := piped(t, "", 0, []string{"export", "--redis", redis}), t.TempDir()
	front.interrupt()
	if n := ca.Issued(); n != 1 {
		t.Errorf("the authority issued %d certificates", n)
	}
	ca.Stop()
	piped(t, backup, 0, []string{"import", "--data", data})
	restored := spawn(t, env, "--data", data)
	restored.await("Friends:")
	if !fetch(t, "GET", site, trust).TLS.PeerCertificates[0].Equal(first.TLS.PeerCertificates[0]) {
		t.Error("the restored site has another certificate")
	}
	restored.interrupt()
	if files, _ := os.ReadDir(home); len(files) > 0 {
		t.Errorf("the home folder has %v", files)
	}
}
