package solver

// maxPairs is room for the pairs that are legal at once, so that listing them
// stays on the stack.
const maxPairs = 24

type search struct {
	board
	done <-chan struct{}
	lost map[slots]struct{}
	won  []slots // the winning line, last pair first
}

func (s *search) clear(left, exposed slots) Verdict {
	if left == 0 {
		return Winnable
	}
	if _, ok := s.lost[left]; ok {
		return Lost
	}
	select {
	case <-s.done:
		return Unknown
	default:
	}
	var buf [maxPairs]slots
	for _, pair := range s.pairs(exposed, buf[:0]) {
		switch s.clear(left&^pair, exposed&^pair|s.under(pair)) {
		case Winnable:
			s.won = append(s.won, pair)
			return Winnable
		case Unknown:
			return Unknown
		}
	}
	if s.lost == nil {
		s.lost = make(map[slots]struct{})
	}
	s.lost[left] = struct{}{}
	return Lost
}
