// Package clients tests jardim against the real coding agents, each talking to a scripted model on loopback:
//
//	go test -tags clients -count=1 ./internal/dev/clients
//
// It needs Linux, git, python3, npm and Node 22.19 or later. Every client plays every scenario that it can.
package clients
