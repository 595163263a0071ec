package lessons

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// writtenDate is a date as found, before the rest of the file settles its doubts.
type writtenDate struct {
	year, month, day int
	swappable        bool // digits with the day first, which an American writes the other way
	source           string
}

func (d writtenDate) found() bool { return d.source != "" }

const (
	monthName = `(jan(?:eiro|uary)?|fev(?:ereiro)?|feb(?:ruary)?|mar(?:[cç]o|ch)?|abr(?:il)?|apr(?:il)?|maio?|may|jun(?:ho|e)?|jul(?:ho|y)?|ago(?:sto)?|aug(?:ust)?|set(?:embro)?|sept?(?:ember)?|out(?:ubro)?|oct(?:ober)?|nov(?:embro|ember)?|dez(?:embro)?|dec(?:ember)?)\b\.?`
	between   = `(?: de | of |, ?|[ /.-] ?)`
	clock     = `(?:(?:T|,? (?:às |as |at |- )?)\d{1,2}[:h]\d{0,2}(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:Z| ?UTC| ?[+-]\d\d:?\d\d)?)?`
	weekday   = `(?:(?:seg|ter|qua|qui|sex|s[aá]b|dom|mon|tue|wed|thu|fri|sat|sun)[a-zç-]*\.?,? )?`
)

// dateForm is a way to write a date. order names its groups: Year, Month, Day, month Name.
type dateForm struct {
	pattern *regexp.Regexp
	order   string
	// vague forms could be a version or a fraction, so they count only where a date is expected.
	vague bool
}

var dateForms = sync.OnceValue(func() []dateForm {
	form := func(source, order string, vague bool) dateForm {
		return dateForm{regexp.MustCompile(`(?i)^` + weekday + source + clock), order, vague}
	}
	return []dateForm{
		form(`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`, "YMD", false),
		form(`(\d\d?)[-/.](\d\d?)[-/.](\d{4})`, "DMY", false),
		form(`(\d\d?)/(\d\d?)/(\d\d)\b`, "DMY", false),
		form(`(\d\d?)(?:º|°|st|nd|rd|th)?`+between+`?`+monthName+between+`(\d{4})`, "DNY", false),
		form(monthName+` (\d\d?)(?:st|nd|rd|th)?,? (\d{4})`, "NDY", false),
		form(`(\d\d?)[-/]`+monthName+`[-/](\d\d)\b`, "DNY", false),
		form(monthName+between+`(\d{4})`, "NY", false),
		form(`(\d\d?)[-.](\d\d?)[-.](\d\d)\b`, "DMY", true),
		form(`(20\d\d)(\d\d)(\d\d)`, "YMD", true),
		form(`(20\d\d)[-/](\d\d)\b`, "YM", true),
		form(`(\d\d?)/(20\d\d)`, "MY", true),
		form(`(\d\d?)(?:º|°|st|nd|rd|th)?`+between+`?`+monthName, "DN", true),
		form(monthName+` (\d\d?)(?:st|nd|rd|th)?\b`, "ND", true),
		form(`(\d\d?)/(\d\d?)\b`, "DM", true),
		form(`(\d\d)[-.](\d\d)$`, "DM", true),
	}
})

var monthNames = sync.OnceValue(func() []string { return names("months") })

// leadingDate reads a date at the very start of s, and returns what follows.
func leadingDate(s string, allowVague bool) (writtenDate, string) {
	if !strings.ContainsAny(s[:min(len(s), 28)], "0123456789") {
		return writtenDate{}, s
	}
	if day, err := time.Parse(time.DateOnly, s); err == nil {
		return writtenDate{year: day.Year(), month: int(day.Month()), day: day.Day(), source: s}, ""
	}
	for _, form := range dateForms() {
		if form.vague && !allowVague {
			break
		}
		groups := form.pattern.FindStringSubmatch(s[:min(len(s), 80)])
		if groups == nil {
			continue
		}
		d := writtenDate{day: 1, source: groups[0], swappable: strings.HasPrefix(form.order, "DM")}
		for i, part := range form.order {
			number, _ := strconv.Atoi(groups[i+1])
			switch part {
			case 'Y':
				if d.year = number; number < 100 {
					d.year += 2000
				}
			case 'M':
				d.month = number
			case 'D':
				d.day = number
			case 'N':
				for month, spellings := range monthNames() {
					if text.List(spellings).Has(strings.ToLower(groups[i+1][:3])) {
						d.month = month + 1
					}
				}
			}
		}
		return d, s[len(groups[0]):]
	}
	return writtenDate{}, s
}

const decoration = " \t*_`[]()"

