//go:build unix

package main

import (
	"fmt"

	"jardim/internal/dev/synth"
)

// lessonSet is a root folder of projects, each with one lesson file.
type lessonSet struct {
	lessons int
	files   int
	alike   int // how many of the lessons describe the same mistake
}

// lessons measures a usual number of lessons, and how the time grows with ten times as many.
func (b bench) lessons() {
	row("1,880 lessons in 196 files", "%s", b.runOnLessons(repeats, lessonSet{lessons: 1880, files: 196}))
	for _, alike := range []int{0, 20_000} {
		tenth := b.runOnLessons(slowRepeats, lessonSet{lessons: 10_000, files: 200, alike: alike / 10})
		whole := b.runOnLessons(slowRepeats, lessonSet{lessons: 100_000, files: 2000, alike: alike})
		work := fmt.Sprintf("100,000 lessons, %d near-identical", alike)
		row(work, "%s; %.1f× the time of 10,000", whole, whole.timesThatOf(tenth))
	}
}

func (b bench) runOnLessons(runs int, set lessonSet) cost {
	maker := synth.New(1)
	root := fmt.Sprintf("lessons-%d-%d", set.lessons, set.alike)
	for i := range set.files {
		rows := (set.lessons + i) / set.files // the last files take the remainder
		b.write(fmt.Sprintf("%s/p%d/FALHAS.md", root, i), []byte(maker.Lessons(rows, set.alike/set.files)))
	}
	return b.firstRun(runs, "--raiz", b.path(root), "--sem-sessoes")
}
