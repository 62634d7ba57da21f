package server_test

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/protocol/apidoc/conform"
)

// telltale is how many cards in a row give a deal away. So many never match by chance.
const telltale = 10

var (
	cardPattern      = regexp.MustCompile(`\b[A2-9TJQK][cdhsCDHS]\b`)
	parameterPattern = regexp.MustCompile(`([\w-]+)/\{(\w+)\}`)
	pagePattern      = regexp.MustCompile(`"(?:GET )?(/[a-z][\w/{}.-]*)"`)
)

// secret is what must not be learned of a sealed deal.
type secret struct {
	code  string
	cards map[string]bool // each telltale stretch of its layout and of a line that clears it
}

func stretches(text string) (all []string) {
	cards := cardPattern.FindAllString(text, -1)
	for i := telltale; i <= len(cards); i++ {
		all = append(all, strings.Join(cards[i-telltale:i], ""))
	}
	return all
}

func (s secret) isIn(text string) bool {
	return strings.Contains(strings.ToUpper(text), s.code) || slices.ContainsFunc(stretches(text), func(cards string) bool { return s.cards[cards] })
}

// snoop tries every route, page, socket and topic with every id that it knows or is given on the way.
type snoop struct {
	guest
	node   *node
	secret secret
	// known is the values of each kind of parameter, by the path's segment before it or else by its name.
	known  map[string][]string
	bodies []any
	leaks  map[string]bool // by pattern
}

// paths returns every way to fill a pattern in. A parameter of a new kind gets every value.
func (s *snoop) paths(pattern string) (paths []string) {
	m := parameterPattern.FindStringSubmatch(pattern)
	if m == nil {
		return []string{pattern}
	}
	values := s.known[m[2]]
	if values == nil {
		values = s.known[m[1]]
	}
	if values == nil {
		values = slices.Concat(slices.Collect(maps.Values(s.known))...)
	}
	for _, value := range values {
		paths = append(paths, s.paths(strings.Replace(pattern, "{"+m[2]+"}", value, 1))...)
	}
	return paths
}

func (s *snoop) note(pattern, heard string) {
	if s.secret.isIn(heard) {
		s.leaks[pattern] = true
	}
}

func (s *snoop) request(route string, bodies ...any) {
	method, pattern, _ := strings.Cut(route, " ")
	for _, path := range s.paths(pattern) {
		for _, body := range bodies {
			heard := s.call(method, path, body)
			s.note(route, string(heard))
			if strings.Contains(path, "/races/") && bytes.Contains(heard, []byte(`"runs":[`)) {
				s.leaks[route] = true // a review may name too few cards to be known by them
			}
			var given struct {
				ID   string
				Room struct{ Code string }
			}
			_ = json.Unmarshal(heard, &given) // most answers give neither
			s.learn("code", given.Room.Code)
			s.learn("screens", given.ID)
			s.learn("screen", given.ID)
		}
	}
}

// call is not node.call, which would object to a body that the route does not take.
func (s *snoop) call(method, path string, body any) []byte {
	t := s.node.t
	req, err := http.NewRequestWithContext(t.Context(), method, site+path, bytes.NewReader(encode(t, body)))
	check(t, err)
	req.Header = headerOf(s.auth())
	resp, err := s.node.http.Do(req)
	check(t, err)
	defer resp.Body.Close()
	heard, err := io.ReadAll(resp.Body)
	check(t, err)
	return heard
}

func (s *snoop) learn(kind, value string) {
	if value != "" && !slices.Contains(s.known[kind], value) {
		s.known[kind] = append(slices.Clip(s.known[kind]), value)
	}
}

// listen opens a socket, if it may, and notes what it has heard once the test's goroutines are idle.
func (s *snoop) listen(pattern, path string, frames ...obj) {
	conn, _ := s.node.upgrade(path, s.auth()...)
	if conn == nil {
		return
	}
	c := &client{t: s.node.t, conn: conn, arrived: make(chan struct{}, 1), closed: make(chan struct{})}
	go c.listen()
	for _, frame := range frames {
		c.send(frame)
		synctest.Wait()
	}
	time.Sleep(300 * time.Millisecond) // for what is paced
	for _, m := range c.all("") {
		s.note(pattern, m.raw)
	}
	c.hangUp()
}

// tryEverything returns the patterns that gave the secret away. It writes first, since that may open
// rooms to read, and deletes last.
func (s *snoop) tryEverything() []string {
	s.leaks, s.known = map[string]bool{}, maps.Clone(s.known)
	byMethod := map[string][]string{}
	for _, route := range conform.Routes() {
		method, _, _ := strings.Cut(route, " ")
		byMethod[method] = append(byMethod[method], route)
	}
	for _, route := range slices.Concat(byMethod["POST"], byMethod["PUT"], byMethod["PATCH"]) {
		if !strings.HasSuffix(route, "/attempt") { // the one way in
			s.request(route, s.bodies...)
		}
	}
	topics := []obj{{"type": "subscribe", "topic": "friends"}, {"type": "subscribe", "topic": "inbox"}}
	for _, route := range byMethod["GET"] {
		for _, path := range s.paths(strings.TrimPrefix(route, "GET ")) {
			topic := strings.TrimPrefix(path, "/api/v1/")
			topics = append(topics, obj{"type": "subscribe", "topic": topic}, obj{"type": "unsubscribe", "topic": topic})
			if strings.HasSuffix(route, "/ws") {
				s.listen(route, path)
			}
			if strings.HasSuffix(route, "{code}/ws") {
				s.listen(route, path+"?watch=1")
			}
		}
	}
	s.listen("GET /api/v1/live", "/api/v1/live", topics...)
	for _, route := range slices.Concat(byMethod["GET"], pagesInTheSource(s.node.t), byMethod["DELETE"]) {
		if route != "DELETE /api/v1/me" { // which would end the search
			s.request(route, nil)
		}
	}
	return slices.Sorted(maps.Keys(s.leaks))
}

