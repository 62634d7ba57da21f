package certs

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"

	"github.com/caddyserver/certmagic"
	"golang.org/x/net/idna"
)

var dnsName = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// ParseDomain returns a domain as certificates spell it. It takes one as people write
// it: in any case or script, with a final dot, or as the address of its home page.
func ParseDomain(text string) (string, error) {
	text = strings.TrimSpace(text)
	if _, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		return "", errAddress
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	switch {
	case err != nil, u.Scheme != "https" && u.Scheme != "http", u.User != nil, u.Host == "", strings.ContainsAny(u.Host, ",*"):
		return "", errors.New("want one name with no wildcard, such as cards.example.org")
	case u.Port() != "":
		return "", errors.New("want a name with no port; --addr sets the port")
	case strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "":
		return "", errors.New("want a name with no path; --public-url can give the site one")
	}
	name, err := dnsName.ToASCII(strings.TrimSuffix(u.Hostname(), "."))
	switch {
	case certmagic.SubjectIsIP(strings.TrimSuffix(u.Hostname(), ".")):
		return "", errAddress
	case err != nil || !certmagic.SubjectQualifiesForCert(name):
		return "", errors.New("want a name of letters, digits and hyphens between dots, such as cards.example.org")
	}
	return name, nil
}

var errAddress = errors.New("want a name, not an IP address; give the address a name in DNS, or use --tls-cert")

// IsPublic reports whether a public authority could issue a certificate for domain.
func IsPublic(domain string) bool {
	return strings.Contains(domain, ".") && certmagic.SubjectQualifiesForPublicCert(domain)
}
