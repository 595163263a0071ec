package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/internal/base/say"
	"jardim/internal/model/record"
)

const (
	months    = 12
	maxDay    = 31
	firstYear = 1990
	lastYear  = 2199
	leapYear  = 2000
)

func (d writtenDate) valid() bool {
	year := cmp.Or(d.year, leapYear)
	day := d.in(year)
	return int(day.Month()) == d.month && day.Day() == d.day && year >= firstYear && year <= lastYear
}

func (d writtenDate) in(year int) time.Time {
	return time.Date(year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
}

// resolveDates fills in each draft's date. A date without a year gets the year that puts it closest to the nearest
// full date in the file.
func (p *parser) resolveDates() {
	p.resolveDayMonthOrder()
	anchors := nearestFullDates(p.drafts)
	for i, d := range p.drafts {
		if !d.written.found() {
			continue
		}
		if !d.written.valid() {
			p.warn(d.line, fmt.Sprintf("%q is not a real date; the lesson is kept without one", d.written.source))
			continue
		}
		p.drafts[i].date = d.written.format(anchors[i])
	}
}

// format returns the date as YYYY-MM-DD. A date without a year is placed within half a year of the anchor. With no
// anchor it is written as --MM-DD.
func (d writtenDate) format(anchor writtenDate) string {
	if d.year > 0 {
		return d.in(d.year).Format(time.DateOnly)
	}
	yearless := fmt.Sprintf("--%02d-%02d", d.month, d.day)
	if !anchor.found() {
		return yearless
	}
	latest := anchor.in(anchor.year).AddDate(0, months/2, 0)
	return WithYear(yearless, latest.Format(time.DateOnly))
}

// nearestFullDates returns for each draft the closest date that has a year; on a tie, the one above.
func nearestFullDates(drafts []draft) []writtenDate {
	nearest := make([]writtenDate, len(drafts))
	last := -1
	for i, d := range drafts {
		if d.written.year > 0 && d.written.valid() {
			for j := i - 1; j > last && (last < 0 || i-j < j-last); j-- {
				nearest[j] = d.written
			}
			last = i
		}
		if last >= 0 {
			nearest[i] = drafts[last].written
		}
	}
	return nearest
}

// resolveDayMonthOrder swaps day and month in all the file's dates if they were written month first. That is
// assumed if every date is valid month first, and either some date is valid only that way, or the file is in
// English and its rows are sorted only that way.
func (p *parser) resolveDayMonthOrder() {
	needsMonthFirst := func(d draft) bool {
		return d.written.swappable && d.written.month > months && d.written.month <= maxDay
	}
	needsDayFirst := func(d draft) bool { return d.written.swappable && d.written.day > months }
	at := slices.IndexFunc(p.drafts, needsMonthFirst)
	if slices.ContainsFunc(p.drafts, needsDayFirst) {
		return
	}
	if at >= 0 {
		const message = "%q has the month first, so this file's dates were all read that way; " +
			"AAAA-MM-DD leaves no doubt"
		p.warn(p.drafts[at].line, fmt.Sprintf(message, p.drafts[at].written.source))
	} else if p.isInOrder(false) || !p.isInOrder(true) || !p.isEnglish() {
		p.warnIfAmbiguous()
		return
	}
	for i := range p.drafts {
		if d := &p.drafts[i].written; d.swappable {
			d.day, d.month = d.month, d.day
		}
	}
}

// isInOrder reports whether the dates are sorted, ascending or descending, when read day first or month first.
func (p *parser) isInOrder(monthFirst bool) bool {
	var days []int64
	for _, row := range p.drafts {
		d := row.written
		if d.swappable && monthFirst {
			d.day, d.month = d.month, d.day
		}
		if d.found() {
			days = append(days, d.in(d.year).Unix())
		}
	}
	return slices.IsSorted(days) || slices.IsSortedFunc(days, func(a, b int64) int { return cmp.Compare(b, a) })
}

// warnIfAmbiguous warns if an English file has a date that could also be read month first.
func (p *parser) warnIfAmbiguous() {
	at := slices.IndexFunc(p.drafts, func(d draft) bool {
		return d.written.swappable && d.written.day != d.written.month
	})
	if at >= 0 && p.isEnglish() {
		const message = "%q was read with the day first, as were the file's other dates; AAAA-MM-DD leaves no doubt"
		p.warn(p.drafts[at].line, fmt.Sprintf(message, p.drafts[at].written.source))
	}
}

func (p *parser) isEnglish() bool { return say.Detect(strings.Join(p.lines, "\n")) == say.English }

// WithYear turns "--MM-DD" into the latest such date up to today. Other dates are returned unchanged.
func WithYear(date, today string) string {
	if !strings.HasPrefix(date, "--") {
		return date
	}
	for year := record.ParseDay(today).Year(); year > firstYear; year-- {
		if full := strconv.Itoa(year) + date[1:]; full <= today && !record.ParseDay(full).IsZero() {
			return full
		}
	}
	return ""
}
