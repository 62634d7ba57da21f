package certs

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/impatience-race/impatience/internal/testkit/certtest"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

// inDays returns a time that a certificate can hold exactly.
func inDays(n int) time.Time {
	return time.Now().Add(time.Duration(n) * 24 * time.Hour).Truncate(time.Second)
}

func TestTheOldPairStaysUntilTheNewIsWholeAndValid(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, log := t.TempDir(), telemetrytest.New()
		oldExpiry, nextExpiry := inDays(10), inDays(80)
		old, next, issuer := certtest.New(t, oldExpiry), certtest.New(t, nextExpiry), certtest.New(t, nextExpiry)
		certFile, keyFile := old.Write(t, dir)
		files, err := OpenFiles(certFile, keyFile, log.Log)
		if err != nil {
			t.Fatal(err)
		}
		go files.Run(t.Context())
		offersSoon := func(want time.Time, warning string) {
			t.Helper()
			time.Sleep(3 * reloadInterval)
			synctest.Wait()
			if cert, _ := files.TLSConfig().GetCertificate(nil); !cert.Leaf.NotAfter.Equal(want) || !files.Expiry().Equal(want) {
				t.Errorf("%s: the certificate expires at %v, want %v", warning, cert.Leaf.NotAfter, want)
			}
			if n := log.Logged(warning); n != 1 {
				t.Errorf("%q is logged %d times", warning, n)
			}
		}

		for warning, bad := range map[string]certtest.Pair{
			"does not match":            {Cert: next.Cert, Key: old.Key},
			"data in certificate input": {Key: next.Key},
			"data in key input":         {Cert: next.Cert, Key: next.Key[:100]},
			"cut short":                 {Cert: slices.Concat(next.Cert, issuer.Cert[:200]), Key: next.Key},
			"to 1999-12-31":             certtest.New(t, time.Date(1999, 12, 31, 0, 0, 0, 0, time.UTC)),
			"to 2001-01-01":             certtest.New(t, time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)),
		} {
			bad.Write(t, dir)
			offersSoon(oldExpiry, warning)
		}
		if err := os.Remove(keyFile); err != nil {
			t.Fatal(err)
		}
		offersSoon(oldExpiry, "no such file")
		next.Write(t, dir)
		offersSoon(nextExpiry, "reloaded")
	})
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	expiry := inDays(30)
	pair := certtest.New(t, expiry)
	for name, save := range map[string]func([]byte) []byte{
		"CRLF":        func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n")) },
		"BOM":         func(b []byte) []byte { return append([]byte("\ufeff"), b...) },
		"no newline":  bytes.TrimSpace,
		"a preamble":  func(b []byte) []byte { return append([]byte("Bag Attributes\n"), b...) },
		"in one file": func([]byte) []byte { return slices.Concat(pair.Key, pair.Cert) },
		"UTF-16": func(b []byte) []byte {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(b)
			return wide
		},
	} {
		certFile, keyFile := certtest.Pair{Cert: save(pair.Cert), Key: save(pair.Key)}.Write(t, t.TempDir())
		if files, err := OpenFiles(certFile, keyFile, telemetrytest.New().Log); err != nil || !files.Expiry().Equal(expiry) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnExpiredPairStartsWithAWarningAndASwappedOneDoesNot(t *testing.T) {
	log := telemetrytest.New()
	certFile, keyFile := certtest.New(t, inDays(-1)).Write(t, t.TempDir())
	if _, err := OpenFiles(certFile, keyFile, log.Log); err != nil || log.Logged("browsers will refuse") != 1 {
		t.Errorf("got %v, or no warning", err)
	}
	if _, err := OpenFiles(keyFile, certFile, log.Log); err == nil || !strings.Contains(err.Error(), "switched") {
		t.Errorf("got %v", err)
	}
}
