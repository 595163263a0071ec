package text

import "fmt"

// Hash is a stable fingerprint of the parts. Stored ids derive from it, so it
// must never change.
func Hash(parts ...string) uint64 { return Begin(parts...).sum() }

// ID is the first hexadecimal digits of the parts' Hash, which has 16.
func ID(digits int, parts ...string) string { return fmt.Sprintf("%016x", Hash(parts...))[:digits] }

// Partial is an unfinished Hash, for hashing many inputs with the same start. It is FNV-1a, with a NUL after each
// part.
type Partial uint64

const fnvOffset, fnvPrime = 14695981039346656037, 1099511628211

// Begin starts a hash with its first parts.
func Begin(parts ...string) Partial {
	h := Partial(fnvOffset)
	for _, part := range parts {
		h = h.Add(part) * fnvPrime
	}
	return h
}

// Add appends text to the last part.
func (h Partial) Add(piece string) Partial {
	for i := range len(piece) {
		h = (h ^ Partial(piece[i])) * fnvPrime
	}
	return h
}

// End closes the last part, and returns the Hash.
func (h Partial) End() uint64 { return (h * fnvPrime).sum() }

// sum spreads the last bytes over all the bits. FNV does that poorly, and ids keep only some of the bits.
func (h Partial) sum() uint64 {
	h = (h ^ h>>33) * 0xff51afd7ed558ccd
	return uint64(h ^ h>>33)
}
