package history

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"jardim/extract"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/parallel"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/pipeline/internal/crawl"
)

// reading is what became of one file: a fresh source, or the reason that there is none.
type reading struct {
	crawl.File
	earlier *record.Source // nil for a new file

	fresh   *record.Source
	grew    bool // fresh holds all that earlier did
	foreign bool
	outside *record.Meta
	err     error
}

func (r *reading) isSameFile() bool {
	return r.earlier != nil && r.earlier.Size == r.Size && r.earlier.Modified == r.Modified
}

// isCurrent reports whether reading the file again would give what is stored.
func (r *reading) isCurrent(base *knowledge.Base) bool {
	if !r.isSameFile() || r.earlier.Reader < extract.Version {
		return false
	}
	return r.earlier.WasDoubtful() == r.Doubtful && (r.Lesson || r.earlier.Cues == base.CueFingerprint)
}

func (reader Reader) readAll(readings []*reading) {
	// The largest go first, so that the cores finish at about the same time.
	queue := slices.Clone(readings)
	slices.SortStableFunc(queue, func(a, b *reading) int { return cmp.Compare(b.Size, a.Size) })
	var done, total int64
	for _, r := range queue {
		total += r.Size
	}
	var counting sync.Mutex
	parallel.For(len(queue), func(i int) {
		queue[i].err = reader.read(queue[i])
		if reader.Progress != nil {
			counting.Lock()
			defer counting.Unlock()
			done += queue[i].Size
			reader.Progress(done, total)
		}
	})
}

func (reader Reader) read(r *reading) (err error) {
	defer func() {
		if trouble := recover(); trouble != nil { // one bad file never stops a run
			err = fmt.Errorf("internal error: %v", trouble)
		}
	}()
	if r.Lesson {
		return readLessons(r)
	}
	return reader.readLog(r)
}

func readLessons(r *reading) (err error) {
	read := extract.Lessons
	if r.Doubtful {
		read = extract.LessonsIfLog
	}
	r.fresh, err = read(r.Path)
	if err == nil {
		r.fresh.Cwd = r.Project
	}
	return err
}

// readLog looks at a log's head, and reads it whole only if it belongs in the report.
func (reader Reader) readLog(r *reading) error {
	if r.Document {
		if log, err := logfile.Find(r.Path); log == nil {
			return r.passOver(err)
		}
	}
	var head *record.Source // of a transcript
	belongs := func(meta record.Meta) bool {
		if meta.Agent == "" {
			return false
		}
		head = reader.placed(meta, r)
		if !reader.Layout.Covers(head) {
			r.outside = &meta
		}
		return r.outside == nil
	}
	var err error
	options := extract.Options{Knowledge: reader.Knowledge, Earlier: r.earlier, Wanted: belongs}
	r.fresh, r.grew, err = extract.Transcript(r.Path, options)
	if head == nil {
		return r.passOver(err)
	}
	if r.fresh == nil {
		return err
	}
	reader.moves.Source(r.fresh)
	r.fresh.Home = head.Home
	r.fresh.Home = reader.Layout.HomeOf(r.fresh)
	return nil
}

// placed returns the head of a transcript, with its folder and repository as they are today.
func (reader Reader) placed(meta record.Meta, r *reading) *record.Source {
	head := &record.Source{Path: r.Path, Meta: meta}
	reader.moves.Source(head)
	if r.earlier != nil && r.earlier.Cwd == head.Cwd {
		head.Home = r.earlier.Home
	}
	head.Home = reader.Layout.HomeOf(head)
	return head
}

// passOver marks a file as no agent's log. It returns an error if the file could not be read, or is a log saved in
// another form.
func (r *reading) passOver(err error) error {
	if err == nil {
		err = logfile.CheckWrapped(r.Path)
	}
	r.foreign = err == nil
	return err
}
