package solver

// maxPositions is the budget of one search. About one shuffle in 5,000 of
// Pyramid or Baroness needs more.
const maxPositions = 200_000

// budget is how many more positions a search may open. Counting positions
// instead of time gives the same verdict on every machine.
type budget struct {
	left int
	done <-chan struct{}
}

// spend reports whether the search may open another position.
func (b *budget) spend() bool {
	select {
	case <-b.done:
		return false
	default:
		b.left--
		return b.left >= 0
	}
}
