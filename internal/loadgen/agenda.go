package loadgen

import "container/heap"

// agenda is a heap of clients, by when each next has something to do.
type agenda []appointment

type appointment struct {
	at     instant
	client *client
}

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].at < a[j].at }

func (a agenda) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].client.place, a[j].client.place = i, j
}

// A client stays for the whole run, at never when it has nothing to do.
func (*agenda) Push(any) { panic("use add") }
func (*agenda) Pop() any { panic("clients stay") }

func (a *agenda) add(c *client) {
	c.place = len(*a)
	*a = append(*a, appointment{never, c})
}

func (a *agenda) set(c *client, at instant) {
	(*a)[c.place].at = at
	heap.Fix(a, c.place)
}
