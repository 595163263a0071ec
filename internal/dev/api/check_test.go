package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// madeUp is a module in one text: a package of another module, an internal package and a public one.
const madeUp = `
-- other/clock
package clock
type Time struct{ Unix int64 }

-- jardim/internal/model
package model
import "other/clock"
type Kind string
type Place struct{ File string }
func (p Place) Where() string { return "" }
type hidden struct{ Depth int }
type Note struct {
	Place
	*hidden
	Kind Kind
	At clock.Time
	Next *Note
	secret int
}
func (n Note) Title(width int) string { return "" }
func (n *Note) Rename(words ...string) {}
type Stamp struct{ Unix int64 }
type Reader interface{ Read() []byte }
type Sealed interface{ Open(); sealed() }
type Box[T any] struct{ Item T }
type Unreached struct{ Spare int }

-- jardim/shop
package shop
import "jardim/internal/model"
const Limit = 3
var Feed <-chan map[string][2]int
type Shop struct{ Notes []model.Note }
func Find(r model.Reader, s model.Sealed) (model.Note, error) { panic(0) }
func Pack(struct{ N int }) model.Box[model.Kind] { panic(0) }
func Sum[T ~int](T) {}
func helper() {}
`

type importMap map[string]*types.Package

func (m importMap) Import(path string) (*types.Package, error) { return m[path], nil }

