package pattern

const (
	trigramBytes = 3
	hashBits     = 14 // makes the set 2 KB: each new memory page slows the hook
	// anything is in every set. It stands for a word too short to have a trigram.
	anything = 0
)

// trigrams is a hashed set of every run of three bytes in a text. It can give false positives, but no false negatives.
type trigrams [1 << hashBits / 64]uint64

func (t *trigrams) add(texts []string) {
	t.set(anything)
	for _, s := range texts {
		for i := 0; i+trigramBytes <= len(s); i++ {
			t.set(hashAt(s, i))
		}
	}
}

func (t *trigrams) set(hash uint16) { t[hash/64] |= 1 << (hash % 64) }

func (t *trigrams) has(hash uint16) bool { return t[int(hash/64)%len(t)]&(1<<(hash%64)) != 0 }

// hashAt is the same for either case of an ASCII letter.
func hashAt(s string, i int) uint16 {
	const golden, lowerCase = 2654435761, 0x202020 // Knuth's multiplier
	three := uint32(s[i])<<16 | uint32(s[i+1])<<8 | uint32(s[i+2])
	return uint16((three | lowerCase) * golden >> (32 - hashBits))
}

// probesOf picks a word's first, middle and last trigrams.
func probesOf(word string) [probes]uint16 {
	last := len(word) - trigramBytes
	if last < 0 {
		return [probes]uint16{anything, anything, anything}
	}
	return [probes]uint16{hashAt(word, 0), hashAt(word, last/2), hashAt(word, last)}
}
