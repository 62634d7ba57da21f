package redisstore

import (
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestATLSServerCanBeTrustedByNameOrNotChecked(t *testing.T) {
	t.Parallel()
	_, address := redistest.StartTLS(t)
	byName := strings.Replace(address.String(), "127.0.0.1", "localhost", 1) // which its certificate lacks
	unknownAuthority := regexp.MustCompile(`ca=[^&]*&`).ReplaceAllString(address.String(), "")
	for url, connects := range map[string]bool{
		byName:                                  false,
		byName + "&server_name=127.0.0.1":       true,
		unknownAuthority:                        false,
		unknownAuthority + "&skip_verify=true":  true,
		unknownAuthority + "&skip_verify=maybe": false,
	} {
		s, err := Open(t.Context(), url, slog.New(slog.DiscardHandler))
		if err == nil {
			err = s.Close()
		}
		if (err == nil) != connects {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestAServerWithNoTLSIsNamedAsTheLikelyCause(t *testing.T) {
	t.Parallel()
	url := strings.Replace(redistest.Start(t).URL(), "redis:", "rediss:", 1)
	if _, err := Open(t.Context(), url, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "no TLS") {
		t.Errorf("got %v", err)
	}
}
