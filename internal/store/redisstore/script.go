package redisstore

import (
	"context"
	"embed"
	"time"

	"github.com/redis/go-redis/v9"
)

//go:embed lua/*.lua
var scriptFiles embed.FS

var (
	layoutScript       = loadScript("layout")
	timeScript         = loadScript("time")
	leadScript         = loadScript("lead")
	publishScript      = loadScript("publish")
	expireScript       = loadScript("expire")
	recordPutScript    = loadScript("record_put")
	recordDeleteScript = loadScript("record_delete")
	logCreateScript    = loadScript("log_create")
	logAppendScript    = loadScript("use_clock", "log_append")
	logCloseScript     = loadScript("use_clock", "log_close")
	logReadScript      = loadScript("use_clock", "log_read")
	rankWriteScript    = loadScript("use_ranking", "rank_write")
	rankRangeScript    = loadScript("use_ranking", "rank_range")
	rankFindScript     = loadScript("use_ranking", "rank_find")
	recordDumpScript   = loadScript("record_dump")
	recordLoadScript   = loadScript("record_load")
	logLoadScript      = loadScript("log_load")
	rankDumpScript     = loadScript("rank_dump")
)

type script struct{ source, hash string }

// loadScript joins files into one script. Those named use_* are shared beginnings.
func loadScript(names ...string) script {
	var source []byte
	for _, name := range names {
		part, err := scriptFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source = append(source, part...)
	}
	return script{string(source), redis.NewScript(string(source)).Hash()}
}

// run runs a script through the pipeline. args must not change afterwards,
// since a call that was given up may still be sent.
func (s *Store) run(ctx context.Context, sc script, keys []string, args ...any) *redis.Cmd {
	cmd := s.eval(ctx, "evalsha", sc.hash, keys, args)
	if errorCode(cmd.Err()) == "NOSCRIPT" {
		// Redis forgets scripts at every restart and failover; EVAL teaches it this one.
		cmd = s.eval(ctx, "eval", sc.source, keys, args)
	}
	return cmd
}

func (s *Store) eval(ctx context.Context, verb, script string, keys []string, args []any) *redis.Cmd {
	words := append(make([]any, 0, 3+len(keys)+len(args)), verb, script, len(keys))
	for _, key := range keys {
		words = append(words, key)
	}
	cmd := redis.NewCmd(ctx, append(words, args...)...)
	if err := s.pipeline.do(ctx, command{keys[0], cmd}); err != nil {
		return redis.NewCmdResult(nil, err) // cmd still belongs to the pipeline
	}
	return cmd
}

// expiryArg returns at as scripts take an expiry.
func expiryArg(at time.Time) any {
	if at.IsZero() {
		return ""
	}
	return at.UnixMilli()
}
