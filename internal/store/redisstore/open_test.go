package redisstore

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// journal is a log that a test can read while the store writes to it.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

func openLogged(t *testing.T, url string) (*Store, *journal) {
	t.Helper()
	j := new(journal)
	return openWith(t, url, slog.New(slog.NewTextHandler(j, nil)), patience), j
}

// refused checks that Open fails, mentioning want and not the password "secret".
func refused(t *testing.T, url, want string) {
	t.Helper()
	s, err := dial(t.Context(), url, quiet, patience)
	if err == nil {
		must(t, s.Close())
		t.Fatalf("%s opened", url)
	}
	if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
		t.Errorf("%s gave %q, want a mention of %q", url, err, want)
	}
}

func TestOpenSaysWhenRedisIsUnreachable(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	silent := server.Proxy()
	silent.Blackhole()
	if _, err := Open(t.Context(), silent.URL(), quiet); err == nil || !strings.Contains(err.Error(), "cannot reach Redis") {
		t.Errorf("a silent Redis gave %v", err)
	}

	server.Stop()
	refused(t, "redis://:secret@"+server.Addr(), "cannot reach Redis at "+server.URL())
	refused(t, "redis+cluster://:secret@"+server.Addr(), "cannot reach Redis")
	refused(t, "redis+sentinel://:secret@"+server.Addr()+"/main?sentinel_password=secret", "cannot reach Redis")
	refused(t, "redis:/:secret@"+server.Addr(), "bad Redis URL")
}

func TestOpenSaysWhatIsWrongWithALogin(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "requirepass right-secret", "user deaf on >secret ~* +@all resetchannels")
	for _, login := range []string{"", ":wrong-secret@", "nobody:right-secret@"} {
		refused(t, "redis://"+login+server.Addr(), "check the user name and password")
	}
	refused(t, "redis://deaf:secret@"+server.Addr(), "cannot use Redis")
	refused(t, "redis://:right-secret@"+server.Addr()+"/99", "DB index is out of range")
	if s := open(t, "redis://:right-secret@"+server.Addr()); s.String() != server.URL() {
		t.Errorf("the store calls itself %s", s)
	}
}

func TestOpenSaysWhenTheSchemeDoesNotFit(t *testing.T) {
	t.Parallel()
	set := redistest.StartSentinel(t)
	refused(t, set.Watcher.URL(), "use redis+sentinel://")
	refused(t, set.Replica.URL(), "it is a replica")
	refused(t, "redis+cluster://"+set.Primary.Addr(), "cluster support disabled")
	refused(t, set.URL()+"-misspelt", "impatience-misspelt")

	set.Watcher.Do("acl", "setuser", "default", ">watcher-secret")
	refused(t, set.URL(), "password")
	open(t, set.URL()+"?sentinel_password=watcher-secret")
}

func TestOpenChecksTheServersCertificate(t *testing.T) {
	t.Parallel()
	_, address := redistest.StartTLS(t)
	options := address.Query()
	options.Del("ca")
	address.RawQuery = options.Encode()
	refused(t, address.String(), "certificate")
}

func TestOpenOverASocket(t *testing.T) {
	t.Parallel()
	socket := filepath.Join(t.TempDir(), "s")
	server := redistest.Start(t, fmt.Sprintf("unixsocket %q", socket))
	version, err := open(t, "unix://"+socket+"?db=2").Put(t.Context(), "key", nil, 0, 0)
	must(t, err)
	if record, err := store.Get(t.Context(), open(t, server.URL()+"/2"), "key"); err != nil || record.Version != version {
		t.Errorf("got %+v, %v", record, err)
	}
}

func TestOpenLeavesANewerLayoutAlone(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	must(t, open(t, server.URL()).Close())
	if got := server.Do("incr", layoutKey); got != int64(layout+1) {
		t.Fatalf("the next layout is %v", got)
	}
	if _, err := dial(t.Context(), server.URL(), quiet, patience); !errors.Is(err, store.ErrNewerFormat) {
		t.Errorf("got %v", err)
	}
	if got := server.Do("get", layoutKey); got != fmt.Sprint(layout+1) {
		t.Errorf("the layout became %v", got)
	}
}

func TestOpenWarnsOfSettingsThatLoseData(t *testing.T) {
	t.Parallel()
	const volatile, evicting, secretive = "appendonly no", "maxmemory-policy allkeys-lru", "user default on nopass ~* &* +@all -info"
	for _, c := range []struct {
		config []string
		want   [2]bool
	}{
		{nil, [2]bool{false, false}},
		{[]string{volatile}, [2]bool{true, false}},
		{[]string{evicting}, [2]bool{false, true}},
		{[]string{volatile, evicting, secretive}, [2]bool{false, false}},
	} {
		_, log := openLogged(t, redistest.Start(t, c.config...).URL())
		text := log.String()
		if got := [2]bool{strings.Contains(text, "appendonly yes"), strings.Contains(text, "noeviction")}; got != c.want {
			t.Errorf("%q logged %q", c.config, text)
		}
	}
}

func TestOnlyAnOldVersionIsRefused(t *testing.T) {
	for version, fits := range map[string]bool{"6.2.14": false, "7.0.0": true, "10.0.0": true, "": true} {
		if err := (info{"redis_version": version}).checkSuitable(standalone); (err == nil) != fits {
			t.Errorf("version %q gave %v", version, err)
		}
	}
}

func TestDatabasesDoNotHearEachOther(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	one, two := open(t, server.URL()+"/1"), open(t, server.URL()+"/2")
	notices := storetest.Subscribe(t, one, "topic")
	must(t, two.Publish(t.Context(), "topic", []byte("theirs")))
	must(t, one.Publish(t.Context(), "topic", []byte("ours")))
	if got := string(storetest.Next(t, notices)); got != "ours" {
		t.Errorf("heard %q", got)
	}
}
