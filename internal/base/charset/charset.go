// Package charset reads prose that an editor saved in any common encoding. The
// hook does not link it: its tables are slow to start.
package charset

import "jardim/internal/base/text"

// Decode returns clean UTF-8, as text.Decode does.
func Decode(data []byte) string { return text.Decode(data) }
