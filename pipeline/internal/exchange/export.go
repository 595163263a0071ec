// Package exchange writes a snapshot as tables, and reads another machine's.
// The columns are a contract, described in docs/formats.md.
package exchange

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/internal/store"
	"jardim/internal/store/table"
)

const (
	manifestFile  = "exportacao.json"
	recordsTable  = "registros"
	groupsTable   = "grupos"
	commandsTable = "comandos"
)

type manifest struct {
	Version int    `json:"versao"`
	Format  string `json:"formato"`
	Date    string `json:"data"`
}

// export is a folder of tables in one format.
type export struct{ folder, format string }

func (e export) path(name string) string { return filepath.Join(e.folder, name+"."+e.format) }

// Export writes a snapshot's records, groups and commands into a folder.
func Export(s *snapshot.Snapshot, folder, format string) error {
	to := export{folder: folder, format: format}
	if err := writeTable(to, recordsTable, recordSchema(s.GroupIDs()), s.Records); err != nil {
		return err
	}
	if err := writeTable(to, groupsTable, groupSchema(s.Language), s.Groups); err != nil {
		return err
	}
	if err := writeTable(to, commandsTable, commandSchema, table.Pointers(s.Commands)); err != nil {
		return err
	}
	about := manifest{Version: table.Format, Format: format, Date: s.Today}
	return datafile.WriteJSON(filepath.Join(folder, manifestFile), about, fsx.Private)
}

func writeTable[T any](to export, name string, schema table.Schema[T], rows []*T) error {
	data, err := schema.Encode(to.format, rows)
	if err != nil {
		return err
	}
	if err := project.CheckWrite(fsx.Abs(to.path(name))); err != nil {
		return fmt.Errorf("cannot write %s: %w", to.path(name), err)
	}
	return fsx.Write(to.path(name), data, fsx.Private)
}

// shown is a column for people to read. An import ignores it.
func shown[T any](name string, get func(*T) string) table.Column[T] {
	return table.Derived(name, get, func(*T, string) {})
}

func recordSchema(groupOf map[*record.Record]string) table.Schema[record.Record] {
	return append(slices.Clone(store.Records),
		table.String("projeto", func(r *record.Record) *string { return &r.Project }),
		table.String("arquivo", func(r *record.Record) *string { return &r.File }),
		table.String("sessao", func(r *record.Record) *string { return &r.Session }),
		table.String("agente", func(r *record.Record) *string { return &r.Agent }),
		shown("degrau", func(r *record.Record) string { return r.Rung.String() }),
		shown("grupo", func(r *record.Record) string { return groupOf[r] }),
	)
}

var commandSchema = table.Schema[record.Command]{
	table.Derived("id", formatKey, parseKey),
	table.String("comando", func(c *record.Command) *string { return &c.Text }),
	table.String("resultado", func(c *record.Command) *record.Outcome { return &c.Outcome }),
	table.String("projeto", func(c *record.Command) *string { return &c.Project }),
	table.String("cwd", func(c *record.Command) *string { return &c.Cwd }),
	table.String("arquivo", func(c *record.Command) *string { return &c.File }),
	table.Int("linha", func(c *record.Command) *int { return &c.Line }),
	shown("data", func(c *record.Command) string { return record.Day(c.Time) }),
	table.Int("hora", func(c *record.Command) *int64 { return &c.Time }),
	table.String("sessao", func(c *record.Command) *string { return &c.Session }),
	table.String("agente", func(c *record.Command) *string { return &c.Agent }),
}

// formatKey writes a key as text: a spreadsheet would round a 64-bit number.
func formatKey(c *record.Command) string { return fmt.Sprintf("k%016x", c.Key) }

func parseKey(c *record.Command, id string) {
	c.Key, _ = strconv.ParseUint(strings.TrimPrefix(id, "k"), 16, 64)
}

func groupSchema(language say.Language) table.Schema[group.Group] {
	return table.Schema[group.Group]{
		table.String("id", func(g *group.Group) *string { return &g.ID }),
		shown("titulo", func(g *group.Group) string { return group.Title(language, g) }),
		table.Int("ocorrencias", func(g *group.Group) *int { return &g.Count }),
		shown("projetos", func(g *group.Group) string { return strings.Join(g.Projects, ", ") }),
		shown("degrau", func(g *group.Group) string { return g.Rung.String() }),
		shown("alvo", func(g *group.Group) string { return g.Target.String() }),
		table.Bool("candidato", func(g *group.Group) *bool { return &g.Candidate }),
		table.Int("pontos", func(g *group.Group) *int { return new(g.Points.Total()) }),
	}
}
