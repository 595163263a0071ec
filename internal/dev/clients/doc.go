// Package clients tests jardim against the real coding agents, each talking to a scripted model on loopback:
//
//	go test -tags clients -count=1 ./internal/dev/clients
//
// It needs Linux, git, python3, npm, Node 22.19 or later, and PowerShell (pwsh). Every client plays every scenario
// that it can.
package clients
