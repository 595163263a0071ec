package main

import (
	"fmt"
	"go/types"
	"strings"
)

// A phrase spells a type out without what callers cannot tell apart: aliases and the names of parameters.
// It keeps the module's own types apart from the text, because their names are free to change.
type phrase []word

// A word is literal text, or else one of the module's types.
type word struct {
	text string
	own  *types.Named
}

func (p phrase) String() string {
	var b strings.Builder
	for _, w := range p {
		if w.own != nil {
			b.WriteString(nameOf(w.own))
		}
		b.WriteString(w.text)
	}
	return b.String()
}

func nameOf(own *types.Named) string {
	return folderOf(own.Obj().Pkg()) + "." + own.Obj().Name()
}

func literal(text string) phrase { return phrase{{text: text}} }

func (p phrase) then(text string) phrase { return append(p, word{text: text}) }

func (p phrase) thenType(t types.Type) phrase { return append(p, spell(t)...) }

func join(items []phrase, separator string) phrase {
	var joined phrase
	for i, item := range items {
		if i > 0 {
			joined = joined.then(separator)
		}
		joined = append(joined, item...)
	}
	return joined
}

func enclose(open string, inner phrase, end string) phrase {
	return append(literal(open), inner...).then(end)
}

var channelKeywords = [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}

func spell(t types.Type) phrase {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return spellBasic(t)
	case *types.Named:
		return spellNamed(t)
	case *types.TypeParam:
		return literal(fmt.Sprintf("T%d", t.Index()))
	case *types.Pointer:
		return literal("*").thenType(t.Elem())
	case *types.Slice:
		return literal("[]").thenType(t.Elem())
	case *types.Array:
		return literal(fmt.Sprintf("[%d]", t.Len())).thenType(t.Elem())
	case *types.Map:
		return literal("map[").thenType(t.Key()).then("]").thenType(t.Elem())
	case *types.Chan:
		return literal(channelKeywords[t.Dir()]).thenType(t.Elem())
	case *types.Signature:
		return spellSignature(t)
	case *types.Struct:
		return spellStruct(t)
	case *types.Interface:
		return spellInterface(t)
	default:
		return literal(t.String())
	}
}

// spellBasic gives byte and uint8, and rune and int32, one spelling.
func spellBasic(t *types.Basic) phrase {
	if t.Kind() == types.Byte {
		return literal("byte")
	}
	return literal(types.Typ[t.Kind()].String())
}

func spellNamed(t *types.Named) phrase {
	var name phrase
	switch pkg := t.Obj().Pkg(); {
	case pkg == nil:
		name = literal(t.Obj().Name())
	case inModule(pkg.Path()):
		name = phrase{{own: t.Origin()}}
	default:
		name = literal(pkg.Path() + "." + t.Obj().Name())
	}
	var arguments []phrase
	for argument := range t.TypeArgs().Types() {
		arguments = append(arguments, spell(argument))
	}
	return append(name, bracketed(arguments)...)
}

func spellTypeParams(params *types.TypeParamList) phrase {
	var items []phrase
	for param := range params.TypeParams() {
		items = append(items, spell(param).then(" ").thenType(param.Constraint()))
	}
	return bracketed(items)
}

func bracketed(items []phrase) phrase {
	if len(items) == 0 {
		return nil
	}
	return enclose("[", join(items, ", "), "]")
}

func spellSignature(t *types.Signature) phrase {
	params := spellEach(t.Params())
	if t.Variadic() {
		last := params[len(params)-1]
		last[0].text = "..." // in the place of "[]"
	}
	p := append(literal("func"), spellTypeParams(t.TypeParams())...)
	p = append(p, enclose("(", join(params, ", "), ")")...)
	switch t.Results().Len() {
	case 0:
		return p
	case 1:
		return p.then(" ").thenType(t.Results().At(0).Type())
	default:
		return append(p, enclose(" (", join(spellEach(t.Results()), ", "), ")")...)
	}
}

func spellEach(tuple *types.Tuple) []phrase {
	var items []phrase
	for v := range tuple.Variables() {
		items = append(items, spell(v.Type()))
	}
	return items
}

// spellStruct spells a struct with no name in full: callers can write it out, so any change to it breaks them.
func spellStruct(t *types.Struct) phrase {
	var fields []phrase
	for i := range t.NumFields() {
		field := literal(t.Field(i).Name() + " ").thenType(t.Field(i).Type())
		if t.Tag(i) != "" {
			field = field.then(fmt.Sprintf(" %q", t.Tag(i)))
		}
		fields = append(fields, field)
	}
	return enclose("struct{", join(fields, "; "), "}")
}

func spellInterface(t *types.Interface) phrase {
	if t.Empty() {
		return literal("any")
	}
	var members []phrase
	if !t.IsMethodSet() {
		for terms := range t.EmbeddedTypes() {
			members = append(members, spell(terms))
		}
	}
	for method := range t.Methods() {
		members = append(members, literal(method.Name()+" ").thenType(method.Type()))
	}
	return enclose("interface{", join(members, "; "), "}")
}
