package group

import "math"

// Direction is where recurrence is heading.
type Direction int

// The directions.
const (
	TooFew Direction = iota // not enough occurrences to say
	Flat
	Rising
	Falling
)

// Trend compares the last four weeks with the four before.
type Trend struct {
	Direction   Direction
	Now, Before Week // each the sum of its weeks
}

const (
	trendWeeks      = 4
	enoughForATrend = 20
	// nineInTen is the z-score of a two-sided 90% confidence interval.
	nineInTen = 1.645
)

// TrendOf takes eight or more complete weeks, oldest first. A change within the margin of chance is Flat.
func TrendOf(weeks []Week) Trend {
	recent := weeks[len(weeks)-2*trendWeeks:]
	trend := Trend{Before: sum(recent[:trendWeeks]), Now: sum(recent[trendWeeks:])}
	if min(trend.Now.Total, trend.Before.Total) < enoughForATrend {
		return trend
	}

	pooled := sum(recent).Share()
	variance := pooled * (1 - pooled) * (1/float64(trend.Now.Total) + 1/float64(trend.Before.Total))
	margin := nineInTen * math.Sqrt(variance)
	change := trend.Now.Share() - trend.Before.Share()
	switch {
	case change > margin:
		trend.Direction = Rising
	case change < -margin:
		trend.Direction = Falling
	default:
		trend.Direction = Flat
	}
	return trend
}

func sum(weeks []Week) (all Week) {
	for _, week := range weeks {
		all.Total += week.Total
		all.Repeats += week.Repeats
	}
	return all
}
