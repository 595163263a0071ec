package parallel

import (
	"sync/atomic"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	for _, c := range []struct{ n, stride int }{{0, 1}, {1, 8}, {100, 1}, {100, 7}, {64, 8}} {
		visits := make([]atomic.Int32, c.n)
		Each(c.n, c.stride, func() func(int) {
			return func(i int) { visits[i].Add(1) }
		})
		for i := range visits {
			if got := visits[i].Load(); got != 1 {
				t.Errorf("%+v: %d visits to %d", c, got, i)
			}
		}
	}
}
