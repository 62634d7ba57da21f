package certs

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// zapLogger returns a logger for certmagic that writes to log, one level lower: it
// reports every step, and [Domain] logs the outcome itself.
func zapLogger(log *slog.Logger) *zap.Logger { return zap.New(slogCore{log.With("from", "certmagic")}) }

type slogCore struct{ log *slog.Logger }

// lowered maps zap's levels, which are 1 apart, to slog's, which are 4 apart. Info is 0 in both.
func lowered(level zapcore.Level) slog.Level { return slog.Level(level-1) * 4 }

func (c slogCore) Enabled(level zapcore.Level) bool {
	return c.log.Enabled(context.Background(), lowered(level))
}

func (c slogCore) With(fields []zapcore.Field) zapcore.Core {
	return slogCore{c.log.With(attrs(fields)...)}
}

func (c slogCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if !c.Enabled(entry.Level) {
		return checked
	}
	return checked.AddCore(entry, c)
}

func (c slogCore) Write(entry zapcore.Entry, fields []zapcore.Field) error {
	c.log.Log(context.Background(), lowered(entry.Level), entry.Message, attrs(fields)...)
	return nil
}

func (slogCore) Sync() error { return nil }

func attrs(fields []zapcore.Field) []any {
	encoder := zapcore.NewMapObjectEncoder()
	for _, field := range fields {
		field.AddTo(encoder)
	}
	var args []any
	for _, key := range slices.Sorted(maps.Keys(encoder.Fields)) {
		args = append(args, slog.Any(key, encoder.Fields[key]))
	}
	return args
}
