package group

// Week is the recurrence of one ISO week, from one kind of source.
type Week struct {
	Monday         string
	Total, Repeats int
}

// Share is Repeats over Total.
func (w Week) Share() float64 { return float64(w.Repeats) / float64(max(w.Total, 1)) }

// Recurrence is the share of mistakes that are repeats, overall and by week.
type Recurrence struct {
	Occurrences, InRepeated int
	// Twelve complete weeks, oldest first, and then the current one.
	Lessons, Sessions []Week
}

// Overall is the share of occurrences that are in groups of two or more.
func (r Recurrence) Overall() float64 { return float64(r.InRepeated) / float64(max(r.Occurrences, 1)) }
