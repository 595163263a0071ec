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
		fault.Message = inUsersTerms(fault, content)
	}
	return fault
}

// inUsersTerms rewords a value of the wrong type. The library's message names
// Go's field, which means nothing to the user.
func inUsersTerms(fault text.Warning, content string) string {
	found, field, isMismatch := strings.Cut(fault.Message, " into struct field ")
	if !isMismatch {
		return fault.Message
	}
	found = strings.TrimPrefix(found, "cannot decode TOML ")
	_, goType, _ := strings.Cut(field, " of type ")
	wanted := strings.NewReplacer(
		"[]string", "list of strings",
		"float64", "number",
		"int", "whole number",
		"map[string]", "table of ",
	).Replace(goType)
	key, _, _ := strings.Cut(strings.Split(content, "\n")[fault.Line-1], "=")
	return fmt.Sprintf("%s: expected a %s, found a %s", strings.TrimSpace(key), wanted, found)
}
