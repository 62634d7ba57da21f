package wire

import (
	"encoding/json"
	"strconv"
	"strings"
)

// parsePlain is the fast path for a move or a ping written with no spaces and no
// escapes, as nearly all are; see "Fast paths" in docs/operators/performance.md. For anything else,
// valid or not, it returns false and leaves r partly filled, and encoding/json takes over.
func (r *Request) parsePlain(frame string) bool {
	s := scanner{rest: frame}
	for s.expect("{"); !s.failed; s.expect(",") {
		key := s.text()
		s.expect(":")
		switch key {
		case "type":
			r.Type = s.text()
		case "raceId":
			r.RaceID = s.text()
		case "action":
			r.Action = s.text()
		case "cards":
			r.Cards = s.texts()
		case "seq":
			r.Seq = s.number()
		case "epoch":
			r.Epoch = new(s.number())
		case "to":
			r.To = new(s.number())
		case "t":
			r.T = json.RawMessage(s.digits())
		default:
			return false
		}
		if s.rest == "}" {
			return !s.failed
		}
	}
	return false
}

// scanner reads values from the front of some JSON. Once failed is set, its results are meaningless.
type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) skip(token string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, token)
	return found
}

func (s *scanner) expect(token string) { s.failed = !s.skip(token) || s.failed }

func (s *scanner) takeWhile(fits func(byte) bool) (taken string) {
	n := 0
	for n < len(s.rest) && fits(s.rest[n]) {
		n++
	}
	taken, s.rest = s.rest[:n], s.rest[n:]
	return taken
}

func (s *scanner) text() string {
	s.expect(`"`)
	text := s.takeWhile(needsNoEscape)
	s.expect(`"`)
	return text
}

func (s *scanner) texts() []string {
	s.expect("[")
	texts := append(make([]string, 0, 2), s.text())
	for s.skip(",") {
		texts = append(texts, s.text())
	}
	s.expect("]")
	return texts
}

func (s *scanner) digits() string {
	digits := s.takeWhile(func(c byte) bool { return c >= '0' && c <= '9' })
	s.failed = s.failed || digits == "" || digits[0] == '0' && digits != "0"
	return digits
}

func (s *scanner) number() int {
	n, err := strconv.Atoi(s.digits())
	s.failed = s.failed || err != nil
	return n
}
