package codex

import (
	"cmp"

	"jardim/internal/model/record"
)

// header heeds only the first: a fork replays its parent's after its own.
func (r *reader) header(meta *item) {
	id := meta.id.Text()
	if r.ID != "" {
		if r.Parent == "" && id != r.ID {
			r.Parent = id
		}
		return
	}
	spawned := meta.source.Get("subagent")
	r.ID = id
	r.Subagent = spawned != nil
	r.Parent = cmp.Or(meta.parent.Text(), spawned.Get("thread_spawn", "parent_thread_id").Text())
	r.Remote = record.RemoteOf(meta.git.Get("repository_url").Text())
	r.Cursor.HasItems = meta.historyMode.Is("paginated")
	r.SetCwd(meta.cwd)
}
