package redistest

import (
	"errors"
	"net"
	"strings"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

func TestRestartKeepsPortAndData(t *testing.T) {
	s := Start(t)
	url := s.URL()
	s.Do("set", "key", "value")
	s.Stop()
	if s.kill != nil {
		t.Error("the server is still running")
	}
	s.Restart()
	if got := s.Do("get", "key"); got != "value" || s.URL() != url {
		t.Errorf("got %v at %s, want value at %s", got, s.URL(), url)
	}
}

func TestTakenPortIsNotMistakenForTheServer(t *testing.T) {
	var taken int
	s := start(t, nil, func(port int) []string {
		if taken == 0 {
			taken = port
			squatter, err := new(net.ListenConfig).Listen(t.Context(), "tcp", loopback(port))
			if err == nil { // otherwise it is taken already
				t.Cleanup(func() { _ = squatter.Close() })
			}
		}
		return nil
	})
	if got := s.Do("ping"); got != "PONG" || s.port == taken {
		t.Errorf("got %v on port %d, with %d taken", got, s.port, taken)
	}
}

func TestMissingProgramSaysWhatToInstall(t *testing.T) {
	t.Setenv("REDIS_SERVER", t.TempDir()+"/absent")
	err := new(Server).launch()
	if err == nil || errors.Is(err, errPortTaken) || !strings.Contains(err.Error(), "install redis-server") {
		t.Errorf("got %v", err)
	}
}
