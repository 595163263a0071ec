package hook

import (
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
	"jardim/internal/config"
	"jardim/internal/rules/approval"
)

// BackgroundFlag makes `jardim run` serve the requests that the ends of sessions have left.
const BackgroundFlag = "segundo-plano"

// startBackgroundRun asks for a run, so that the next session has this one's proposals.
func (h *handler) startBackgroundRun() error {
	if !h.settings.Background || !fsx.IsFile(h.dirs.InData(config.LastRunFile)) {
		return nil
	}
	jardim, err := findJardim()
	if err != nil {
		return err
	}
	if err := fsx.Append(h.dirs.InData(config.RunWantedFile), nil); err != nil {
		return err
	}
	return proc.Detach(jardim, "run", "--"+BackgroundFlag)
}

// waitingProposals returns a line for the user if a background run has left proposals, at most once a day.
func (h *handler) waitingProposals() string {
	news := h.dirs.InData(config.RunDoneFile)
	if !fsx.IsFile(news) || h.client.Profile().Hook.HidesNotices || h.event.Subagent {
		return ""
	}
	today := memoryOf(h.dirs, "day", time.Now().Format(time.DateOnly))
	if today.Has(toldOfProposals) {
		return ""
	}
	pending, _ := approval.Proposals{Dirs: h.dirs}.Pending() // the review reports a damaged file
	h.fault(fsx.Remove(news))
	if len(pending) == 0 {
		return ""
	}
	if first, _ := today.Claim(toldOfProposals); !first {
		return ""
	}
	return h.language().T("proposals.waiting", len(pending))
}

var toldOfProposals = fact{"proposals"}
