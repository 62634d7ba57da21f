package certs

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// reloadInterval is how often the files are read. Polling also follows a symbolic link
// that is repointed, which is how certbot and Kubernetes replace them.
const reloadInterval = 5 * time.Second

// Files is a [Source] that reads a certificate chain and its key from PEM files.
type Files struct {
	current
	certFile, keyFile string
	log               *slog.Logger
}

// OpenFiles reads the pair, which may be in one file.
func OpenFiles(certFile, keyFile string, log *slog.Logger) (*Files, error) {
	f := &Files{certFile: certFile, keyFile: keyFile, log: log}
	cert, err := f.read()
	if err != nil {
		return nil, err
	}
	f.cert.Store(cert)
	if err := checkDates(cert); err != nil {
		log.Warn("browsers will refuse the certificate; replace the files", "file", certFile, "error", err)
	}
	return f, nil
}

// TLSConfig implements [Source].
func (f *Files) TLSConfig() *tls.Config {
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return f.cert.Load(), nil }}
}

// AnswerChallenges implements [Source]. There are none.
func (*Files) AnswerChallenges(next http.Handler) http.Handler { return next }

// Ready implements [Source]. It is closed already.
func (*Files) Ready() <-chan struct{} {
	ready := make(chan struct{})
	close(ready)
	return ready
}

// Run implements [Source]. It logs a lasting problem once.
func (f *Files) Run(ctx context.Context) {
	var logged string
	for sleep(ctx, reloadInterval) {
		switch err := f.reload(); {
		case err == nil:
			logged = ""
		case err.Error() != logged:
			logged = err.Error()
			f.log.Warn("cannot use the new certificate, so the old one stays", "file", f.certFile, "error", err)
		}
	}
}

func (f *Files) reload() error {
	cert, err := f.read()
	if err != nil || slices.EqualFunc(cert.Certificate, f.cert.Load().Certificate, bytes.Equal) {
		return err
	}
	if err := checkDates(cert); err != nil {
		return err
	}
	f.cert.Store(cert)
	f.log.Info("reloaded the certificate", "file", f.certFile, "expires", cert.Leaf.NotAfter)
	return nil
}

func (f *Files) read() (*tls.Certificate, error) {
	chain, chainErr := readPEM(f.certFile)
	key, keyErr := readPEM(f.keyFile)
	if err := errors.Join(chainErr, keyErr); err != nil {
		return nil, err
	}
	cert, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", f.certFile, f.keyFile, err)
	}
	// X509KeyPair passes over a block that it cannot decode, which would leave a chain incomplete.
	if bytes.Count(chain, []byte("-----BEGIN CERTIFICATE")) != len(cert.Certificate) {
		return nil, fmt.Errorf("a certificate in %s is cut short or damaged", f.certFile)
	}
	return &cert, nil
}

func readPEM(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

func checkDates(cert *tls.Certificate) error {
	if now := time.Now(); now.Before(cert.Leaf.NotBefore) || now.After(cert.Leaf.NotAfter) {
		return fmt.Errorf("it is valid only from %v to %v", cert.Leaf.NotBefore, cert.Leaf.NotAfter)
	}
	return nil
}
