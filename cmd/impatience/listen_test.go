package main

import (
	"os"
	"syscall"
	"testing"
)

func TestAFailureToListenSaysWhatToDo(t *testing.T) {
	for errno, want := range map[syscall.Errno]string{
		syscall.EADDRINUSE:    "is in use",
		wsaeaddrinuse:         "is in use",
		syscall.EACCES:        "from 1024 up",
		syscall.EADDRNOTAVAIL: "an address of this machine",
	} {
		says(t, explainListen("--addr", "host:80", os.NewSyscallError("bind", errno)).Error(), want, "--addr")
	}
}
