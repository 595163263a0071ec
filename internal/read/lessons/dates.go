package lessons

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"jardim/internal/base/text"
)

// writtenDate is a date as written, before its year and day-month order are resolved. The zero value means no date.
type writtenDate struct {
	year, month, day int
	swappable        bool // all digits and read day first, so it could also be month first
	source           string
}

func (d writtenDate) found() bool { return d.source != "" }

const (
	monthName = `(jan(?:eiro|uary)?|fev(?:ereiro)?|feb(?:ruary)?|mar(?:[cç]o|ch)?|abr(?:il)?|apr(?:il)?|` +
		`maio?|may|jun(?:ho|e)?|jul(?:ho|y)?|ago(?:sto)?|aug(?:ust)?|set(?:embro)?|sept?(?:ember)?|` +
		`out(?:ubro)?|oct(?:ober)?|nov(?:embro|ember)?|dez(?:embro)?|dec(?:ember)?)\b\.?`
	between   = `(?: de | of |, ?|[ /.-] ?)`
	timeOfDay = `\d{1,2}[:h]\d{0,2}(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?`
	zone      = `(?:Z| ?UTC| ?[+-]\d\d:?\d\d)?`
	clock     = `(?:(?:T|,? (?:às |as |at |- )?)` + timeOfDay + zone + `)?`
	weekday   = `(?:(?:seg|ter|qua|qui|sex|s[aá]b|dom|mon|tue|wed|thu|fri|sat|sun)[a-zç-]*\.?,? )?`
)

// dateForm is one date format. order has a letter for each group of the pattern: Year, Month, Day or month Name.
type dateForm struct {
	pattern *regexp.Regexp
	order   string
	// A vague form could be a version or a fraction, so it counts only where a date is expected.
	vague bool
}

var dateForms = sync.OnceValue(func() []dateForm {
	const sure, vague = false, true
	form := func(source, order string, vague bool) dateForm {
		pattern := regexp.MustCompile(`(?i)^` + weekday + source + clock)
		return dateForm{pattern: pattern, order: order, vague: vague}
	}
	return []dateForm{
		form(`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`, "YMD", sure),
		form(`(\d\d?)[-/.](\d\d?)[-/.](\d{4})`, "DMY", sure),
		form(`(\d\d?)/(\d\d?)/(\d\d)\b`, "DMY", sure),
		form(`(\d\d?)(?:º|°|st|nd|rd|th)?`+between+`?`+monthName+between+`(\d{4})`, "DNY", sure),
		form(monthName+` (\d\d?)(?:st|nd|rd|th)?,? (\d{4})`, "NDY", sure),
		form(`(\d\d?)[-/]`+monthName+`[-/](\d\d)\b`, "DNY", sure),
		form(monthName+between+`(\d{4})`, "NY", sure),
		form(`(\d\d?)[-.](\d\d?)[-.](\d\d)\b`, "DMY", vague),
		form(`(20\d\d)(\d\d)(\d\d)`, "YMD", vague),
		form(`(20\d\d)[-/](\d\d)\b`, "YM", vague),
		form(`(\d\d?)/(20\d\d)`, "MY", vague),
		form(`(\d\d?)(?:º|°|st|nd|rd|th)?`+between+`?`+monthName, "DN", vague),
		form(monthName+` (\d\d?)(?:st|nd|rd|th)?\b`, "ND", vague),
		form(`(\d\d?)/(\d\d?)\b`, "DM", vague),
		form(`(\d\d)[-.](\d\d)$`, "DM", vague),
	}
})

// leadingDate reads a date at the very start of s, and returns what follows.
func leadingDate(s string, allowVague bool) (writtenDate, string) {
	const digitWithin, maxDate = 28, 80 // bytes
	if !strings.ContainsAny(head(s, digitWithin), digits) {
		return writtenDate{}, s
	}
	if day, err := time.Parse(time.DateOnly, s); err == nil {
		return writtenDate{year: day.Year(), month: int(day.Month()), day: day.Day(), source: s}, ""
	}
	for _, form := range dateForms() {
		if form.vague && !allowVague {
			break
		}
		if groups := form.pattern.FindStringSubmatch(head(s, maxDate)); groups != nil {
			return form.read(groups), s[len(groups[0]):]
		}
	}
	return writtenDate{}, s
}