// cellDate reads a cell or a field that should hold a date.
func cellDate(s string) writtenDate {
	d, _ := leadingDate(strings.Trim(s, decoration+`"'~`), true)
	return d
}

// takeDate finds the date at either end of a heading or a bullet, and returns the rest.
func takeDate(s string) (writtenDate, string) {
	bare := strings.TrimLeft(s, decoration)
	for _, label := range [...]string{"Session ", "Sessão ", "Sessao "} {
		bare = strings.TrimPrefix(bare, label)
	}
	const separators = ":—–-·|,"
	d, rest := leadingDate(bare, true)
	after := strings.TrimLeft(rest, " ")
	if setOff := after == "" || strings.IndexAny(after, "])*"+separators) == 0; d.found() && (setOff && d.month <= 12 || d.year > 0 && len(d.source) >= 8) {
		rest = strings.TrimLeft(rest, " ])"+separators)
		if strings.HasPrefix(s, "**") {
			if rest = "**" + rest; strings.HasPrefix(rest, "****") {
				rest = strings.TrimLeft(rest, "* "+separators)
			}
		}
		return d, rest
	}
	end := strings.TrimRight(s, " .*_")
	if open := strings.LastIndexAny(end, "(["); open >= 0 && strings.ContainsAny(end[len(end)-1:], ")]") {
		for piece := range strings.SplitSeq(end[open+1:len(end)-1], ", ") {
			if d, _ = leadingDate(end[open+1:len(end)-1], false); !d.found() {
				d, rest = leadingDate(strings.TrimPrefix(piece, "em "), true)
			}
			if d.found() && (d.year > 0 || rest == "" && len(d.source) >= 4) {
				return d, strings.TrimRight(end[:open], " *_"+separators)
			}
		}
	}
	for _, dash := range [...]string{" — ", " – ", " - "} {
		if at := strings.LastIndex(end, dash); at >= 0 {
			if d, rest = leadingDate(end[at+len(dash):], false); d.found() && rest == "" {
				return d, end[:at]
			}
		}
	}
	return writtenDate{}, s
}

func (d writtenDate) valid() bool {
	year := d.year
	if year == 0 {
		year = 2000 // a leap year
	}
	day := d.in(year)
	return int(day.Month()) == d.month && day.Day() == d.day && year >= 1990 && year < 2200
}

func (d writtenDate) in(year int) time.Time {
	return time.Date(year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
}

// settleDates fills each draft's date. A date without a year takes the one that
// puts it nearest to the closest full date in the file.
func (p *parser) settleDates() {
	p.settleOrder()
	nearest := make([]int, len(p.drafts))
	last := -1
	for i, d := range p.drafts {
		if d.written.year > 0 && d.written.valid() {
			for j := i - 1; j > last && (last < 0 || i-j < j-last); j-- {
				nearest[j] = i
			}
			last = i
		}
		nearest[i] = last
	}
	for i := range p.drafts {
		d := &p.drafts[i]
		switch written := d.written; {
		case !written.found():
		case !written.valid():
			p.warn(d.line, fmt.Sprintf("%q is not a real date; the lesson is kept without one", written.source))
		case written.year > 0:
			d.date = written.in(written.year).Format(time.DateOnly)
		case nearest[i] < 0:
			d.date = fmt.Sprintf("--%02d-%02d", written.month, written.day)
		default:
			anchor := p.drafts[nearest[i]].written
			latest := anchor.in(anchor.year).AddDate(0, 6, 0).Format(time.DateOnly)
			d.date = WithYear(fmt.Sprintf("--%02d-%02d", written.month, written.day), latest)
		}
	}
}

// settleOrder reads a file month first only if some date demands it and none forbids it.
func (p *parser) settleOrder() {
	var proof *draft
	for i, d := range p.drafts {
		if d.written.swappable && d.written.day > 12 {
			return
		}
		if d.written.swappable && d.written.month > 12 && d.written.month <= 31 && proof == nil {
			proof = &p.drafts[i]
		}
	}
	if proof == nil {
		return
	}
	p.warn(proof.line, fmt.Sprintf("%q has the month first, so this file's dates were all read that way; AAAA-MM-DD leaves no doubt", proof.written.source))
	for i := range p.drafts {
		if d := &p.drafts[i].written; d.swappable {
			d.day, d.month = d.month, d.day
		}
	}
}

// WithYear completes "--MM-DD" as the last such day up to today. Other dates pass through.
func WithYear(date, today string) string {
	if !strings.HasPrefix(date, "--") {
		return date
	}
	for year := record.ParseDay(today).Year(); year > 1990; year-- {
		if full := strconv.Itoa(year) + date[1:]; full <= today && !record.ParseDay(full).IsZero() {
			return full
		}
	}
	return ""
}