// pagesInTheSource returns the server's routes outside the API, which no document lists.
func pagesInTheSource(t *testing.T) (routes []string) {
	t.Helper()
	names, err := filepath.Glob("*.go")
	check(t, err)
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(name)
		check(t, err)
		for _, m := range pagePattern.FindAllSubmatch(source, -1) {
			if path := string(m[1]); !strings.HasPrefix(path, "/api/") {
				routes = append(routes, "GET "+path)
			}
		}
	}
	equal(t, "previews are among the pages", slices.Contains(routes, "GET /challenge/{id}/{playerId}"), true)
	return routes
}

// sealRound has Ann clear a cup's first round and rerun it in every way, and Bo stop in the middle
// of his attempt. It returns a snoop who knows where all of that is.
func sealRound(w *world, cup announced) snoop {
	ann, bo := w.a.beginAttempt(w.a.guest("Ann"), cup, 1), w.b.beginAttempt(w.b.guest("Bo"), cup, 1)
	bo.advance(1)
	w.pass(time.Minute)
	ann.clear()
	dealCode := ann.await("result").DealCode
	_, seed, _ := strings.Cut(dealCode, "-")
	s := snoop{node: w.b, secret: secret{code: seed, cards: map[string]bool{}}}
	for _, cards := range stretches(string(w.a.call("GET", "/api/v1/races/"+ann.raceID, nil, ann.auth()...).body)) {
		s.secret.cards[cards] = true
	}

	run := obj{"raceId": ann.raceID, "playerId": ann.id}
	s.bodies = []any{nil, obj{"ghost": run}, obj{"from": run}, obj{"dealCode": dealCode}, obj{"raceId": ann.raceID, "playerId": ann.id, "reason": "cheating"}}
	answer[obj](w.a, "POST", "/api/v1/races/"+ann.raceID+"/challenges/"+ann.id, nil, ann.auth()...)
	var codes, races []string
	cs := []*client{ann, bo}
	for _, body := range []obj{{"ghost": run}, {"from": run}, {"ghost": run}} {
		c := w.a.join(ann.guest, answer[message](w.a, "POST", "/api/v1/solo", body, ann.auth()...).Room.Code, "")
		c.awaitBoard()
		cs = append(cs, c)
	}
	for _, c := range cs[2:4] {
		c.clear()
		c.await("result")
	}
	for _, c := range cs {
		r := c.awaitRoom(func(room) bool { return true })
		codes, races = append(codes, r.Code), append(races, r.Race.ID)
	}
	players := []string{ann.id, bo.id}
	s.known = map[string][]string{
		"code": codes, "races": races, "challenge": races, "unfinished": races, "players": players, "playerId": players,
		"cups": {cup.ID}, "series": {cup.Series.ID}, "n": {"1"}, "game": {"exit"},
		"board": {"fastest", "daily", "rating", "victories"},
	}
	return s
}

func TestNothingGivesASealedDealAway(t *testing.T) {
	inFakeTime(t, func(w *world) {
		organiser, endsAt := w.a.guest("Organiser"), w.now().Add(20*time.Minute)
		settings := obj{"pace": "anytime", "public": true, "repeat": "daily", "timeZone": "UTC", "endsAt": endsAt.UnixMilli(), "timeLimitS": 1800}
		cup := w.a.announceCup(organiser, settings, "exit", "fourteen")
		s := sealRound(w, cup)
		entrant := w.a.beginAttempt(organiser, cup, 2)
		entrant.do("resign")
		entrant.await("result")
		racing := w.a.beginAttempt(w.a.guest("Racing"), cup, 1)
		racing.advance(1)
		leaksTo := func(g guest) []string {
			one := s
			one.guest = g
			return one.tryEverything()
		}

		equal(w.t, "leaks to a stranger", leaksTo(guest{}), nil)
		equal(w.t, "leaks to someone in the middle of the round", leaksTo(racing.guest), nil)
		equal(w.t, "leaks to the organiser, who has finished another round", leaksTo(organiser), nil)
		equal(w.t, "the cup is still open", w.now().Before(endsAt), true)

		// The search is known to work, since it finds the deal wherever it may be seen.
		racing.do("resign")
		racing.await("result")
		open := leaksTo(racing.guest)
		for _, route := range []string{"GET /api/v1/races/{id}", "GET /api/v1/races/{id}/review", "GET /api/v1/rooms/{code}/ws"} {
			equal(w.t, route+" is open to someone who has finished", slices.Contains(open, route), true)
		}
		w.passIdly(time.Until(endsAt))
		replay := w.a.call("GET", "/api/v1/races/"+s.known["races"][0], nil)
		equal(w.t, "a replay is open to a stranger after the end", s.secret.isIn(string(replay.body)), true)
		w.a.makeRoom(organiser, obj{"dealCode": "exit-" + s.secret.code})
	}, func(c *app.Config) { c.AddressLimit, c.MessageRate = 0, 1e6 })
}
