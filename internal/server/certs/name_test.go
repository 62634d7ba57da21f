package certs

import (
	"strings"
	"testing"
)

func TestADomainIsReadAsPeopleTypeIt(t *testing.T) {
	for want, typed := range map[string][]string{
		"cards.example.org": {
			"cards.example.org", " Cards.Example.ORG\r\n", "cards.example.org.", "cards.example.org/",
			"https://cards.example.org/", "HTTP://CARDS.EXAMPLE.ORG./", "ｃａｒｄｓ。example.org", "\ufeffcards.example.org\u00a0",
		},
		"xn--bcher-kva.example": {"bücher.example", "https://BÜCHER.example/", "bu\u0308cher.example", "XN--bcher-kva.example"},
		"xn--strae-oqa.example": {"straße.example"},
	} {
		for _, text := range typed {
			if got, err := ParseDomain(text); got != want {
				t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
			}
		}
	}
}

func TestWhatIsNoDomainSaysWhy(t *testing.T) {
	for want, typed := range map[string][]string{
		"one name":   {"", "*.example.org", "a.example,b.example", "a.example b.example", "ann@example.org", "ftp://example.org"},
		"no port":    {"example.org:8443", "https://example.org:443/"},
		"no path":    {"example.org/cards", "example.org?a"},
		"IP address": {"192.0.2.1", "https://192.0.2.1/", "2001:db8::1", "https://[2001:db8::1]"},
		"hyphens":    {"a..example", ".example.org", "-a.example", "a_b.example", "example.org..", ".", strings.Repeat("a", 64) + ".example"},
	} {
		for _, text := range typed {
			if got, err := ParseDomain(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gave %q, %v; want an error about %q", text, got, err, want)
			}
		}
	}
}
