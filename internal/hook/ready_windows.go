package hook

import "io"

// readReady cannot peek at a Windows pipe, so every event is read under the timer.
func readReady(io.Reader) (data []byte, complete bool) { return nil, false }
