package redisstore

import (
	"strings"
	"testing"
)

func TestParseURL(t *testing.T) {
	for _, c := range []struct{ url, address, login string }{
		{"redis://cache", "redis://cache:6379", ":"},
		{" REDIS://cache:1/\n", "redis://cache:1", ":"},
		{"redis://secret@[::1]/2", "redis://[::1]:6379/2", ":secret"},
		{"redis://me:se@c:ret+@cache?db=3", "redis://cache:6379/3", "me:se@c:ret+"},
		{"rediss://:%2F%3F%23%25@cache", "rediss://cache:6379", ":/?#%"},
		{"unix://me:secret@/run/my%20redis.sock?db=1", "unix:///run/my redis.sock?db=1", "me:secret"},
		{"redis+sentinel://:secret@a,b:2/main/4", "redis+sentinel://a:26379,b:2/main/4", ":secret"},
		{"rediss+sentinel://a/main?sentinel_username=you&sentinel_password=a+b", "rediss+sentinel://a:26379/main", ":youa+b"},
		{"redis+cluster://me:secret@a:1,[::1]:2,c", "redis+cluster://a:1,[::1]:2,c:6379", "me:secret"},
		{"rediss+cluster://a/0", "rediss+cluster://a:6379", ":"},
	} {
		target, err := parseURL(c.url)
		if err != nil {
			t.Errorf("%q: %v", c.url, err)
			continue
		}
		o := target.options
		login := o.Username + ":" + o.Password + o.SentinelUsername + o.SentinelPassword
		if target.String() != c.address || login != c.login || (o.TLSConfig != nil) != strings.HasPrefix(c.url, "rediss") {
			t.Errorf("%q gave %s, login %q, TLS %v", c.url, target, login, o.TLSConfig != nil)
		}
	}
}

func TestBadURLIsExplainedWithoutBeingQuoted(t *testing.T) {
	for url, want := range map[string]string{
		"":                                               "must begin redis://",
		"me:secret@cache:6379":                           "must begin redis://",
		"secret://cache":                                 "must begin redis://",
		"redis://":                                       "HOST:PORT",
		"redis://me:secret":                              "HOST:PORT",
		"redis://:secret@cache:70000":                    "HOST:PORT",
		"redis://me:secret/x@cache":                      "%2F",
		"redis://me:1/secret@cache":                      "%2F",
		"redis://me:1?secret@cache":                      "%3F",
		"redis://me:1#secret@cache":                      "%23",
		"redis://me:%secret@cache":                       "%25",
		"redis://cache/secret":                           "must be a number",
		"redis://cache/-1":                               "must be a number",
		"redis://cache?password=secret":                  "the options are",
		"redis://cache?secret":                           "the options are",
		"redis://cache?ca=ca.pem":                        "with TLS",
		"redis://:secret@a,b":                            "several addresses",
		"rediss://:secret@cache?ca=absent":               "option ca",
		"rediss://:secret@cache?ca=url.go":               "no PEM certificate",
		"rediss://:secret@cache?cert=absent":             "cert and key",
		"unix://secret":                                  "full path",
		"redis+sentinel://:secret@a":                     "primary's name",
		"redis+cluster://:secret@a/1":                    "only database 0",
		"redis+sentinel://a/m?sentinel_password=%secret": "%25",
	} {
		_, err := parseURL(url)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %v, want a mention of %q", url, err, want)
		}
	}
}

func FuzzPasswordStaysSecret(f *testing.F) {
	for _, seed := range []string{"", "@", "/", "?db=1&", "#", "%", "1/2?", "@host,"} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		target, err := parseURL("redis://me:" + before + "secret" + after + "@cache")
		if (err != nil && strings.Contains(err.Error(), "secret")) || (err == nil && target.String() != "redis://cache:6379") {
			t.Errorf("got %v, %v", target, err)
		}
	})
}
