package text

// Hash is a stable fingerprint of the parts. Stored ids derive from it, so it
// must never change.
func Hash(parts ...string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a, with a NUL after each part
	h := uint64(offset)
	for _, part := range parts {
		for i := range len(part) {
			h = (h ^ uint64(part[i])) * prime
		}
		h *= prime
	}
	// FNV mixes its last bytes poorly, and ids keep only some of the bits.
	h = (h ^ h>>33) * 0xff51afd7ed558ccd
	return h ^ h>>33
}
