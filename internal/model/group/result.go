package group

// Result is a group that a search found.
type Result struct {
	Group *Group
	// Partial says that it has only a few rare words of the query, and may well be another mistake.
	Partial bool
}
