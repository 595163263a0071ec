// Package clients tests jardim against the real coding agents, each talking to a scripted model on loopback:
//
//	go test -tags clients -count=1 ./internal/dev/clients
//
// It needs Linux, git, python3 and npm. Every client plays every scenario, unless the scenario names one.
package clients
