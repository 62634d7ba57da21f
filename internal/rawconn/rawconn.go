// Package rawconn reads and writes sockets with raw system calls, which bypass Go's scheduler,
// and writes them without waiting for the peer.
//
// An ordinary system call wakes the runtime's monitor thread (sysmon), which then
// polls every 20 µs in case the call blocks. Go's sockets are non-blocking, and on a
// node that makes thousands of calls a second the polling is a sixth of its CPU time.
package rawconn