// compile type-checks the made-up module after replacing each old text with its new one.
func compile(t *testing.T, oldNew ...string) module {
	t.Helper()
	source := strings.NewReplacer(oldNew...).Replace(madeUp)
	if len(oldNew) > 0 && source == madeUp {
		t.Fatalf("%q changes nothing", oldNew)
	}
	fset := token.NewFileSet()
	packages := importMap{}
	for _, section := range strings.Split(source, "\n-- ")[1:] {
		path, code, _ := strings.Cut(section, "\n")
		file, err := parser.ParseFile(fset, path, code, 0)
		if err != nil {
			t.Fatal(err)
		}
		config := types.Config{Importer: packages}
		packages[path], err = config.Check(path, fset, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
	}
	return module{public: []*types.Package{packages["jardim/shop"]}}
}

func TestListing(t *testing.T) {
	const want = listingHeader + `
shop, var Feed: <-chan map[string][2]int
shop, func Find: func(internal/model.Reader, internal/model.Sealed) (internal/model.Note, error)
shop, const Limit: untyped int = 3
shop, func Pack: func(struct{N int}) internal/model.Box[internal/model.Kind]
shop, type Shop: shop.Shop
shop, func Sum: func[T0 interface{~int}](T0)

internal/model.Box, type parameters: [T0 any]
internal/model.Box, underlying: struct
internal/model.Box, field Item: T0

internal/model.Kind, underlying: string

internal/model.Note, underlying: struct
internal/model.Note, comparable: yes
internal/model.Note, field At: other/clock.Time
internal/model.Note, promoted field Depth: int
internal/model.Note, promoted field File: string
internal/model.Note, field Kind: internal/model.Kind
internal/model.Note, field Next: *internal/model.Note
internal/model.Note, embedded field Place: internal/model.Place
internal/model.Note, method Title: func(int) string
internal/model.Note, method Where: func() string
internal/model.Note, pointer method Rename: func(...string)

internal/model.Place, underlying: struct
internal/model.Place, comparable: yes
internal/model.Place, field File: string
internal/model.Place, method Where: func() string

internal/model.Reader, underlying: interface
internal/model.Reader, implemented by: {Read}
internal/model.Reader, method Read: func() []byte

internal/model.Sealed, underlying: interface
internal/model.Sealed, method Open: func()

shop.Shop, underlying: struct
shop.Shop, field Notes: []internal/model.Note
`
	if got := list(compile(t)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestCompatibleChanges(t *testing.T) {
	listing := list(compile(t))
	for name, edit := range map[string][]string{
		"nothing":                nil,
		"package moved":          {"internal/model", "internal/deep/model"},
		"type renamed":           {"Reader", "Source"},
		"type behind an alias":   {"type Kind string", "type Kind = Sort; type Sort string"},
		"embedded type renamed":  {"type Place struct", "type Place = Spot; type Spot struct"},
		"public type an alias":   {"type Shop struct", "type Shop = shop; type shop struct"},
		"name added":             {"func helper", "func Helper"},
		"field added":            {"secret int", "Extra int"},
		"method added":           {"type Kind string", "type Kind string; func (Kind) Valid() {}"},
		"parameter renamed":      {"width int", "columns int"},
		"byte spelt as uint8":    {"[]byte", "[]uint8"},
		"receiver made a value":  {"(n *Note)", "(n Note)"},
		"promoted field direct":  {"*hidden", "Depth int"},
		"sealed interface grown": {"Open();", "Open(); Close();"},
		"unreached type changed": {"Spare int", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if broken := check(listing, compile(t, edit...)); len(broken) > 0 {
				t.Error(errors.Join(broken...))
			}
		})
	}
}

func TestBreakingChanges(t *testing.T) {
	listing := list(compile(t))
	for _, c := range []struct {
		edit []string
		want string
	}{
		{[]string{"func Find", "func Search"}, "line 5: shop, func Find: "},
		{[]string{"Limit = 3", "Limit = 30"}, "const Limit: untyped int = 3\n\tis now untyped int = 30"},
		{[]string{"const Limit", "var Limit"}, "const Limit: untyped int = 3\n\tis gone"},
		{[]string{"<-chan", "chan<-"}, "var Feed"},
		{[]string{"[2]int", "[3]int"}, "var Feed"},
		{[]string{"struct{ N int }", "struct{ N, M int }"}, "func Pack"},
		{[]string{"Box[model.Kind]", "Box[string]"}, "func Pack"},
		{[]string{"[T ~int]", "[T int]"}, "func Sum"},
		{[]string{"Box[T any]", "Box[T comparable]"}, "Box, type parameters"},
		{[]string{"type Kind string", "type Kind int"}, "Kind, underlying: string\n\tis now int"},
		{[]string{"Kind Kind", "Kind string"}, "field Kind"},
		{[]string{"At clock.Time", "At Stamp; _ clock.Time"}, "field At"},
		{[]string{"Next *Note", "Next *Stamp"}, "field Next"},
		{[]string{"Depth int", "depth int"}, "promoted field Depth"},
		{[]string{"Depth int", "Depth int; File string"}, "Note, promoted field File"},
		{[]string{"\tKind Kind\n", "", "Depth int", "Depth int; Kind Kind"}, "Note, field Kind"},
		{[]string{"Place", "Spot"}, "embedded field Place"},
		{[]string{"secret int", "secret []int"}, "Note, comparable"},
		{[]string{"(n Note)", "(n *Note)"}, "method Title"},
		{[]string{"(width int) string", "(width int) any"}, "method Title"},
		{[]string{"...string", "[]string"}, "pointer method Rename"},
		{[]string{"Read() []byte", "Read() []byte; Close()"}, "implemented by: {Read}\n\tis now {Close, Read}"},
		{[]string{"Read() []byte", "Read() []byte; seal()"}, "implemented by"},
		{[]string{"Open();", ""}, "Sealed, method Open"},
		{[]string{"Reader", "Source", "Read()", "Scan()"}, "is gone (in internal/model.Source)"},
	} {
		t.Run(c.want, func(t *testing.T) {
			err := errors.Join(check(listing, compile(t, c.edit...))...)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("after %q got: %v", c.edit, err)
			}
		})
	}
}

func TestAPackageThatIsGoneBreaksTheListing(t *testing.T) {
	broken := check("till, func Open: func()\n", compile(t))
	if len(broken) != 1 || !strings.Contains(broken[0].Error(), "out of reach") {
		t.Errorf("got %v", broken)
	}
}

func TestExtendAddsButNeverDrops(t *testing.T) {
	file := filepath.Join(t.TempDir(), "released.txt")
	first := compile(t)
	second := compile(t, "func helper", "func Helper")
	for _, release := range []module{first, second} {
		if err := extend(file, release); err != nil {
			t.Fatal(err)
		}
	}
	if err := extend(file, first); err == nil {
		t.Error("a release without Helper was accepted")
	}
	listing, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(listing), "shop, func Helper: func()\n") {
		t.Errorf("got %s, %v", listing, err)
	}
}
