// Package faults has only tests. They run real impatience processes and a real
// Redis on loopback, break them, and check what docs/operators/faults.md promises. Flags
// set their sizes, and the defaults take seconds.
package faults
