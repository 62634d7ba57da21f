package server

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
)

const maxTopics = 8

func (s *Server) liveSocket(w http.ResponseWriter, r *http.Request) error {
	// The public topics need no player, so only the others report that there is none.
	account, noPlayer := s.requireUnbanned(r)
	if s.isPrivate() && noPlayer != nil {
		screenID := r.URL.Query().Get("screen")
		if screenID == "" {
			return noPlayer
		}
		if _, err := s.Screens.Get(r.Context(), screenID); err != nil {
			return err
		}
	}
	return s.serveSocket(w, r, newLiveSockets, func(out *outbox.Outbox) (socketHandler, error) {
		h := &liveHandler{server: s, out: out, account: account, noPlayer: noPlayer, topics: map[string]func(){}}
		if noPlayer != nil {
			return h, nil
		}
		return sessionHandler{h, s.openSession(account, out)}, nil
	})
}

// liveHandler is the socketHandler of a live socket.
type liveHandler struct {
	server *Server
	out    *outbox.Outbox
	topics map[string]func() // each with its cancel

	account  player.Account
	noPlayer error // why account is not to be used
}

// caller closes a socket whose token could not be checked, since only a new handshake can mend that.
func (f *liveHandler) caller() (player.Account, error) {
	if f.noPlayer != nil && refusal.CodeOf(f.noPlayer) == "" {
		f.out.Close(wire.ClosingFor(f.noPlayer))
	}
	return f.account, f.noPlayer
}

func (f *liveHandler) Handle(_ context.Context, req *wire.Request) {
	var err error
	switch req.Type {
	case "subscribe":
		err = f.subscribe(req.Topic)
	case "unsubscribe":
		f.unsubscribe(req.Topic)
	default:
		err = req.Unknown()
	}
	if err != nil {
		f.out.Send(wire.TopicError(err, req.Topic))
	}
}

func (f *liveHandler) Postpone(req *wire.Request, why error) {
	f.out.Send(wire.TopicError(why, req.Topic))
}

func (f *liveHandler) Leave() {
	for topic := range f.topics {
		f.unsubscribe(topic)
	}
}

func (f *liveHandler) subscribe(topic string) error {
	source, err := f.server.sourceOf(topic, f.caller)
	if err != nil {
		return err
	}
	f.unsubscribe(topic)
	if len(f.topics) >= maxTopics {
		return refusal.New(refusal.BadRequest, "A socket can follow %d topics at once.", maxTopics)
	}
	f.topics[topic] = f.server.topics.Follow(topic, source, f.out)
	return nil
}

func (f *liveHandler) unsubscribe(topic string) {
	if cancel := f.topics[topic]; cancel != nil {
		cancel()
		delete(f.topics, topic)
	}
}

func (s *Server) sourceOf(topic string, who caller) (livetopic.Source, error) {
	name, query, _ := strings.Cut(topic, "?")
	values, err := url.ParseQuery(query)
	parts := strings.Split(name, "/")
	if s.isPrivate() && parts[0] != "screens" {
		if _, err := who(); err != nil {
			return livetopic.Source{}, err
		}
	}
	switch {
	case err != nil:
		return livetopic.Source{}, refusal.New(refusal.BadRequest, "The topic's query is malformed: %v.", err)
	case name == "activity":
		return s.activitySource(), nil
	case len(parts) == 2 && parts[0] == "screens":
		return s.screenSource(parts[1]), nil
	case name == "rooms":
		return s.roomsSource(values)
	case len(parts) == 3 && parts[0] == "leaderboards":
		return s.boardSource(parts[1], parts[2], values, who)
	case name == "names":
		return s.namesSource(values)
	case len(parts) == 2 && parts[0] == "cups":
		return s.cupSource(parts[1], values)
	case name == "friends":
		return s.friendsSource(who)
	case name == "inbox":
		return s.inboxSource(who)
	default:
		return livetopic.Source{}, refusal.New(refusal.NotFound, "There is no topic %.60q.", name)
	}
}
