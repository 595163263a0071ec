package record

import "time"

const secondsPerDay = 24 * 60 * 60

// Day formats a moment as a date in the user's time zone; 0 is unknown.
func Day(unix int64) string {
	if unix == 0 {
		return ""
	}
	return time.Unix(unix, 0).Format(time.DateOnly)
}

// ParseDay reads AAAA-MM-DD. Anything else gives the zero time.
func ParseDay(date string) time.Time {
	day, _ := time.Parse(time.DateOnly, date)
	return day
}

// DaysBetween counts the days from one date to a later one.
func DaysBetween(from, to string) int {
	return int((ParseDay(to).Unix() - ParseDay(from).Unix()) / secondsPerDay)
}

// AddDays moves a date.
func AddDays(date string, days int) string {
	return ParseDay(date).AddDate(0, 0, days).Format(time.DateOnly)
}
