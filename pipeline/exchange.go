package pipeline

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/redact"
	"jardim/internal/store"
	"jardim/internal/store/table"
	"jardim/report"
)

// The columns of an export are a contract, described in docs/formats.md.

const manifestFile = "exportacao.json"

type manifest struct {
	Version int    `json:"versao"`
	Format  string `json:"formato"`
	Date    string `json:"data"`
}

func recordSchema(groupOf map[*record.Record]string) table.Schema[record.Record] {
	return append(slices.Clone(store.Records),
		table.String("projeto", func(r *record.Record) *string { return &r.Project }),
		table.String("arquivo", func(r *record.Record) *string { return &r.File }),
		table.String("sessao", func(r *record.Record) *string { return &r.Session }),
		table.String("agente", func(r *record.Record) *string { return &r.Agent }),
		table.Derived("degrau", func(r *record.Record) string { return r.Rung.String() }, func(*record.Record, string) {}),
		table.Derived("grupo", func(r *record.Record) string { return groupOf[r] }, func(*record.Record, string) {}),
	)
}

var commandSchema = table.Schema[record.Command]{
	// As text: a spreadsheet would round a 64-bit number.
	table.Derived("id", func(c *record.Command) string { return fmt.Sprintf("k%016x", c.Key) },
		func(c *record.Command, id string) { c.Key, _ = strconv.ParseUint(strings.TrimPrefix(id, "k"), 16, 64) }),
	table.String("comando", func(c *record.Command) *string { return &c.Text }),
	table.String("resultado", func(c *record.Command) *record.Outcome { return &c.Outcome }),
	table.String("projeto", func(c *record.Command) *string { return &c.Project }),
	table.String("cwd", func(c *record.Command) *string { return &c.Cwd }),
	table.String("arquivo", func(c *record.Command) *string { return &c.File }),
	table.Int("linha", func(c *record.Command) *int { return &c.Line }),
	table.Derived("data", func(c *record.Command) string { return record.Day(c.Time) }, func(*record.Command, string) {}),
	table.Int("hora", func(c *record.Command) *int64 { return &c.Time }),
	table.String("sessao", func(c *record.Command) *string { return &c.Session }),
	table.String("agente", func(c *record.Command) *string { return &c.Agent }),
}

func groupSchema(o *snapshot.Snapshot) table.Schema[group.Group] {
	derived := func(name string, get func(*group.Group) string) table.Column[group.Group] {
		return table.Derived(name, get, nil)
	}
	return table.Schema[group.Group]{
		table.String("id", func(g *group.Group) *string { return &g.ID }),
		derived("titulo", func(g *group.Group) string { return report.Title(o, g) }),
		table.Int("ocorrencias", func(g *group.Group) *int { return &g.Count }),
		derived("projetos", func(g *group.Group) string { return strings.Join(g.Projects, ", ") }),
		derived("degrau", func(g *group.Group) string { return g.Rung.String() }),
		derived("alvo", func(g *group.Group) string { return g.Target.String() }),
		table.Bool("candidato", func(g *group.Group) *bool { return &g.Candidate }),
		table.Int("pontos", func(g *group.Group) *int { return new(g.Points.Total()) }),
	}
}

// Export writes an overview's records, groups and commands into a folder.
func Export(o *snapshot.Snapshot, folder, format string) error {
	for name, encode := range map[string]func() ([]byte, error){
		"registros": func() ([]byte, error) { return recordSchema(o.GroupIDs()).Encode(format, o.Records) },
		"grupos":    func() ([]byte, error) { return groupSchema(o).Encode(format, o.Groups) },
		"comandos":  func() ([]byte, error) { return commandSchema.Encode(format, table.Pointers(o.Commands)) },
	} {
		data, err := encode()
		if err == nil {
			err = fsx.Write(filepath.Join(folder, name+"."+format), data, fsx.Private)
		}
		if err != nil {
			return err
		}
	}
	return datafile.WriteJSON(filepath.Join(folder, manifestFile), manifest{table.Format, format, o.Today}, fsx.Private)
}

func readTable[T any](schema table.Schema[T], folder, name, format string) ([]T, error) {
	path := filepath.Join(folder, name+"."+format)
	data, err := fsx.Read(path)
	if err != nil {
		return nil, err
	}
	return schema.Decode(format, path, data)
}

// importFrom adds an export's evidence for this run. Ids come from content, so what both sides have counts once.
func importFrom(folder string, forgotten map[string]bool, o *snapshot.Snapshot) error {
	var about manifest
	if err := datafile.ReadJSON(filepath.Join(folder, manifestFile), &about); err != nil {
		return err
	}
	switch {
	case about.Version > table.Format:
		return fmt.Errorf("%s: %w", folder, table.ErrNewer)
	case !slices.Contains(table.Formats, about.Format):
		return fmt.Errorf("%s has no %s: it is not a folder that `jardim exportar` wrote", folder, manifestFile)
	}
	records, err := readTable(recordSchema(nil), folder, "registros", about.Format)
	if err != nil {
		return err
	}
	commands, err := readTable(commandSchema, folder, "comandos", about.Format)
	if err != nil {
		return err
	}
	// The other machine may know a session under another root's name.
	known, sessions, here := sessionsByID(o), map[string]string{}, map[string]bool{}
	for _, session := range known {
		here[session] = true
	}
	admit := func(id, session, project string) bool {
		if local, seen := known[id]; seen || forgotten[id] {
			sessions[session] = cmp.Or(local, session)
			return false
		}
		known[id] = session
		if _, named := o.Folders[project]; !named {
			o.Folders[project] = ""
		}
		return true
	}
	commands = slices.DeleteFunc(commands, func(c record.Command) bool { return !admit(stepID(c.Key), c.Session, c.Project) })
	records = slices.DeleteFunc(records, func(r record.Record) bool { return !admit(r.ID, r.Session, r.Project) })
	join := func(session *string) {
		if *session = cmp.Or(sessions[*session], *session); *session != "" && !here[*session] {
			here[*session] = true
			o.Read.Sessions++
		}
	}
	for _, c := range commands {
		join(&c.Session)
		c.Text = redact.Text(c.Text)
		o.Commands = append(o.Commands, c)
	}
	for i, r := range table.Pointers(records) {
		if !isSound(r) {
			return fmt.Errorf("%s: new record %d of registros.%s (%q) has no id, an unknown tipo or a bad data", folder, i+1, about.Format, r.ID)
		}
		join(&r.Session)
		for _, field := range [...]*string{&r.Problem, &r.Fix, &r.Command, &r.Culprit, &r.Retry} {
			*field = redact.Text(*field)
		}
		_, missing := os.Stat(r.File)
		r.Gone, o.Records = missing != nil, append(o.Records, r)
	}
	return nil
}

func isSound(r *record.Record) bool {
	knownKind := r.Kind == record.Lesson || r.Kind == record.Correction || r.Kind == record.Error ||
		r.Kind == record.Deviation && (r.Signature == record.NeverRun || r.Signature == record.LeftRed)
	return r.ID != "" && knownKind && (r.Date == "" || !record.ParseDay(r.Date).IsZero())
}

// sessionsByID maps the id of each record and command to its session.
func sessionsByID(o *snapshot.Snapshot) map[string]string {
	known := make(map[string]string, len(o.Records)+len(o.Commands))
	for _, r := range o.Records {
		known[r.ID] = r.Session
	}
	for i := range o.Commands {
		known[stepID(o.Commands[i].Key)] = o.Commands[i].Session
	}
	return known
}
