package review

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/model/protection"
)

// The words that only an answer to the list may open with.
const (
	acceptAll = accept + " all t todos"
	leave     = quit + " s skip p pass pular"
)

// reminderList is the reminders that still wait, by the number that they were shown with.
type reminderList struct {
	walk
	waiting map[int]protection.Proposal
	last    int
}

// reminders shows each one whole, and then takes decisions on any number at once.
func (w walk) reminders() error {
	all, err := w.waiting(true)
	if err != nil || len(all) == 0 {
		return err
	}
	l := reminderList{walk: w, waiting: map[int]protection.Proposal{}, last: len(all)}
	w.Say("\n" + w.t("review.list", len(all)) + "\n")
	for i, reminder := range all {
		l.waiting[i+1] = reminder
		l.show(i+1, false)
	}
	for len(l.waiting) > 0 {
		answer, _ := w.Line(w.t("review.list-prompt"))
		verb, numbers := splitAnswer(answer)
		if answer == "" || leave.Has(verb) {
			return nil
		}
		if err := l.obey(verb, numbers); err != nil {
			return err
		}
	}
	return nil
}

func (l reminderList) show(number int, withPatterns bool) {
	reminder := l.waiting[number]
	l.shown[reminder.ID] = true
	lines := l.describe().Brief(&reminder, withPatterns)
	l.Say(fmt.Sprintf("%4d  %s", number, strings.ReplaceAll(lines, "\n", "\n    ")))
}

// splitAnswer takes bare numbers for an approval.
func splitAnswer(answer string) (verb, numbers string) {
	digit := strings.IndexAny(answer, "0123456789")
	switch {
	case digit < 0:
		return Word(answer), ""
	case digit == 0:
		return "a", answer
	}
	return Word(answer[:digit]), answer[digit:]
}

// obey decides nothing on an answer that is wrong in any part.
func (l reminderList) obey(verb, numbers string) error {
	picked := parseNumbers(numbers, l.last)
	if numbers == "" && (acceptAll.Has(verb) || View.Has(verb)) {
		picked = slices.Sorted(maps.Keys(l.waiting))
	}
	picked = slices.DeleteFunc(picked, func(number int) bool { return l.waiting[number].ID == "" })
	switch {
	case len(picked) > 0 && acceptAll.Has(verb):
		return l.decide(picked, l.approve)
	case len(picked) > 0 && reject.Has(verb):
		return l.decide(picked, l.reject)
	case len(picked) > 0 && View.Has(verb):
		for _, number := range picked {
			l.show(number, true)
		}
	case len(picked) == 1 && edit.Has(verb):
		return l.editNumber(picked[0])
	default:
		l.tell("review.list-help", l.last)
	}
	return nil
}

func (l reminderList) decide(picked []int, decision func(...protection.Proposal) error) error {
	var proposals []protection.Proposal
	for _, number := range picked {
		proposals = append(proposals, l.waiting[number])
		delete(l.waiting, number)
	}
	if err := decision(proposals...); err != nil {
		return err
	}
	l.tell("review.left", len(l.waiting))
	return nil
}

// editNumber asks about a reminder on its own if the edit made something stronger of it.
func (l reminderList) editNumber(number int) error {
	edited := l.edit(l.waiting[number])
	if !edited.IsReminder() {
		delete(l.waiting, number)
		return l.ask(item{offers: []protection.Proposal{edited}})
	}
	l.waiting[number] = edited
	l.show(number, false)
	return nil
}

// parseNumbers reads "1 3,5-9" as a sorted set of numbers from 1 to last. It is nil if any part is not.
func parseNumbers(given string, last int) (numbers []int) {
	for part := range strings.FieldsSeq(strings.ReplaceAll(given, ",", " ")) {
		start, end, isRange := strings.Cut(part, "-")
		if !isRange {
			end = start
		}
		from, errFrom := strconv.Atoi(start)
		to, errTo := strconv.Atoi(end)
		if errFrom != nil || errTo != nil || from < 1 || to < from || to > last {
			return nil
		}
		for number := from; number <= to; number++ {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
