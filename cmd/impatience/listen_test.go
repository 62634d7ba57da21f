package main

import (
	"net"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/testkit/certtest"
)

func TestAFailureToListenSaysWhatToDo(t *testing.T) {
	for errno, want := range map[syscall.Errno]string{
		syscall.EADDRINUSE:    "is in use",
		wsaeaddrinuse:         "is in use",
		syscall.EACCES:        "from 1024 up with --addr, or on Linux let the program use lower ones",
		syscall.EADDRNOTAVAIL: "an address of this machine",
	} {
		says(t, explainListen("--addr", "host:80", os.NewSyscallError("bind", errno)).Error(), want, "--addr")
	}
}

func TestTwoFlagsWithOnePortAreBothNamed(t *testing.T) {
	isolate(t)
	addr := certtest.FreeAddr(t)
	exits(t, 2, []string{"--addr", addr, "--metrics-addr", addr}, "--metrics-addr is "+addr, "--addr has that port")
}

func TestAContainerOffersNoBridgeAddressAndSaysWhatToSet(t *testing.T) {
	marks := containerMarks
	t.Cleanup(func() { containerMarks = marks })
	containerMarks = []string{t.TempDir()}
	addr, config := &net.TCPAddr{IP: net.IPv4zero, Port: 8080}, app.DefaultConfig()
	config.LANURL = lanURL("http", addr)
	var greeting strings.Builder
	greet(&greeting, "", addr, "a store", "", config)
	if config.LANURL != nil || !strings.Contains(greeting.String(), "--public-url") {
		t.Errorf("invites name %v, and the greeting is %q", config.LANURL, greeting.String())
	}
}
