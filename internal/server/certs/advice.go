package certs

import (
	"crypto/tls"
	"errors"
	"net/url"

	"github.com/mholt/acmez/v3/acme"
)

// advice says what an operator should check after a failure to get a certificate.
func advice(err error) string {
	if problem, refused := errors.AsType[acme.Problem](err); refused {
		return adviceOnRefusal(problem)
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return "that this machine has CA certificates and the right time; for a private authority, name its root in SSL_CERT_FILE"
	}
	if _, unreachable := errors.AsType[*url.Error](err); unreachable {
		return "that this machine can reach the authority: its own DNS, a firewall on outgoing HTTPS, and any --acme-directory"
	}
	return "that the store and the authority are up, and that any --acme-directory is the URL of an ACME directory"
}

func adviceOnRefusal(problem acme.Problem) string {
	switch problem.Type {
	case acme.ProblemTypeDNS:
		return "that the domain has an A or AAAA record in DNS with this machine's public address; a new record can take an hour to spread"
	case acme.ProblemTypeConnection, acme.ProblemTypeTLS, acme.ProblemTypeUnauthorized, acme.ProblemTypeIncorrectResponse:
		return "that the domain's A and AAAA records in DNS all lead to this machine, " +
			"and that port 80 reaches --http-addr or port 443 reaches --addr, through any firewall or router"
	case acme.ProblemTypeCAA:
		return "that the domain's CAA records in DNS allow this authority"
	case acme.ProblemTypeRejectedIdentifier:
		return "the spelling of --domain, for which this authority will not issue"
	case acme.ProblemTypeRateLimited:
		return "when the authority's rate limit ends, and that the store is kept across restarts, since each empty one orders again"
	case acme.ProblemTypeExternalAccountRequired:
		return "for another authority, since this one wants an external account; or get a certificate from it yourself and use --tls-cert"
	}
	return "the authority's reason, which is in the error; the usual causes are the domain's records in DNS, and closed ports 80 and 443"
}
