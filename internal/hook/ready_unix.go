//go:build unix

package hook

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// readReady takes an event that is already waiting. That is nearly always so,
// and it spares the threads that a timer needs.
func readReady(stdin io.Reader) (data []byte, complete bool) {
	if stdin != os.Stdin {
		return nil, false
	}
	const patienceMillis = 50
	if ready, err := unix.Poll([]unix.PollFd{{Fd: int32(unix.Stdin), Events: unix.POLLIN}}, patienceMillis); ready == 0 || err != nil {
		return nil, false
	}
	data = make([]byte, 4096)
	n, _ := stdin.Read(data)
	if end := new(objectEnd).find(data[:n]); end > 0 {
		return data[:end], true
	}
	return data[:n], false
}
