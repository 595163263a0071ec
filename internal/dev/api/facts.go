package main

import (
	"go/types"
	"slices"
	"strings"
)

// risingConstant was released with the promise that it rises, so its value is not pinned.
const risingConstant = "jardim/extract.Version"

// A fact is one thing about a package or a type that a caller may rely on.
type fact struct {
	subject string // such as "func Open" or "field ID"
	detail  phrase
	// An implied fact follows from another, so it is not listed. It lets a weaker promise be kept by a stronger one:
	// a method of the pointer by a method of the value, or a promoted field by a direct one.
	implied bool
}

func packageFacts(pkg *types.Package) []fact {
	var facts []fact
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		detail := spell(object.Type())
		switch object := object.(type) {
		case *types.Const:
			if pkg.Path()+"."+name != risingConstant {
				detail = detail.then(" = " + object.Val().ExactString())
			}
			facts = append(facts, fact{subject: "const " + name, detail: detail})
		case *types.Var:
			facts = append(facts, fact{subject: "var " + name, detail: detail})
		case *types.Func:
			facts = append(facts, fact{subject: "func " + name, detail: detail})
		case *types.TypeName:
			facts = append(facts, fact{subject: "type " + name, detail: detail})
		}
	}
	return facts
}

func typeFacts(t *types.Named) []fact {
	var facts []fact
	if t.TypeParams().Len() > 0 {
		facts = append(facts, fact{subject: "type parameters", detail: spellTypeParams(t.TypeParams())})
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		facts = append(facts, structFacts(t, underlying)...)
	case *types.Interface:
		facts = append(facts, interfaceFacts(underlying)...)
	default:
		facts = append(facts, fact{subject: "underlying", detail: spell(underlying)})
	}
	return append(facts, methodFacts(t)...)
}

func structFacts(t *types.Named, underlying *types.Struct) []fact {
	facts := []fact{{subject: "underlying", detail: literal("struct")}}
	if types.Comparable(t) {
		facts = append(facts, fact{subject: "comparable", detail: literal("yes")})
	}
	for _, name := range exportedFieldNames(underlying) {
		object, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
		field, selectable := object.(*types.Var)
		if !selectable {
			continue // ambiguous, or hidden by a method
		}
		detail := spell(field.Type())
		direct := len(path) == 1
		facts = append(facts, fact{subject: "promoted field " + name, detail: detail, implied: direct})
		if !direct {
			continue
		}
		facts = append(facts, fact{subject: "field " + name, detail: detail, implied: field.Embedded()})
		if field.Embedded() {
			facts = append(facts, fact{subject: "embedded field " + name, detail: detail})
		}
	}
	return facts
}

// exportedFieldNames are those of a struct and of the structs embedded in it, at any depth.
func exportedFieldNames(outer *types.Struct) []string {
	var names []string
	structs := []*types.Struct{outer}
	for i := 0; i < len(structs); i++ {
		for field := range structs[i].Fields() {
			if field.Exported() {
				names = append(names, field.Name())
			}
			inner := embeddedStruct(field)
			if inner != nil && !slices.Contains(structs, inner) {
				structs = append(structs, inner)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func embeddedStruct(field *types.Var) *types.Struct {
	if !field.Embedded() {
		return nil
	}
	t := field.Type().Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	inner, _ := t.(*types.Struct)
	return inner
}

// interfaceFacts pins the whole method set of an interface that outsiders can implement: one more would break them.
func interfaceFacts(t *types.Interface) []fact {
	if !t.IsMethodSet() {
		return []fact{{subject: "underlying", detail: spell(t)}}
	}
	facts := []fact{{subject: "underlying", detail: literal("interface")}}
	var names []string
	for method := range t.Methods() {
		if !method.Exported() {
			return facts
		}
		names = append(names, method.Name())
	}
	return append(facts, fact{subject: "implemented by", detail: literal("{" + strings.Join(names, ", ") + "}")})
}

func methodFacts(t *types.Named) []fact {
	var facts []fact
	ofValue := types.NewMethodSet(t)
	for method := range ofValue.Methods() {
		if method.Obj().Exported() {
			facts = append(facts, fact{subject: "method " + method.Obj().Name(), detail: spell(method.Type())})
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			facts = append(facts, fact{
				subject: "pointer method " + method.Obj().Name(),
				detail:  spell(method.Type()),
				implied: ofValue.Lookup(nil, method.Obj().Name()) != nil,
			})
		}
	}
	return facts
}
