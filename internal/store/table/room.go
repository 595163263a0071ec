package table

import (
	"slices"

	"github.com/apache/arrow/go/v17/arrow/memory"
)

// Room is memory that serves one file after another. Arrow copies a file whole before it takes the
// columns out of it, and fresh memory for that costs more than the copying. The zero value is ready.
type Room struct {
	spare []byte
	lent  bool
}

// Allocate lends the room for the first large request, until that is freed.
func (r *Room) Allocate(size int) []byte {
	const large = 256 << 10
	if r.lent || size < large {
		return memory.DefaultAllocator.Allocate(size)
	}
	r.spare, r.lent = slices.Grow(r.spare[:0], size)[:size], true
	return r.spare
}

// Reallocate never grows in place.
func (r *Room) Reallocate(size int, old []byte) []byte {
	grown := memory.DefaultAllocator.Allocate(size)
	copy(grown, old)
	r.Free(old)
	return grown
}

// Free takes the room back. The rest is left to the collector.
func (r *Room) Free(freed []byte) {
	if r.lent && len(freed) > 0 && &freed[0] == &r.spare[0] {
		r.lent = false
	}
}
