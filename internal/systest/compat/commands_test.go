package compat

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// A Redis is kept as the commands that make its keys, one to a line, because a
// snapshot loads only in some versions. redis-cli reads them as they are.

func dial(t *testing.T, server *redistest.Server) *redis.Client {
	t.Helper()
	client := redis.NewClient(&redis.Options{Addr: server.Addr(), DisableIdentity: true, ReadTimeout: patience})
	t.Cleanup(func() { check(t, client.Close()) })
	return client
}

// commandsOf returns the commands that copy a Redis whose node's clock stopped at end.
func commandsOf(t *testing.T, server *redistest.Server, end time.Time) []byte {
	t.Helper()
	ctx, client := t.Context(), dial(t, server)
	keys, err := client.Keys(ctx, "*").Result()
	check(t, err)
	var text []byte
	for _, key := range slices.Sorted(slices.Values(keys)) {
		if key == "imp:lead" {
			continue // the story's lead on the real clock, with which the fixture would age
		}
		commands := contentOf(t, client, key)
		expiry, err := client.Do(ctx, "pexpiretime", key).Int64()
		check(t, err)
		if expiry == -2 {
			continue // it has just expired
		}
		if expiry > 0 && expiry < sunday.UnixMilli() {
			expiry += time.Until(end).Milliseconds() // it was given as a duration, which Redis counts on its own clock
		}
		if expiry > 0 {
			commands = append(commands, []string{"PEXPIREAT", key, strconv.FormatInt(expiry, 10)})
		}
		for _, words := range commands {
			text = appendCommand(text, words)
		}
	}
	return text
}

func contentOf(t *testing.T, client *redis.Client, key string) (commands [][]string) {
	t.Helper()
	ctx := t.Context()
	kind, err := client.Type(ctx, key).Result()
	check(t, err)
	switch kind {
	case "string":
		commands = append(commands, []string{"SET", key, client.Get(ctx, key).Val()})
	case "hash":
		fields := client.HGetAll(ctx, key).Val()
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			commands = append(commands, []string{"HSET", key, name, fields[name]})
		}
	case "list":
		commands = append(commands, append([]string{"RPUSH", key}, client.LRange(ctx, key, 0, -1).Val()...))
	case "zset":
		for _, z := range client.ZRangeWithScores(ctx, key, 0, -1).Val() {
			commands = append(commands, []string{"ZADD", key, strconv.FormatFloat(z.Score, 'f', -1, 64), fmt.Sprint(z.Member)})
		}
	case "none":
	default:
		t.Fatalf("%s is a %s, which has no command here", key, kind)
	}
	return commands
}

// appendCommand quotes each word with the escapes that Go and Redis have in common.
func appendCommand(text []byte, words []string) []byte {
	for _, word := range words {
		text = append(text, '"')
		for _, b := range []byte(word) {
			switch {
			case b == '"' || b == '\\':
				text = append(text, '\\', b)
			case b < ' ' || b > '~':
				text = fmt.Appendf(text, `\x%02x`, b)
			default:
				text = append(text, b)
			}
		}
		text = append(text, '"', ' ')
	}
	text[len(text)-1] = '\n'
	return text
}

func runCommands(t *testing.T, server *redistest.Server, text []byte) {
	t.Helper()
	pipe := dial(t, server).Pipeline()
	for line := range strings.Lines(string(text)) {
		var words []any
		for line != "" {
			quoted, err := strconv.QuotedPrefix(line)
			check(t, err)
			word, err := strconv.Unquote(quoted)
			check(t, err)
			words, line = append(words, word), line[len(quoted)+1:]
		}
		pipe.Do(t.Context(), words...)
	}
	_, err := pipe.Exec(t.Context())
	check(t, err)
}
