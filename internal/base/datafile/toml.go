package datafile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jardim/internal/base/text"
)

// DecodeTOML decodes strictly, and names the file, line and cause of a fault.
func DecodeTOML[T any](file, content string, into *T) error {
	err := toml.NewDecoder(strings.NewReader(content)).DisallowUnknownFields().Decode(into)
	if err == nil {
		return nil
	}
	fault := text.Warning{File: file, Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok && len(strict.Errors) > 0 {
		fault.Line, _ = strict.Errors[0].Position()
		fault.Message = fmt.Sprintf("unknown key %q", strings.Join(strict.Errors[0].Key(), "."))
	} else if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = decode.Position()
		// The library's message names Go's field, which means nothing to the user.
		if found, rest, mismatch := strings.Cut(fault.Message, " into struct field "); mismatch {
			key, _, _ := strings.Cut(strings.Split(content, "\n")[fault.Line-1], "=")
			_, wanted, _ := strings.Cut(rest, " of type ")
			wanted = strings.NewReplacer("[]string", "list of strings", "float64", "number", "int", "whole number", "map[string]", "table of ").Replace(wanted)
			fault.Message = fmt.Sprintf("%s: expected a %s, found a %s", strings.TrimSpace(key), wanted, strings.TrimPrefix(found, "cannot decode TOML "))
		}
	}
	return fault
}
