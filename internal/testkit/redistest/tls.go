package redistest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// StartTLS is Start for a server that also takes TLS connections, from clients with a
// certificate. It returns the rediss:// URL, whose options name the files needed.
func StartTLS(t testing.TB, config ...string) (*Server, *url.URL) {
	t.Helper()
	dir := t.TempDir()
	cert, key := filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	if err := writeCertificate(cert, key); err != nil {
		t.Fatal(err)
	}
	var port int
	s := start(t, nil, func(int) []string {
		port = reservePort(t)
		return append([]string{
			fmt.Sprint("tls-port ", port),
			fmt.Sprintf("tls-cert-file %q", cert), fmt.Sprintf("tls-key-file %q", key), fmt.Sprintf("tls-ca-cert-file %q", cert),
		}, config...)
	})
	options := url.Values{"ca": {cert}, "cert": {cert}, "key": {key}}
	return s, &url.URL{Scheme: "rediss", Host: loopback(port), RawQuery: options.Encode()}
}

// writeCertificate makes one certificate for 127.0.0.1 that serves as server's, client's and authority.
func writeCertificate(certFile, keyFile string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "redistest"
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}), 0o600),
		os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600),
	)
}
