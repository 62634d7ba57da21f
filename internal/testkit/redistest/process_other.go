//go:build !linux

package redistest

import "os/exec"

// DieWithParent does nothing where the kernel offers no way. There a server
// outlives a test that is killed, though not one interrupted from a terminal.
func DieWithParent(*exec.Cmd) {}
