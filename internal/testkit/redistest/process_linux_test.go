package redistest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestServerDiesWithItsTest(t *testing.T) {
	const role = "REDISTEST_CRASH"
	if os.Getenv(role) != "" {
		_, pid, _ := strings.Cut(fmt.Sprint(Start(t).Do("info", "server")), "process_id:")
		fmt.Print(strings.Fields(pid)[0])
		os.Exit(3) // runs no clean-up
	}

	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	crash := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
	dir := t.TempDir()
	crash.Env = append(os.Environ(), role+"=1", "TMPDIR="+dir, "GOTMPDIR="+dir)
	pid, err := crash.Output()
	if crash.ProcessState.ExitCode() != 3 {
		t.Fatalf("the crashing test gave %v: %s", err, pid)
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		// A process that is dead but not yet reaped has an empty command line.
		if command, _ := os.ReadFile("/proc/" + string(pid) + "/cmdline"); len(command) == 0 {
			return
		}
	}
	t.Errorf("process %s outlived its test", pid)
}
