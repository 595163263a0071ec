package jsonscan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// literalEnd returns the offset after a number, true, false or null.
func literalEnd(data []byte, at int) int {
	for ; at < len(data); at++ {
		if c := data[at]; c == ',' || c == '}' || c == ']' || c <= ' ' {
			break
		}
	}
	return at
}

// closingBracket returns the offset of the bracket that ends an object or an array, or -1.
func closingBracket(data []byte, open int) int {
	depth := 0
	for i := open; i < len(data); i++ {
		switch data[i] {
		case '"':
			i = closingQuote(data, i)
			if i < 0 {
				return -1
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// closingQuote returns the offset of the quote that ends a string, or -1.
func closingQuote(data []byte, open int) int {
	// Most strings are short, and checking 8 bytes at a time is then faster than calling IndexByte.
	const shortString = 48
	at := open + 1
	for limit := min(at+shortString, len(data)-wordBytes); at <= limit; at += wordBytes {
		if quotes := quotesIn(binary.LittleEndian.Uint64(data[at:])); quotes != 0 {
			at += bits.TrailingZeros64(quotes) / 8
			if data[at-1] != '\\' {
				return at
			}
			break
		}
	}
	return closingQuoteFrom(data, at)
}

// shortKey is a fast path that returns the length of the key at the start of data. It returns 0 unless the
// key is under 16 bytes, has no backslash before its closing quote, and has no space around its colon.
func shortKey(data []byte) (length int) {
	const room = len(`"`) + 2*wordBytes + len(`:0`)
	if len(data) < room || data[0] != '"' {
		return 0
	}
	head := (*[room]byte)(data)
	if quotes := quotesIn(binary.LittleEndian.Uint64(head[1:])); quotes != 0 {
		length = bits.TrailingZeros64(quotes) >> 3
	} else if quotes := quotesIn(binary.LittleEndian.Uint64(head[1+wordBytes:])); quotes != 0 {
		length = wordBytes + bits.TrailingZeros64(quotes)>>3
	}
	if head[length] == '\\' || head[length+2] != ':' || head[length+3] <= ' ' {
		return 0
	}
	return length
}

const wordBytes = 8

// quotesIn sets the high bit of the first byte that is a quote, and maybe of later ones.
func quotesIn(word uint64) uint64 {
	const ones, quotes, highBits = 0x0101010101010101, 0x2222222222222222, 0x8080808080808080
	differs := word ^ quotes
	return (differs - ones) &^ differs & highBits
}

func closingQuoteFrom(data []byte, at int) int {
	for ; ; at++ {
		next := bytes.IndexByte(data[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		slashes := 0
		for data[at-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return at
		}
	}
}
