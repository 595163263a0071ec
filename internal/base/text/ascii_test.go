package text

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestEightBytesAtATimeAgreeWithOne(t *testing.T) {
	edges := rapid.SampledFrom([]byte("@AZ[`az{\x00\x7f\x80\xc1\xda\xff"))
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.OneOf(edges, rapid.ByteMax(utf8.RuneSelf-1)), 0, 40).Draw(t, "bytes")
		s, isASCII := string(data), true
		for i, c := range data {
			data[i] = lowerByte(c)
			isASCII = isASCII && c < utf8.RuneSelf
		}
		if LowerASCII(s) != string(data) || IsASCII(s) != isASCII {
			t.Errorf("%q is lowered to %q, and IsASCII says %v", s, LowerASCII(s), IsASCII(s))
		}
	})
}

func TestALongTextIsFoldedLikeItsParts(t *testing.T) {
	const part, folded = "Não ACHOU o Ícone\xff, É", "nao achou o icone\ufffd, e"
	if got := Fold(strings.Repeat(part, lineBytes)); got != strings.Repeat(folded, lineBytes) {
		t.Errorf("got %.60q", got)
	}
}
