// Package rawconn reads and writes sockets without telling Go's scheduler.
//
// An ordinary system call wakes the runtime's monitor, which then polls every
// 20 µs in case the call blocks. A socket's calls never do, and on a node that
// makes thousands a second the polling is a sixth of its processor time.
package rawconn
