package deploy

import (
	"fmt"
	"strings"
	"time"
)

// starBit is how the cron library marks a field that was written as "*".
const starBit = 1 << 63

// calendars translates to systemd's OnCalendar. cron runs when the day of the month
// or the day of the week fits, and systemd when both do, so that takes two lines.
func (w When) calendars() []string {
	weekdays := calendarField(w.spec.Dow, 0, 6, weekdayName)
	days := calendarField(w.spec.Dom, 1, 31, twoDigits)
	if eitherDayFits := w.spec.Dom&starBit == 0 && w.spec.Dow&starBit == 0; eitherDayFits {
		return []string{w.calendarOn(weekdays, "*"), w.calendarOn("*", days)}
	}
	return []string{w.calendarOn(weekdays, days)}
}

func (w When) calendarOn(weekdays, days string) string {
	months := calendarField(w.spec.Month, 1, 12, twoDigits)
	hours := calendarField(w.spec.Hour, 0, 23, twoDigits)
	minutes := calendarField(w.spec.Minute, 0, 59, twoDigits)
	moment := fmt.Sprintf("*-%s-%s %s:%s:00", months, days, hours, minutes)
	if weekdays == "*" {
		return moment
	}
	return weekdays + " " + moment
}

// calendarField lists the values from first to last whose bits are set, or is "*" for all of them.
func calendarField(bits uint64, first, last int, name func(int) string) string {
	var names []string
	for value := first; value <= last; value++ {
		if bits&(1<<value) != 0 {
			names = append(names, name(value))
		}
	}
	if len(names) == last-first+1 {
		return "*"
	}
	return strings.Join(names, ",")
}

func twoDigits(n int) string { return fmt.Sprintf("%02d", n) }

func weekdayName(n int) string { return time.Weekday(n).String()[:len("Sun")] }
