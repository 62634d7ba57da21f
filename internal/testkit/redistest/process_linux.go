package redistest

import (
	"os/exec"
	"syscall"
)

// DieWithParent has the kernel kill cmd if the test dies without cleaning up.
func DieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
