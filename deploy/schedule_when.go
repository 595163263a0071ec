package deploy

import (
	"fmt"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// DefaultWhen is the default schedule.
const DefaultWhen = "30 7 * * 1"

// The fields are minute, hour, day of the month, month and day of the week.
const (
	dayField     = 2
	weekdayField = 4
	cronFields   = 5
)

var cronRanges = [cronFields]string{"0-59", "0-23", "1-31", "1-12", "0-6"}

// When is a cron expression.
type When struct {
	expression string
	cron.Schedule
	spec *cron.SpecSchedule // nil for an interval, such as @every 1h
}

// ParseWhen reads five fields, or a name such as @weekly.
func ParseWhen(expression string) (When, error) {
	normal := normalise(expression)
	if strings.Contains(normal, "TZ=") {
		return When{}, fmt.Errorf("%q names a time zone; the schedule follows the machine's", expression)
	}
	schedule, err := cron.ParseStandard(normal)
	if err != nil {
		return When{}, fmt.Errorf("%q is not a cron expression such as %q: %w", expression, DefaultWhen, err)
	}
	if schedule.Next(time.Now()).IsZero() {
		return When{}, fmt.Errorf("%q never happens", expression)
	}
	spec, _ := schedule.(*cron.SpecSchedule)
	return When{expression: normal, Schedule: schedule, spec: spec}, nil
}

// normalise rewrites an expression so that the system's cron and the cron library read it the same way.
func normalise(expression string) string {
	fields := strings.Fields(strings.ReplaceAll(expression, "?", "*"))
	if len(fields) == cronFields {
		fields[weekdayField] = sundayAsZero(fields[weekdayField])
		for i := range fields {
			fields[i] = withRanges(fields[i], cronRanges[i])
		}
		// Either day field may match. cron would require both if one starts with a star, so stars become ranges.
		if fields[dayField] != "*" && fields[weekdayField] != "*" {
			fields[dayField] = strings.ReplaceAll(fields[dayField], "*", cronRanges[dayField])
			fields[weekdayField] = strings.ReplaceAll(fields[weekdayField], "*", cronRanges[weekdayField])
		}
	}
	return strings.Join(fields, " ")
}

// withRanges rewrites 5/15 as 5-59/15, since common crons accept a step only after a range. A list that has a star
// becomes a single star.
func withRanges(field, whole string) string {
	_, last, _ := strings.Cut(whole, "-")
	parts := strings.Split(field, ",")
	for i, part := range parts {
		if part == "*" || part == "*/1" {
			return "*"
		}
		if start, step, stepped := strings.Cut(part, "/"); stepped && !strings.ContainsAny(start, "*-") {
			parts[i] = start + "-" + last + "/" + step
		}
	}
	return strings.Join(parts, ",")
}

// sundayAsZero rewrites the weekday 7 as 0. cron accepts 7 for Sunday, and the library does not.
func sundayAsZero(weekdays string) string {
	days := strings.Split(weekdays, ",")
	for i, day := range days {
		if from, isRange := strings.CutSuffix(day, "-7"); isRange {
			days[i] = from + "-6,0"
		} else if day == "7" {
			days[i] = "0"
		}
	}
	return strings.Join(days, ",")
}

func (w When) String() string { return w.expression }

// LongestGap is the most time that passes between two runs in the coming year.
func (w When) LongestGap(from time.Time) time.Duration {
	const stride = 12 * time.Hour // runs this close are skipped, or a run every minute would take 500,000 steps
	end := from.AddDate(1, 0, 1)
	var longest time.Duration
	for at := w.Next(from); !at.IsZero() && at.Before(end); at = w.Next(at.Add(stride)) {
		longest = max(longest, w.Next(at).Sub(at))
	}
	return longest
}

// calendar is the moments at which every field matches. A nil field matches any value.
type calendar struct{ months, days, weekdays, hours, minutes []int }

// starBit is how the cron library marks a field that was written as "*".
const starBit = 1 << 63

// split returns calendars that together have the schedule's moments. cron runs when either the day of the month or the
// day of the week matches, so a schedule that sets both needs two.
func (w When) split() []calendar {
	whole := calendar{
		months: valuesOf(w.spec.Month, 1, 12), days: valuesOf(w.spec.Dom, 1, 31), weekdays: valuesOf(w.spec.Dow, 0, 6),
		hours: valuesOf(w.spec.Hour, 0, 23), minutes: valuesOf(w.spec.Minute, 0, 59),
	}
	if w.spec.Dom&starBit != 0 || w.spec.Dow&starBit != 0 {
		return []calendar{whole}
	}
	onWeekdays, onDays := whole, whole
	onWeekdays.days, onDays.weekdays = nil, nil
	return []calendar{onWeekdays, onDays}
}

// valuesOf lists the values from first to last whose bits are set. It returns nil if all are.
func valuesOf(bits uint64, first, last int) (values []int) {
	for value := first; value <= last; value++ {
		if bits&(1<<value) != 0 {
			values = append(values, value)
		}
	}
	if len(values) == last-first+1 {
		return nil
	}
	return values
}

// tooOften is the error for a schedule that a scheduler cannot list.
func (w When) tooOften(scheduler string, most int) error {
	return fmt.Errorf("%q needs more than the %d entries of a %s; use --servico", w, most, scheduler)
}
