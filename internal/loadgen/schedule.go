package loadgen

import "container/heap"

// schedule is a min-heap of clients, ordered by when each next has something to do.
type schedule []scheduleEntry

type scheduleEntry struct {
	at     instant
	client *client
}

func (s schedule) Len() int           { return len(s) }
func (s schedule) Less(i, j int) bool { return s[i].at < s[j].at }

func (s schedule) Swap(i, j int) {
	s[i], s[j] = s[j], s[i]
	s[i].client.heapIndex, s[j].client.heapIndex = i, j
}

// Push and Pop only complete heap.Interface: a client stays in the heap for the whole
// run, at the time never when it has nothing to do.
func (*schedule) Push(any) { panic("use add") }
func (*schedule) Pop() any { panic("clients stay") }

func (s *schedule) add(c *client) {
	c.heapIndex = len(*s)
	*s = append(*s, scheduleEntry{never, c})
}

func (s *schedule) set(c *client, at instant) {
	(*s)[c.heapIndex].at = at
	heap.Fix(s, c.heapIndex)
}
