package main

import (
	"path/filepath"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
)

// explainBlocked prints what the IP policy or the passport has stopped, and reports whether err was that.
func (t *terminal) explainBlocked(err error) bool {
	blocked := guard.Blocked(err)
	if blocked == nil {
		return false
	}
	for _, d := range blocked.Diagnostics {
		d.File = filepath.Join(blocked.Dir, d.File)
		t.diagnoseFiles(t.log, []schemas.Diagnostic{d})
	}
	t.notef("Nothing was published.")
	if blocked.Withdrawn > 0 {
		t.notef("The last site stays, less %s that may no longer be published.", wording.Count(blocked.Withdrawn, "file"))
	}
	return true
}

// warnOfLostPolicy speaks up each time that a restored workspace publishes without the policy that guarded its snapshot.
func (in *invocation) warnOfLostPolicy(workspace *pipeline.Workspace) {
	if guard.PolicyLeftOut(workspace.Folder()) {
		in.notef("Warning: nothing was screened. This workspace's snapshot was made under an IP policy, which no snapshot holds. Put it back as %s, or write {} there to go without.",
			workspace.Folder().Path(schemas.IPPolicyFile))
	}
}
