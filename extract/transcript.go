package extract

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/source"
)

const (
	edgeBytes     = 16 << 10
	maxZstdWindow = 128 << 20
)

// input is an open transcript.
type input struct {
	file    *os.File
	src     *source.Source // the file as it is now
	content io.Reader      // as UTF-8
	plain   bool           // offsets into content are offsets into the file
	decoder *zstd.Decoder
}

func openTranscript(path string) (*input, error) {
	file, src, err := open(path)
	if err != nil {
		return nil, err
	}
	in := &input{file: file, src: src, content: io.NewSectionReader(file, 0, src.Size)}
	head := make([]byte, 256)
	n, _ := file.ReadAt(head, 0)
	switch order := text.UTF16Order(head[:n]); {
	case strings.HasSuffix(path, ".zst"):
		if in.decoder, err = zstd.NewReader(in.content, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow)); err != nil {
			in.close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		in.content = in.decoder
	case order == binary.LittleEndian: // PowerShell's > writes this
		in.content = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(in.content)
	case order == binary.BigEndian:
		in.content = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(in.content)
	default:
		in.plain = true
	}
	return in, nil
}

func (in *input) close() {
	if in.decoder != nil {
		in.decoder.Close()
	}
	_ = in.file.Close()
}

// read keeps what a damaged archive gives before its fault.
func (in *input) read(session *transcript.Session) error {
	if err := agent.Read(session, in.content); err != nil {
		if in.plain || session.Agent == "" {
			return fmt.Errorf("%s: %w", in.src.Path, fsx.Cause(err))
		}
		session.Warnings = append(session.Warnings, text.Warning{Line: session.Cursor.Lines + 1, Message: "the rest could not be decoded: " + err.Error()})
	}
	if session.Agent == "" {
		return fmt.Errorf("%s: not a Claude Code or Codex transcript", in.src.Path)
	}
	return nil
}

// edges fingerprints the first and last bytes before end.
func (in *input) edges(end int64) uint64 {
	var sums uint64
	buffer := make([]byte, min(end, edgeBytes))
	for _, at := range [...]int64{0, end - int64(len(buffer))} {
		n, _ := in.file.ReadAt(buffer, at)
		sums = sums<<32 | uint64(crc32.ChecksumIEEE(buffer[:n]))
	}
	return sums
}

// Sniff reads the head of a file. The agent is "" if it is no transcript.
func Sniff(path string) (source.Meta, error) {
	in, err := openTranscript(path)
	if err != nil {
		return source.Meta{}, err
	}
	defer in.close()
	meta, err := agent.Sniff(in.content)
	if err != nil && meta.Agent == "" {
		return meta, fmt.Errorf("%s: %w", path, fsx.Cause(err))
	}
	return meta, nil
}

// Transcript reads a transcript. If earlier, which may be nil, is the same file
// before it grew, reading goes on from there and grew is true.
func Transcript(path string, earlier *source.Source, base *knowledge.Base) (src *source.Source, grew bool, err error) {
	in, err := openTranscript(path)
	if err != nil {
		return nil, false, err
	}
	defer in.close()
	src = in.src
	var session transcript.Session
	if in.plain && earlier != nil && earlier.Reader == Version && src.Size > earlier.Size {
		var cursor transcript.Cursor
		if json.Unmarshal([]byte(earlier.Cursor), &cursor) == nil && in.edges(cursor.Offset) == earlier.Edges {
			session = transcript.Session{Meta: earlier.Meta, Cursor: cursor, Steps: slices.Clone(earlier.Steps), Warnings: slices.Clone(earlier.Warnings)}
			in.content, grew = io.NewSectionReader(in.file, cursor.Offset, src.Size-cursor.Offset), true
		}
	}
	if err := in.read(&session); err != nil {
		return nil, false, err
	}
	cursor, err := json.Marshal(session.Cursor)
	if src.Cursor = string(cursor); in.plain {
		src.Edges = in.edges(session.Cursor.Offset)
	}
	fill(src, &session, base)
	return src, grew, err
}

func fill(src *source.Source, session *transcript.Session, base *knowledge.Base) {
	src.Meta, src.Warnings = session.Meta, session.Warnings
	src.Steps = slices.Clone(session.Steps) // also sheds the room of the steps that were dropped
	Derive(src, base)
}

// Review reads one transcript for a single look: its records, and also its
// steps with every message whole. onOutput may be nil. Since nothing will read
// on from here, a last line cut short is a warning.
func Review(path string, base *knowledge.Base, onOutput func(string)) (*source.Source, []source.Step, error) {
	in, err := openTranscript(path)
	if err != nil {
		return nil, nil, err
	}
	defer in.close()
	session := transcript.Session{OnOutput: onOutput}
	if err := in.read(&session); err != nil {
		return nil, nil, err
	}
	if in.plain && session.Cursor.Offset < in.src.Size {
		session.Warnings = append(session.Warnings, text.Warning{Line: session.Cursor.Lines + 1, Message: "the last line is cut short"})
	}
	fill(in.src, &session, base)
	return in.src, session.Steps, nil
}
