//go:build unix

package hook

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// How long readReady waits, and how much it takes.
const (
	readyMillis = 50
	readyBytes  = 4 << 10
)

// readReady takes an event that is already waiting. That is nearly always so,
// and it spares the threads that a timer needs.
func readReady(stdin io.Reader) (data []byte, complete bool) {
	if stdin != os.Stdin {
		return nil, false
	}
	input := []unix.PollFd{{Fd: int32(unix.Stdin), Events: unix.POLLIN}}
	ready, err := unix.Poll(input, readyMillis)
	if ready == 0 || err != nil {
		return nil, false
	}
	data = make([]byte, readyBytes)
	n, _ := stdin.Read(data)
	if end := new(objectEnd).find(data[:n]); end > 0 {
		return data[:end], true
	}
	return data[:n], false
}
