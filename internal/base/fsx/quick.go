package fsx

import (
	"os"
	"syscall"
)

// OpenQuickly opens a file for reading without starting the runtime's poller, which costs a process that lives for a
// millisecond more than the reading does. It never waits, not even on a pipe.
func OpenQuickly(path string) (*os.File, error) {
	if err := regular(path); err != nil {
		return nil, err
	}
	descriptor, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(descriptor), path), nil
}

// ReadQuickly returns the content of a file that can be made again, or nil if it cannot be read whole.
func ReadQuickly(path string) []byte {
	file, err := OpenQuickly(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	data := make([]byte, info.Size())
	if _, err := file.ReadAt(data, 0); err != nil {
		return nil
	}
	return data
}
