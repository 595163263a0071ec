package deploy

import (
	"fmt"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// Monday is the default schedule.
const Monday = "30 7 * * 1"

// cronFields counts minute, hour, day of the month, month and day of the week.
const cronFields = 5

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
		return When{}, fmt.Errorf("%q is not a cron expression such as %q: %w", expression, Monday, err)
	}
	if schedule.Next(time.Now()).IsZero() {
		return When{}, fmt.Errorf("%q never happens", expression)
	}
	spec, _ := schedule.(*cron.SpecSchedule)
	return When{expression: normal, Schedule: schedule, spec: spec}, nil
}

// normalise spells an expression so that both cron and the library read it.
func normalise(expression string) string {
	fields := strings.Fields(expression)
	if len(fields) == cronFields {
		fields[cronFields-1] = sundayAsZero(fields[cronFields-1])
	}
	return strings.ReplaceAll(strings.Join(fields, " "), "?", "*")
}

// sundayAsZero is needed because cron takes 7 for Sunday, and the library does not.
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
	const stride = 12 * time.Hour // or a schedule of minutes would take half a million steps
	end := from.AddDate(1, 0, 1)
	var longest time.Duration
	for at := w.Next(from); !at.IsZero() && at.Before(end); at = w.Next(at.Add(stride)) {
		longest = max(longest, w.Next(at).Sub(at))
	}
	return longest
}
