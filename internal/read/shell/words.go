package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// asTyped returns a Word whose value is unknown without running a shell.
func asTyped(source string) Word { return Word{Value: source, Source: source, Expands: true} }

func (b *builder) word(w *syntax.Word) Word {
	value, expands := b.value(w.Parts, unquoted)
	word := Word{Value: value, Source: b.text(w), Expands: expands}
	if b.depth == 0 {
		word.End = int32(w.End().Offset())
	}
	return word
}

// quoting is the kind of quotes around a text, which decides what a backslash does.
type quoting int

const (
	unquoted quoting = iota
	inDoubleQuotes
	inHeredoc
)

func (q quoting) escapes(c byte) bool {
	switch q {
	case unquoted:
		return true
	case inDoubleQuotes:
		return strings.IndexByte("$`\"\\\n", c) >= 0
	}
	return false
}

// value joins the parts of a word without their quotes, and adds a script for each command substitution.
func (b *builder) value(parts []syntax.WordPart, where quoting) (value string, expands bool) {
	pieces := make([]string, 0, 1)
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			pieces = append(pieces, unescape(p.Value, where))
		case *syntax.SglQuoted:
			pieces = append(pieces, singleQuoted(p))
		case *syntax.DblQuoted:
			inner, innerExpands := b.value(p.Parts, inDoubleQuotes)
			pieces = append(pieces, inner)
			expands = expands || innerExpands
		default:
			b.substitutions(p)
			pieces = append(pieces, b.text(p))
			expands = true
		}
	}
	return strings.Join(pieces, ""), expands
}

func singleQuoted(part *syntax.SglQuoted) string {
	if !part.Dollar {
		return part.Value
	}
	return strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\'`, "'", `\\`, `\`).Replace(part.Value)
}

func unescape(s string, where quoting) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		escaping := s[i] == '\\' && i+1 < len(s) && where.escapes(s[i+1])
		if escaping {
			i++
		}
		continuesLine := escaping && s[i] == '\n'
		if !continuesLine {
			out.WriteByte(s[i])
		}
	}
	return out.String()
}

// substitutions adds a script for each $(…) and <(…) below node.
func (b *builder) substitutions(node syntax.Node) {
	depth := 0 // limited, because $((1+1+…)) parses to a very deep tree
	syntax.Walk(node, func(n syntax.Node) bool {
		switch sub := n.(type) {
		case nil: // the end of a node
			depth--
		case *syntax.CmdSubst:
			b.addScript(b.sourceText, sub.Stmts, b.depth)
		case *syntax.ProcSubst:
			b.addScript(b.sourceText, sub.Stmts, b.depth)
		default:
			if depth < maxFrames {
				depth++
				return true
			}
		}
		return false
	})
}
