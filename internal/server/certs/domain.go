package certs

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	checkInterval = 10 * time.Minute
	storePoll     = time.Second
	checkTimeout  = 5 * time.Minute
	// Authorities limit failed orders, so the wait after one doubles between these.
	firstRetry, lastRetry = time.Minute, time.Hour
)

// DomainConfig says which certificate to get, and from whom.
type DomainConfig struct {
	Name      string       // as ParseDomain returns it
	Directory string       // the authority's URL; empty for Let's Encrypt
	Addr      *net.TCPAddr // where the site is already listening
	Store     store.Records
	Log       *slog.Logger

	roots *x509.CertPool // that vouch for the authority; nil for the system's
}

// Domain is a [Source] that gets and renews a certificate by ACME. Nodes on one store
// share the certificate, and each answers the challenges of any other's order.
type Domain struct {
	current
	name   string
	log    *slog.Logger
	magic  *certmagic.Config
	cache  *certmagic.Cache
	issuer *certmagic.ACMEIssuer

	firstRetry time.Duration
	ready      chan struct{}
	markReady  func()
}

// NewDomain returns a Domain that has no certificate until it is run.
func NewDomain(c DomainConfig) *Domain {
	d := &Domain{name: c.Name, log: c.Log.With("domain", c.Name), firstRetry: firstRetry, ready: make(chan struct{})}
	d.markReady = sync.OnceFunc(func() { close(d.ready) })
	logger := zapLogger(c.Log)
	d.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return d.magic, nil },
		Logger:           logger,
	})
	d.cache.Stop() // its renewals would outlive Run, and keep their errors to themselves
	d.magic = certmagic.New(d.cache, certmagic.Config{
		Storage:             NewStorage(c.Store),
		DisableStorageCheck: true, // taking the lock proves as much
		OCSP:                certmagic.OCSPConfig{DisableStapling: true},
		Logger:              logger,
	})
	d.issuer = certmagic.NewACMEIssuer(d.magic, certmagic.ACMEIssuer{
		CA:           cmp.Or(c.Directory, certmagic.LetsEncryptProductionCA),
		TrustedRoots: c.roots,
		Agreed:       true,
		Logger:       logger,
		// Certmagic opens these ports for a challenge unless they are in use, as this one is.
		ListenHost:     c.Addr.IP.String(),
		AltHTTPPort:    c.Addr.Port,
		AltTLSALPNPort: c.Addr.Port,
	})
	d.issuer.TestCA = "" // no second authority, even for retries
	d.magic.Issuers = []certmagic.Issuer{unattended{d.issuer}}
	return d
}

// unattended keeps an issuer from asking for an e-mail address on the terminal.
type unattended struct{ *certmagic.ACMEIssuer }

func (u unattended) PreCheck(ctx context.Context, names []string, _ bool) error {
	return u.ACMEIssuer.PreCheck(ctx, names, false)
}

// Ready implements [Source]. A stored certificate that has expired does not count.
func (d *Domain) Ready() <-chan struct{} { return d.ready }

// TLSConfig implements [Source]. It also answers TLS-ALPN challenges.
func (d *Domain) TLSConfig() *tls.Config {
	return &tls.Config{GetCertificate: d.certificate, NextProtos: []string{"h2", "http/1.1", acmez.ACMETLS1Protocol}}
}

func (d *Domain) certificate(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if slices.Equal(hello.SupportedProtos, []string{acmez.ACMETLS1Protocol}) {
		return d.magic.GetCertificate(hello)
	}
	if cert := d.cert.Load(); cert != nil {
		return cert, nil
	}
	return nil, errors.New("no certificate yet")
}

// AnswerChallenges implements [Source]. Other requests reach next once there is a certificate.
func (d *Domain) AnswerChallenges(next http.Handler) http.Handler {
	return d.issuer.HTTPChallengeHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if d.cert.Load() == nil {
			http.Error(w, "This site is waiting for its certificate. If that lasts, the server's log says why.", http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	}))
}

// Run implements [Source].
func (d *Domain) Run(ctx context.Context) {
	for retry := d.firstRetry; ctx.Err() == nil; {
		wait := checkInterval
		switch err := d.check(ctx); {
		case ctx.Err() != nil:
			return
		case err == nil:
			retry = d.firstRetry
		default:
			wait, retry = retry, min(2*retry, lastRetry)
			d.logFailure(err, wait)
		}
		d.rest(ctx, wait)
	}
}

// rest waits between checks. With no valid certificate, it takes any that another node stores meanwhile.
func (d *Domain) rest(ctx context.Context, wait time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for !d.valid() && sleep(ctx, storePoll) {
		_ = d.load(ctx) // the next check reports a lasting failure
	}
	<-ctx.Done()
}

func (d *Domain) valid() bool { return d.Expiry().After(time.Now()) }

func (d *Domain) logFailure(err error, wait time.Duration) {
	log := d.log.With("check", advice(err), "retry", wait.String(), "error", err)
	if d.valid() {
		log.Warn("cannot check or renew the certificate, so the old one stays", "expires", d.Expiry())
	} else {
		log.Error("cannot get a certificate, so browsers cannot open the site")
	}
}

// check offers the stored certificate at once, and then replaces it if it is due.
func (d *Domain) check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	err := d.load(ctx)
	switch {
	case errors.Is(err, store.ErrUnavailable):
		return err
	case err == nil:
		err = d.magic.ManageSync(ctx, []string{d.name})
		d.emptyCache()
	default:
		// There is none, or a renewal has written only its key. Under the lock, this
		// orders one unless another node has done so.
		d.log.Info("getting a certificate", "authority", d.issuer.CA)
		err = d.magic.RenewCertSync(ctx, d.name, false)
	}
	if err != nil {
		return err
	}
	return d.load(ctx)
}

func (d *Domain) load(ctx context.Context) error {
	stored, err := d.magic.CacheManagedCertificate(ctx, d.name)
	if err != nil {
		return err
	}
	d.emptyCache()
	old := d.cert.Swap(&stored.Certificate)
	if old == nil || !old.Leaf.Equal(stored.Leaf) {
		d.log.Info("using a certificate", "expires", stored.Leaf.NotAfter)
	}
	if d.valid() {
		d.markReady()
	}
	return nil
}

// emptyCache makes certmagic's next call start from the store, which may have a newer certificate.
func (d *Domain) emptyCache() {
	d.cache.RemoveManaged([]certmagic.SubjectIssuer{{Subject: d.name}})
}
