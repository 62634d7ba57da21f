//go:build !linux

package faults

import "os/exec"

// dieWithParent does nothing, since only Linux offers it.
func dieWithParent(*exec.Cmd) {}
