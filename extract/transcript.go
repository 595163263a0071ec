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

	"jardim/internal/fsx"
	"jardim/internal/knowledge"
	"jardim/internal/record"
	"jardim/internal/source"
	"jardim/internal/text"
	"jardim/internal/transcript"
)

const (
	edgeBytes     = 64 << 10
	maxZstdWindow = 128 << 20
)

// decoded returns a file's content as UTF-8. plain is false if offsets into it
// are not offsets into the file.
func decoded(file *os.File, size int64) (content io.Reader, plain bool, done func(), err error) {
	head := make([]byte, 256)
	n, _ := file.ReadAt(head, 0)
	content = io.NewSectionReader(file, 0, size)
	switch order := text.UTF16Order(head[:n]); {
	case strings.HasSuffix(file.Name(), ".zst"):
		decoder, err := zstd.NewReader(content, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, false, nil, err
		}
		return decoder, false, decoder.Close, nil
	case order == binary.LittleEndian: // PowerShell's > writes this
		content = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(content)
	case order == binary.BigEndian:
		content = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(content)
	default:
		plain = true
	}
	return content, plain, func() {}, nil
}

// Sniff reads the head of a file. The agent is "" if it is no transcript.
func Sniff(path string) (transcript.Meta, error) {
	file, src, err := open(path)
	if err != nil {
		return transcript.Meta{}, err
	}
	defer file.Close()
	content, _, done, err := decoded(file, src.Size)
	if err != nil {
		return transcript.Meta{}, fmt.Errorf("%s: %w", path, err)
	}
	defer done()
	meta, err := transcript.Sniff(content)
	if err != nil && meta.Agent == "" {
		return meta, fmt.Errorf("%s: %w", path, fsx.Cause(err))
	}
	return meta, nil
}

// Transcript reads a transcript. If earlier, which may be nil, is the same file
// before it grew, reading goes on from there and grew is true.
func Transcript(path string, earlier *source.Source, base *knowledge.Base) (src *source.Source, grew bool, err error) {
	file, src, err := open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	content, plain, done, err := decoded(file, src.Size)
	if err != nil {
		return nil, false, fmt.Errorf("%s: %w", path, err)
	}
	defer done()

	var session transcript.Session
	if plain && earlier != nil && earlier.Reader == Version && src.Size > earlier.Size {
		var cursor transcript.Cursor
		if json.Unmarshal([]byte(earlier.Cursor), &cursor) == nil && edges(file, cursor.Offset) == earlier.Edges {
			session = transcript.Session{Meta: earlier.Meta, Cursor: cursor, Steps: slices.Clone(earlier.Steps), Warnings: slices.Clone(earlier.Warnings)}
			content, grew = io.NewSectionReader(file, cursor.Offset, src.Size-cursor.Offset), true
		}
	}
	if err := session.Read(content); err != nil {
		if plain || session.Agent == "" {
			return nil, false, fmt.Errorf("%s: %w", path, fsx.Cause(err))
		}
		session.Warnings = append(session.Warnings, record.Warning{Line: session.Cursor.Lines + 1, Message: "the rest could not be decoded: " + err.Error()})
	}
	if session.Agent == "" {
		return nil, false, fmt.Errorf("%s: not a Claude Code or Codex transcript", path)
	}
	cursor, err := json.Marshal(session.Cursor)
	if err != nil {
		return nil, false, err
	}
	src.Meta, src.Cursor, src.Warnings = session.Meta, string(cursor), session.Warnings
	src.Steps = slices.Clone(session.Steps) // without the room of the steps that were dropped
	if plain {
		src.Edges = edges(file, session.Cursor.Offset)
	}
	Derive(src, base)
	return src, grew, nil
}

// edges fingerprints the first and last bytes before end.
func edges(file *os.File, end int64) uint64 {
	var sums uint64
	buffer := make([]byte, min(end, edgeBytes))
	for _, at := range [...]int64{0, end - int64(len(buffer))} {
		n, _ := file.ReadAt(buffer, at)
		sums = sums<<32 | uint64(crc32.ChecksumIEEE(buffer[:n]))
	}
	return sums
}
