package extract

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/zstd"

	"jardim/internal/agent"
	"jardim/internal/agent/logfile"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

const (
	edgeBytes     = 16 << 10
	maxZstdWindow = 128 << 20
)

// input is an open transcript.
type input struct {
	file    *os.File
	src     *record.Source // the file as it is now
	content io.Reader      // as UTF-8
	plain   bool           // offsets into content are offsets into the file
	sniffed string         // the agent's name, if sniff has found it
	log     *logfile.Log   // set instead of file if the log is not JSON Lines
}

func openTranscript(path string) (*input, error) {
	log, err := logfile.Find(path)
	if err != nil {
		return nil, err
	}
	if log != nil {
		return &input{log: log,
			src: &record.Source{Path: log.Path, Size: log.Size, Modified: log.Modified, Reader: Version}}, nil
	}
	file, src, err := open(path)
	if err != nil {
		return nil, err
	}
	in := &input{file: file, src: src}
	if err := in.rewind(); err != nil {
		in.close()
		return nil, err
	}
	return in, nil
}

// rewind sets content to read the whole file from the start.
func (in *input) rewind() error {
	in.seek(0)
	switch {
	case strings.HasSuffix(in.src.Path, ".zst"):
		// With a concurrency of 1 the decoder starts no goroutine, so it need not be closed.
		decoder, err := zstd.NewReader(in.content,
			zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return fmt.Errorf("%s: %w", in.src.Path, err)
		}
		in.content = decoder
	case hasUTF16Mark(in.file): // PowerShell's > writes this
		in.content = text.Reader(in.content)
	default:
		in.plain = true // the reader skips a UTF-8 mark by itself
	}
	return nil
}

func hasUTF16Mark(file io.ReaderAt) bool {
	var head [2]byte
	n, _ := file.ReadAt(head[:], 0) // an error will recur when the content is read
	mark := string(head[:n])
	return mark == "\xff\xfe" || mark == "\xfe\xff"
}

// seek sets content to read the raw bytes from offset up to the size that the file had when opened.
func (in *input) seek(offset int64) {
	in.content = io.NewSectionReader(in.file, offset, in.src.Size-offset)
}

func (in *input) close() {
	if in.file != nil {
		_ = in.file.Close()
	}
}

func (in *input) origin() transcript.Origin { return logfile.Origin(in.src.Path, in.src.Modified) }

// sniff reads the head, and leaves the input as it was.
func (in *input) sniff() (record.Meta, error) {
	if in.log != nil {
		var head transcript.Session
		err := in.log.Read(&head, true)
		return head.Meta, err
	}
	meta, err := agent.Sniff(in.origin(), in.content)
	if err != nil && meta.Agent == "" {
		return meta, fmt.Errorf("%s: %w", in.src.Path, fsx.Cause(err))
	}
	in.sniffed = meta.Agent
	return meta, in.rewind()
}

// read adds the content to a session. If decompression or decoding fails partway, it keeps what was read and
// adds a warning.
func (in *input) read(session *transcript.Session) error {
	if in.log != nil {
		return in.log.Read(session, false)
	}
	session.Origin = in.origin()
	if err := agent.ReadAs(in.sniffed, session, in.content); err != nil {
		if in.plain || session.Agent == "" {
			return fmt.Errorf("%s: %w", in.src.Path, fsx.Cause(err))
		}
		warnOfNextLine(session, "the rest could not be decoded: "+err.Error())
	}
	if session.Agent == "" {
		return fmt.Errorf("%s: not a %s transcript", in.src.Path, agent.Titles())
	}
	return nil
}

func warnOfNextLine(session *transcript.Session, message string) {
	session.Warnings = append(session.Warnings, text.Warning{Line: session.Cursor.Lines + 1, Message: message})
}

// edgeChecksums returns checksums of the first and last bytes before end, to detect a file that was rewritten.
func (in *input) edgeChecksums(end int64) uint64 {
	var sums uint64
	buffer := make([]byte, min(end, edgeBytes))
	for _, at := range [...]int64{0, end - int64(len(buffer))} {
		n, _ := in.file.ReadAt(buffer, at)
		sums = sums<<32 | uint64(crc32.ChecksumIEEE(buffer[:n]))
	}
	return sums
}
