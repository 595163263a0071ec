package record

import "jardim/internal/base/text"

// FieldOf returns one entry of a step's Fields, in which blanks separate the entries. A value may be a secret, so only
// a digest is kept, too short to recover the value from.
func FieldOf(name, value string) string { return name + "=" + text.ID(4, value) }
