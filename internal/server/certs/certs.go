// Package certs supplies the certificate of a site that serves HTTPS itself: the
// operator's own files, or one that an ACME authority issues for a domain.
package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"sync/atomic"
	"time"
)

// Source is where a site's certificate comes from.
type Source interface {
	// TLSConfig returns a server's settings, which always offer the latest certificate.
	TLSConfig() *tls.Config
	// AnswerChallenges wraps the handler of plain HTTP, to answer what an authority asks there.
	AnswerChallenges(next http.Handler) http.Handler
	// Ready is closed once there is a certificate to start with.
	Ready() <-chan struct{}
	// Leaf returns the latest certificate, or nil if there is none yet.
	Leaf() *x509.Certificate
	// Expiry returns when the latest certificate expires, or the zero time if there is none yet.
	Expiry() time.Time
	// Run keeps the certificate up to date until ctx ends. After a failure, which it
	// logs, the last good certificate is still offered.
	Run(ctx context.Context)
}

// current is the certificate on offer.
type current struct {
	cert atomic.Pointer[tls.Certificate]
}

// Leaf implements [Source].
func (c *current) Leaf() *x509.Certificate {
	if cert := c.cert.Load(); cert != nil {
		return cert.Leaf
	}
	return nil
}

// Expiry implements [Source].
func (c *current) Expiry() time.Time {
	if leaf := c.Leaf(); leaf != nil {
		return leaf.NotAfter
	}
	return time.Time{}
}

// sleep waits for d, and reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
