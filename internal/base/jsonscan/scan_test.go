package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestGet(t *testing.T) {
	doc := Value(`{"s":"}\\\"\\\\", "a" : [1,{"b":"]"}] ,"o":{"n":-12,"z":null},"e":{}}`)
	for path, want := range map[string]string{
		"a": `[1,{"b":"]"}]`, "o.n": "-12", "o.z": "null", "e": "{}", "b": "", "a.b": "", "e.x": "",
	} {
		if got := doc.Get(strings.Split(path, ".")...); string(got) != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestKeysOfEveryLength(t *testing.T) {
	for length := range 20 {
		for _, ending := range []string{``, `\"`, `\\`, `\":`} {
			for _, colon := range []string{":", " :", ": "} {
				key := strings.Repeat("k", length) + ending
				doc := `{"` + key + `"` + colon + `1,"padding":"to leave room for a whole word"}`
				if err := disagreement([]byte(doc)); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestMalformedFails(t *testing.T) {
	for _, doc := range []string{
		"", "{", `{"a"}`, `{"a":}`, `{a:1}`, `{"a":1,}`, `{"a":1 "b":2}`, `{"a":"b\"}`, `{"a":[{"b":1}`, `{"a":["]}`,
	} {
		s := New([]byte(doc))
		s.Object(func([]byte) {})
		if !s.Failed() {
			t.Errorf("%q passed", doc)
		}
	}
}

func TestStopIsNoFailure(t *testing.T) {
	s := New([]byte(`{"a":1,"b":broken`))
	visits := 0
	s.Object(func([]byte) {
		visits++
		s.Stop()
	})
	if s.Failed() || visits != 1 {
		t.Errorf("failed %v after %d members", s.Failed(), visits)
	}
}

func TestScalars(t *testing.T) {
	type reading struct {
		present, isTrue, isInt bool
		number                 int
		texts                  string
	}
	for doc, want := range map[string]reading{
		``:          {},
		`null`:      {},
		`true`:      {present: true, isTrue: true},
		`1.5`:       {present: true},
		`-7`:        {present: true, isInt: true, number: -7},
		`"7"`:       {present: true, isInt: true, number: 7, texts: "7"},
		`["a","b"]`: {present: true, texts: "a,b"},
	} {
		v := Value(doc)
		got := reading{present: v.Present(), isTrue: v.True(), texts: strings.Join(v.Texts(), ",")}
		got.number, got.isInt = v.Int()
		if got != want {
			t.Errorf("%s: got %+v, want %+v", doc, got, want)
		}
	}
}

func TestUnescape(t *testing.T) {
	for raw, want := range map[string]string{
		`\n\t\r\b\f\/\\\"`: "\n\t\r\b\f/\\\"",
		`\u00e7\u00C3`:     "çÃ",
		`\ud83d\ude00`:     "😀",
		`\ud83d\u0041`:     "\ufffdA",
		`cut \u00`:         "cut \ufffd00",
		`cut \`:            `cut \`,
		"bad \xff":         "bad \ufffd",
	} {
		if got := Unescape([]byte(raw)); got != want {
			t.Errorf("%q gave %q, want %q", raw, got, want)
		}
	}
}

// build returns what encoding/json decodes, with UseNumber, into an empty interface.
func build(s *Scanner) any {
	switch s.Peek() {
	case '{':
		members := map[string]any{}
		s.Object(func(key []byte) { members[Unescape(key)] = build(s) })
		return members
	case '[':
		elements := []any{}
		s.Array(func() { elements = append(elements, build(s)) })
		return elements
	case '"':
		return s.Value().Text()
	case 't', 'f':
		return s.Value().True()
	}
	if v := s.Value(); v.Present() {
		return json.Number(v)
	}
	return nil
}

// disagreement compares the scanner with encoding/json. For invalid JSON, it only checks that the scanner
// does not panic.
func disagreement(doc []byte) error {
	walker, skipper := New(doc), New(doc)
	got, skipped := build(&walker), skipper.Value()
	if !json.Valid(doc) || !utf8.Valid(doc) {
		return nil
	}
	var want any
	decoder := json.NewDecoder(bytes.NewReader(doc))
	decoder.UseNumber()
	if err := decoder.Decode(&want); err != nil {
		return err
	}
	if walker.Failed() || !reflect.DeepEqual(got, want) || !bytes.Equal(skipped, bytes.TrimSpace(doc)) {
		return fmt.Errorf("%s: read %v, skipped %s", doc, got, skipped)
	}
	return nil
}

func FuzzAgainstEncodingJSON(f *testing.F) {
	f.Add([]byte(` {"a\u00e7":[1e3,true,null,{}],"b":"\\\"\ud83d\ude00\udc00"} `))
	f.Add([]byte(`[{"a":"\`))
	f.Fuzz(func(t *testing.T, doc []byte) {
		if err := disagreement(doc); err != nil {
			t.Error(err)
		}
	})
}

func documents(depth int) *rapid.Generator[any] {
	tricky := rapid.StringOf(rapid.RuneFrom([]rune("\"\\{}[],: \n\x01<aç😀")))
	kinds := []*rapid.Generator[any]{tricky.AsAny(), rapid.Int().AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil)}
	if depth > 0 {
		inner := documents(depth - 1)
		kinds = append(kinds, rapid.SliceOfN(inner, 0, 4).AsAny(), rapid.MapOfN(tricky, inner, 0, 4).AsAny())
		slices.Reverse(kinds) // the first kinds are drawn most
	}
	return rapid.OneOf(kinds...)
}

func TestAgreesWithEncodingJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := documents(3).Draw(t, "value")
		compact, _ := json.Marshal(value)
		indented, _ := json.MarshalIndent(value, "", "\t")
		if err := errors.Join(disagreement(compact), disagreement(indented)); err != nil {
			t.Fatal(err)
		}
	})
}
