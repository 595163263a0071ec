package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/rules/approval"
	"jardim/report"
)

const listPrompt = "[a]pprove all, or those numbered (1 3 5-9);  r NUMBERS rejects;  e NUMBER edits;  [q]uit: "

// The words that only an answer to the list may open with.
const (
	approveListWords = approveWords + " all t todos"
	leaveWords       = quitWords + " s skip"
)

// reminderList is the reminders that still wait, by the number that they were shown with.
type reminderList struct {
	reviewer
	waiting map[int]approval.Proposal
	last    int
}

// list shows every reminder whole, and then takes decisions on any number at once.
func (r reviewer) list(reminders []approval.Proposal) error {
	if len(reminders) == 0 {
		return nil
	}
	l := reminderList{reviewer: r, waiting: map[int]approval.Proposal{}, last: len(reminders)}
	r.say("\n%d reminder(s), each with all that it would tell the agent:\n", len(reminders))
	for i, reminder := range reminders {
		l.waiting[i+1] = reminder
		l.show(i + 1)
	}
	for len(l.waiting) > 0 {
		answer, _ := r.line(listPrompt)
		verb, numbers := splitAnswer(answer)
		if answer == "" || leaveWords.Has(verb) {
			return nil
		}
		if err := l.obey(verb, numbers); err != nil {
			return err
		}
	}
	return nil
}

func (l reminderList) show(number int) {
	when, message := report.ReminderLines(l.language, l.waiting[number])
	l.say("%4d  %s\n      %s", number, when, message)
}

// splitAnswer takes bare numbers for an approval.
func splitAnswer(answer string) (verb, numbers string) {
	answer = strings.ToLower(answer)
	digit := strings.IndexAny(answer, "0123456789")
	switch {
	case digit < 0:
		return answer, ""
	case digit == 0:
		return "a", answer
	}
	return strings.TrimSpace(answer[:digit]), answer[digit:]
}

// obey decides nothing on an answer that is wrong in any part.
func (l reminderList) obey(verb, numbers string) error {
	picked, err := parseNumbers(numbers, l.last)
	if numbers == "" && approveListWords.Has(verb) {
		picked = slices.Sorted(maps.Keys(l.waiting))
	}
	picked = slices.DeleteFunc(picked, func(number int) bool { return l.waiting[number].ID == "" })
	switch {
	case err != nil:
		l.warn("%v", err)
	case len(picked) > 0 && approveListWords.Has(verb):
		defer l.remindToInstall(l.garden, "")
		return l.decide(picked, l.desk.ApproveAll, "approved")
	case len(picked) > 0 && rejectWords.Has(verb):
		return l.decide(picked, l.desk.RejectAll, "rejected")
	case len(picked) == 1 && editWords.Has(verb):
		return l.editNumber(picked[0])
	default:
		l.warn("nothing was decided: answer as in a, 1 3 5-9, r 2-4 or e 7, with numbers that still wait")
	}
	return nil
}

func (l reminderList) decide(picked []int, decision func([]approval.Proposal, string) error, outcome string) error {
	var proposals []approval.Proposal
	for _, number := range picked {
		proposals = append(proposals, l.waiting[number])
		delete(l.waiting, number)
	}
	if err := decision(proposals, l.garden.Today); err != nil {
		return err
	}
	l.say("%d %s, %d still waiting.", len(picked), outcome, len(l.waiting))
	return nil
}

// editNumber asks about a reminder on its own if the edit made something stronger of it.
func (l reminderList) editNumber(number int) error {
	edited, err := l.edit(l.waiting[number])
	if err != nil {
		return err
	}
	if !edited.IsReminder() {
		delete(l.waiting, number)
		_, err := l.one(edited)
		return err
	}
	l.waiting[number] = edited
	l.show(number)
	return nil
}

// parseNumbers reads "1 3,5-9" as a sorted set of numbers from 1 to last.
func parseNumbers(given string, last int) ([]int, error) {
	var numbers []int
	for _, part := range strings.Fields(strings.ReplaceAll(given, ",", " ")) {
		start, end, isRange := strings.Cut(part, "-")
		if !isRange {
			end = start
		}
		from, errFrom := strconv.Atoi(start)
		to, errTo := strconv.Atoi(end)
		if errFrom != nil || errTo != nil || from < 1 || to < from || to > last {
			return nil, fmt.Errorf("%q is no number or range from 1 to %d; nothing was decided", part, last)
		}
		for number := from; number <= to; number++ {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}
