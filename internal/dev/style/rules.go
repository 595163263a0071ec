//go:build ruleguard

// Package style holds the project's own lint rules, which gocritic runs.
package style

import "github.com/quasilyte/go-ruleguard/dsl"

// workInCondition allows a condition to declare what it tests, and nothing more.
func workInCondition(m dsl.Matcher) {
	const message = "a condition tests something: do this work in a statement before it"
	m.Match(
		`if $first; $_ { $*_ }`,
		`if $first; $_ { $*_ } else { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ } else { $*_ }`,
		`switch $first; { $*_ }`,
		`switch $first; $_ { $*_ }`,
	).Where(!m["first"].Text.Matches(`^[\w, ]+ := `)).At(m["first"]).Report(message)
}
