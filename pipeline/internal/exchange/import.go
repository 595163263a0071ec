package exchange

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/redact"
	"jardim/internal/store/table"
	"jardim/pipeline/internal/gather"
	"jardim/pipeline/internal/history"
)

// Import returns the evidence with an export's added, less what the user had
// forgotten. Ids come from content, so what both sides have counts once.
func Import(own snapshot.Evidence, folder string, forgotten history.Forgotten) (snapshot.Evidence, error) {
	from, err := openExport(folder)
	if err != nil {
		return own, err
	}
	records, err := readTable(from, recordsTable, recordSchema(nil))
	if err != nil {
		return own, err
	}
	commands, err := readTable(from, commandsTable, commandSchema)
	if err != nil {
		return own, err
	}

	m := newMerger(own, forgotten)
	// Copies are found first, since a copy gives the local name of its whole session.
	commands = slices.DeleteFunc(commands, func(c record.Command) bool {
		return !m.admit(record.StepID(c.Key), c.Session, c.Project)
	})
	records = slices.DeleteFunc(records, func(r record.Record) bool {
		return r.Kind == record.Standing && forgotten[r.Evidence] || !m.admit(r.ID, r.Session, r.Project)
	})
	for _, command := range commands {
		m.addCommand(command)
	}
	for i, r := range table.Pointers(records) {
		if !isSound(r) {
			const format = "%s: new record %d of registros.%s (%q) has no id, an unknown tipo or a bad data"
			return own, fmt.Errorf(format, folder, i+1, from.format, r.ID)
		}
		m.addRecord(r)
	}
	slices.SortStableFunc(m.merged.Records, gather.ByPlace)
	return m.merged, nil
}

func openExport(folder string) (export, error) {
	var about manifest
	if err := datafile.ReadJSON(filepath.Join(folder, manifestFile), &about); err != nil {
		return export{}, err
	}
	if about.Version > table.Format {
		return export{}, fmt.Errorf("%s: %w", folder, table.ErrNewer)
	}
	if !slices.Contains(table.Formats, about.Format) {
		const format = "%s has no %s: it is not a folder that `jardim exportar` wrote"
		return export{}, fmt.Errorf(format, folder, manifestFile)
	}
	return export{folder: folder, format: about.Format}, nil
}

func readTable[T any](from export, name string, schema table.Schema[T]) ([]T, error) {
	data, err := fsx.Read(from.path(name))
	if err != nil {
		return nil, err
	}
	return schema.Decode(from.format, from.path(name), data)
}

func isSound(r *record.Record) bool {
	if r.ID == "" || r.Date != "" && record.ParseDay(r.Date).IsZero() {
		return false
	}
	if r.Kind == record.Deviation {
		return r.Signature == record.NeverRun || r.Signature == record.LeftRed || r.IsBreach()
	}
	if r.Kind == record.Standing {
		return r.StandingRule() != ""
	}
	return r.Kind == record.Lesson || r.Kind == record.Correction || r.Kind == record.Error
}

// merger adds another machine's evidence to a copy of this one's.
type merger struct {
	merged    snapshot.Evidence
	forgotten history.Forgotten
	sessionOf map[string]string // by the id of each record and command met
	localName map[string]string // the other machine may know a session under another root's name
	sessions  map[string]bool   // those already counted
}

func newMerger(own snapshot.Evidence, forgotten history.Forgotten) *merger {
	m := &merger{
		merged:    own,
		forgotten: forgotten,
		sessionOf: make(map[string]string, len(own.Records)+len(own.Commands)),
		localName: map[string]string{},
		sessions:  map[string]bool{},
	}
	m.merged.Records = slices.Clone(own.Records)
	m.merged.Commands = slices.Clip(own.Commands) // it is only appended to
	m.merged.Folders = map[string]string{}
	maps.Copy(m.merged.Folders, own.Folders)
	for _, r := range own.Records {
		m.sessionOf[r.ID] = r.Session
	}
	for i := range own.Commands {
		m.sessionOf[record.StepID(own.Commands[i].Key)] = own.Commands[i].Session
	}
	for _, session := range m.sessionOf {
		m.sessions[session] = true
	}
	return m
}

// admit reports whether a record or a command is new here.
func (m *merger) admit(id, session, project string) bool {
	local, seen := m.sessionOf[id]
	if seen || m.forgotten.Has(id, project) {
		m.localName[session] = cmp.Or(local, session)
		return false
	}
	m.sessionOf[id] = session
	return true
}

func (m *merger) addCommand(c record.Command) {
	c.Session = m.join(c.Session, c.Project)
	c.Text = redact.Text(c.Text)
	m.merged.Commands = append(m.merged.Commands, c)
}

func (m *merger) addRecord(r *record.Record) {
	r.Session = m.join(r.Session, r.Project)
	for _, field := range [...]*string{&r.Problem, &r.Fix, &r.Command, &r.Culprit, &r.Retry} {
		*field = redact.Text(*field)
	}
	_, err := os.Stat(r.File)
	r.Gone = err != nil
	m.merged.Records = append(m.merged.Records, r)
}

// join counts a session and a project if they are new, and returns what the session is called here.
func (m *merger) join(session, project string) string {
	if _, known := m.merged.Folders[project]; !known {
		m.merged.Folders[project] = ""
	}
	session = cmp.Or(m.localName[session], session)
	if session != "" && !m.sessions[session] {
		m.sessions[session] = true
		m.merged.Read.Sessions++
	}
	return session
}