func (f dateForm) read(groups []string) writtenDate {
	d := writtenDate{day: 1, source: groups[0], swappable: strings.HasPrefix(f.order, "DM")}
	for i, part := range f.order {
		number, _ := strconv.Atoi(groups[i+1])
		switch part {
		case 'Y':
			d.year = withCentury(number)
		case 'M':
			d.month = number
		case 'D':
			d.day = number
		case 'N':
			d.month = monthNumber(groups[i+1])
		}
	}
	return d
}

func withCentury(year int) int {
	if year < 100 {
		return 2000 + year
	}
	return year
}

func monthNumber(name string) int {
	short := strings.ToLower(name[:len("jan")])
	return 1 + slices.IndexFunc(monthNames, func(spellings string) bool { return text.List(spellings).Has(short) })
}

const (
	decoration = " \t*_`[]()"
	separators = ":—–-·|,"
)

// cellDate reads a cell or a field that should hold a date.
func cellDate(s string) writtenDate {
	d, _ := leadingDate(strings.Trim(s, decoration+`"'~`), true)
	return d
}

// takeDate finds the date at either end of a heading or a bullet, and returns the rest.
func takeDate(s string) (writtenDate, string) {
	for _, take := range [...]func(string) (writtenDate, string){dateAtStart, dateInBrackets, dateAfterDash} {
		if d, rest := take(s); d.found() {
			return d, rest
		}
	}
	return writtenDate{}, s
}

// dateAtStart reads "2026-01-02 title" and "**04/01** — title".
func dateAtStart(s string) (writtenDate, string) {
	bare := strings.TrimLeft(s, decoration)
	for _, label := range [...]string{"Session ", "Sessão ", "Sessao "} {
		bare = strings.TrimPrefix(bare, label)
	}
	d, rest := leadingDate(bare, true)
	after := strings.TrimLeft(rest, " ")
	isSetOff := d.month <= months && (after == "" || strings.IndexAny(after, "])*"+separators) == 0)
	isFull := d.year > 0 && len(d.source) >= len("20260102")
	if !d.found() || !isSetOff && !isFull {
		return writtenDate{}, s
	}
	rest = strings.TrimLeft(rest, " ])"+separators)
	switch {
	case !strings.HasPrefix(s, "**"):
		return d, rest
	case strings.HasPrefix(rest, "**"): // only the date was bold
		return d, strings.TrimLeft(rest, "* "+separators)
	}
	return d, "**" + rest
}

// isOnlyADate reports whether s is just a date, with or without a time. Vague forms do not count.
func isOnlyADate(s string) bool {
	written, rest := leadingDate(s, false)
	return written.found() && strings.TrimSpace(rest) == ""
}

func withoutFullStop(s string) string { return strings.TrimRight(s, " .*_") }

// dateInBrackets reads "title (2026-01-02)" and "title [api, em 04/01]".
func dateInBrackets(s string) (writtenDate, string) {
	end := withoutFullStop(s)
	open := strings.LastIndexAny(end, "([")
	if open < 0 || !strings.ContainsAny(end[len(end)-1:], ")]") {
		return writtenDate{}, s
	}
	inside := end[open+1 : len(end)-1]
	title := strings.TrimRight(end[:open], " *_"+separators)
	if d, _ := leadingDate(inside, false); d.found() {
		return d, title
	}
	for piece := range strings.SplitSeq(inside, ", ") {
		d, rest := leadingDate(strings.TrimPrefix(piece, "em "), true)
		if d.year > 0 || rest == "" && len(d.source) >= len("4/01") {
			return d, title
		}
	}
	return writtenDate{}, s
}

// dateAfterDash reads "title — 2026-01-02".
func dateAfterDash(s string) (writtenDate, string) {
	end := withoutFullStop(s)
	for _, dash := range [...]string{" — ", " – ", " - "} {
		at := strings.LastIndex(end, dash)
		if at < 0 {
			continue
		}
		if d, rest := leadingDate(end[at+len(dash):], false); d.found() && rest == "" {
			return d, end[:at]
		}
	}
	return writtenDate{}, s
}
