package deploy

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/project"
	"jardim/internal/read/shell"
)

// skillEnding comes before jardim's path, since an agent's shell may have another PATH than the user's.
const skillEnding = "\nIf `jardim` is not found, run it as: "

// SkillState is what a skill's file is.
type SkillState int

// The states.
const (
	SkillMissing SkillState = iota
	SkillCurrent
	SkillOld
	SkillForeign // jardim did not write it, or the user has taken it over
)

// Skill is one copy of the skill.
type Skill struct {
	Path   string
	Agents []string // those that read it
}

// Skills returns the user's two copies, or a project's: the default agent's, and the one that the others share.
func Skills(dirs config.Dirs, inProject string) []Skill {
	first := agent.Default()
	own, shared := config.AgentFolder(dirs, first), filepath.Join(dirs.Home, ".agents")
	if inProject != "" {
		own, shared = filepath.Join(inProject, first.Profile().Hook.ProjectFolder), filepath.Join(inProject, ".agents")
	}
	in := func(folder string) string { return filepath.Join(folder, "skills", "jardim", "SKILL.md") }
	return []Skill{{in(own), []string{first.Name()}}, {in(shared), agent.Names()[1:]}}
}

func skillText() string {
	content, _ := templates.ReadFile("templates/SKILL.md") // it is embedded
	return string(content)
}

// read returns the file's text, with the line endings that jardim writes.
func (s Skill) read() string {
	data, _ := fsx.Read(s.Path)
	return strings.ReplaceAll(text.Characters(data), "\r\n", "\n")
}

// State reads the file.
func (s Skill) State() SkillState {
	content := s.read()
	body, program, _ := strings.Cut(content, skillEnding)
	switch {
	case content == "":
		return SkillMissing
	case !strings.Contains(content, transcript.SkillMark):
		return SkillForeign
	case body != skillText() || strings.Count(program, "\n") > 1:
		return SkillOld
	}
	return SkillCurrent
}

// SkillOutcome is what InstallSkill or RemoveSkill did to one copy.
type SkillOutcome struct {
	Path             string
	Changed, Foreign bool
}

// InstallSkill writes both copies of the skill. It does not make the default agent's folder for someone who uses
// another, since that agent would then seem to be in use.
func (in Installer) InstallSkill(agents []string) (done []SkillOutcome, err error) {
	content, err := in.skillContent()
	if err != nil {
		return nil, err
	}
	skills := Skills(in.Dirs, in.Project)
	if !slices.Contains(slices.Concat(agents, agentsFound(in.Dirs)), agent.Default().Name()) {
		skills = skills[1:]
	}
	for _, skill := range skills {
		outcome := SkillOutcome{Path: skill.Path, Foreign: skill.State() == SkillForeign}
		outcome.Changed = !outcome.Foreign && skill.read() != content
		err = in.checkWrite(skill.Path)
		if err == nil && outcome.Changed && !in.DryRun {
			err = fsx.Write(skill.Path, []byte(content), fsx.Shared)
		}
		if err != nil {
			return done, err
		}
		done = append(done, outcome)
	}
	return done, nil
}

// skillContent names no path of this machine in a project, whose copy may be committed.
func (in Installer) skillContent() (string, error) {
	self, err := Executable()
	if in.Project != "" {
		return skillText(), err
	}
	return skillText() + skillEnding + text.Line(shell.Quote(self)) + "\n", err
}

// checkWrite refuses a project's file that a link leads out of the project.
func (in Installer) checkWrite(path string) error {
	if err := project.CheckWrite(path); err != nil && in.Project != "" {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// RemoveSkill removes the copies that jardim wrote, except one that an agent which keeps its hook reads. With no
// agents named, none keeps it.
func (in Installer) RemoveSkill(agents []string) (done []SkillOutcome, err error) {
	keepsHook := func(name string) bool {
		return len(agents) > 0 && !slices.Contains(agents, name) && Installed(in.Dirs, name, in.Project)
	}
	for _, skill := range Skills(in.Dirs, in.Project) {
		state := skill.State()
		if state == SkillMissing || state == SkillForeign || slices.ContainsFunc(skill.Agents, keepsHook) {
			continue
		}
		err = in.checkWrite(skill.Path)
		if err == nil && !in.DryRun {
			err = skill.remove()
		}
		if err != nil {
			return done, err
		}
		done = append(done, SkillOutcome{Path: skill.Path, Changed: true})
	}
	return done, nil
}

// remove also takes away jardim's folder and the skills' folder, if they are then empty.
func (s Skill) remove() error {
	if err := os.Remove(s.Path); err != nil {
		return err
	}
	own := filepath.Dir(s.Path)
	for _, folder := range []string{own, filepath.Dir(own)} {
		if info, err := os.Lstat(folder); err == nil && info.IsDir() { // a link is the user's
			_ = os.Remove(folder)
		}
	}
	return nil
}
