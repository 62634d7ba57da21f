package faults

import (
	"os/exec"
	"syscall"
)

// dieWithParent has the kernel kill cmd if the test dies without cleaning up.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
