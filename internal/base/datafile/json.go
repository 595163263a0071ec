// Package datafile reads and writes JSON and TOML files. A fault names the file,
// the line and the cause.
package datafile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// ReadJSON decodes a file into a value, which a missing or blank file leaves as it is.
// Characters that are not UTF-8 are replaced, so a user's file is changed only through a [Document].
func ReadJSON[T any](path string, into *T) error {
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return nil
	}
	data, err := fsx.Read(path)
	if err != nil {
		return err
	}
	content := text.Characters(data)
	if strings.TrimSpace(content) == "" {
		return nil
	}
	return BlameEncoding(DecodeJSON(path, content, into), path, data)
}

// BlameEncoding replaces an error in decoding a file with the likelier cause, if its text did not come out clean.
func BlameEncoding(err error, path string, data []byte) error {
	if err == nil {
		return nil
	}
	if warnings := text.EncodingWarnings(path, data, text.Decode(data)); len(warnings) > 0 {
		return warnings[0]
	}
	return err
}

// DecodeJSON names the file, line and cause of a fault.
func DecodeJSON[T any](path, content string, into *T) error {
	err := json.Unmarshal([]byte(content), into)
	if err == nil {
		return nil
	}
	fault := text.Warning{File: path, Message: err.Error()}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		fault.Line = text.LineAt(content, int(syntax.Offset)-1)
		fault.Message = "not valid JSON: " + fault.Message
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		fault.Line = text.LineAt(content, int(mismatch.Offset)-1)
		fault.Message = fmt.Sprintf("unexpected %s for %q", mismatch.Value, mismatch.Field)
	}
	return fault
}

// EncodeJSON returns indented JSON that leaves <, > and & readable.
func EncodeJSON[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// WriteJSON replaces a file atomically.
func WriteJSON[T any](path string, value T, mode fs.FileMode) error {
	data, err := EncodeJSON(value)
	if err != nil {
		return err
	}
	return fsx.Write(path, data, mode)
}
