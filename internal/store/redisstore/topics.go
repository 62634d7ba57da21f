package redisstore

import (
	"context"
	"errors"
)

// subscriptions is a broker, or on a cluster a router.
type subscriptions interface {
	subscribe(to channels, fn func(notice []byte)) (cancel func())
	run(ctx context.Context)
}

// channels are what a node subscribes to for one topic or log. Notices come on the
// first of either list. Any other is a marker, on which nothing is published: the
// count of its subscribers says who is among those of the first.
type channels struct {
	plain   []string
	sharded []string // only on a cluster, and all in one slot
}

func (c channels) name() string { return c.plain[0] }

// carriers returns the channels on which notices come.
func (c channels) carriers() []string {
	if len(c.sharded) == 0 {
		return c.plain[:1]
	}
	return []string{c.plain[0], c.sharded[0]}
}

// Publish implements [store.Topics].
func (s *Store) Publish(ctx context.Context, topic string, notice []byte) error {
	if len(notice) == 0 {
		return errors.New("empty notice")
	}
	verb := "PUBLISH"
	if s.cluster != nil && !s.oldNodes.present.Load() {
		verb = "SPUBLISH"
	}
	return s.run(ctx, publishScript, []string{s.topicChannel(topic)}, verb, string(notice)).Err()
}

// Subscribe implements [store.Topics].
func (s *Store) Subscribe(topic string, fn func(notice []byte)) (cancel func()) {
	return s.notices.subscribe(s.topicChannels(topic), fn)
}

func (s *Store) topicChannel(topic string) string { return s.prefix + "topic:" + topic }

func (s *Store) topicChannels(topic string) channels {
	name := s.topicChannel(topic)
	switch {
	case s.cluster == nil:
		return channels{plain: []string{name}}
	case topic == censusTopic:
		return channels{plain: []string{name, s.censusMarker()}, sharded: []string{name}}
	default:
		return channels{plain: []string{name}, sharded: []string{name}}
	}
}

func (s *Store) logChannel(id string) string { return s.prefix + "log:" + id }

// logShardChannel has the hash tag of the log's keys, so that their script can publish on it.
func (s *Store) logShardChannel(id string) string { return s.prefix + "{log:" + id + "}" }

// logMarker has one subscriber while this node follows the log, and otherwise none.
func (s *Store) logMarker(id string) string { return s.prefix + "{log:" + id + "}:" + s.id }

func (s *Store) logChannels(id string) channels {
	if s.cluster == nil {
		return channels{plain: []string{s.logChannel(id), s.logMarker(id)}}
	}
	return channels{plain: []string{s.logChannel(id)}, sharded: []string{s.logShardChannel(id), s.logMarker(id)}}
}

// logAnnouncement returns how a script is to tell a log's followers of a change. There is
// no marker where the log's server cannot count them all.
func (s *Store) logAnnouncement(id string) (verb, channel, marker string) {
	switch {
	case s.cluster == nil:
		return "PUBLISH", s.logChannel(id), s.logMarker(id)
	case s.oldNodes.present.Load():
		return "PUBLISH", s.logChannel(id), ""
	default:
		return "SPUBLISH", s.logShardChannel(id), s.logMarker(id)
	}
}
