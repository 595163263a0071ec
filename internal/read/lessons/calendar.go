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

// settleDates fills each draft's date. A date without a year takes the one that
// puts it nearest to the closest full date in the file.
func (p *parser) settleDates() {
	p.settleOrder()
	anchors := nearestFullDates(p.drafts)
	for i, d := range p.drafts {
		if !d.written.found() {
			continue
		}
		if !d.written.valid() {
			p.warn(d.line, fmt.Sprintf("%q is not a real date; the lesson is kept without one", d.written.source))
			continue
		}
		p.drafts[i].date = d.written.near(anchors[i])
	}
}

// near writes the date. Without a year, it falls within half a year of the anchor, if there is one.
func (d writtenDate) near(anchor writtenDate) string {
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

// settleOrder reads a file month first only if no date forbids it, and some date or the order of its rows demands it.
func (p *parser) settleOrder() {
	demands := func(d draft) bool {
		return d.written.swappable && d.written.month > months && d.written.month <= maxDay
	}
	forbids := func(d draft) bool { return d.written.swappable && d.written.day > months }
	at := slices.IndexFunc(p.drafts, demands)
	if slices.ContainsFunc(p.drafts, forbids) {
		return
	}
	if at >= 0 {
		const message = "%q has the month first, so this file's dates were all read that way; " +
			"AAAA-MM-DD leaves no doubt"
		p.warn(p.drafts[at].line, fmt.Sprintf(message, p.drafts[at].written.source))
	} else if p.isInOrder(false) || !p.isInOrder(true) || !p.isEnglish() {
		p.doubtOrder()
		return
	}
	for i := range p.drafts {
		if d := &p.drafts[i].written; d.swappable {
			d.day, d.month = d.month, d.day
		}
	}
}

// isInOrder reports whether the dates only rise or only fall, when read one way.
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

// doubtOrder warns of dates that no other settles, where their writer may well have put the month first.
func (p *parser) doubtOrder() {
	at := slices.IndexFunc(p.drafts, func(d draft) bool {
		return d.written.swappable && d.written.day != d.written.month
	})
	if at >= 0 && p.isEnglish() {
		const message = "%q was read with the day first, as were the file's other dates; AAAA-MM-DD leaves no doubt"
		p.warn(p.drafts[at].line, fmt.Sprintf(message, p.drafts[at].written.source))
	}
}

func (p *parser) isEnglish() bool { return say.Detect(strings.Join(p.lines, "\n")) == say.English }

// WithYear completes "--MM-DD" as the last such day up to today. Other dates pass through.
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
