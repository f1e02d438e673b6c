package side

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"paperaudit/internal/suggest"
)

// revision is a workspace's folder in a commit.
type revision struct {
	// home is a folder of the working tree, in which git is run.
	home   string
	commit string
	// folder leads from the repository's root, and is "." for the root itself.
	folder string
}

// git prepares a command that runs nothing of the repository's and fetches nothing.
// A folder of the working tree can be made to look like a bare repository, with a configuration of its own.
func git(ctx context.Context, dir string, args ...string) *exec.Cmd {
	guards := []string{"-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false", "--no-replace-objects"}
	command := exec.CommandContext(ctx, "git", append(guards, args...)...)
	command.Dir, command.Env = dir, append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	return command
}

// ask returns what a git command prints, less the last line break.
func ask(ctx context.Context, dir, input string, args ...string) (string, error) {
	command := git(ctx, dir, args...)
	command.Stdin = strings.NewReader(input)
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := bytes.Cut(bytes.TrimPrefix(exit.Stderr, []byte("fatal: ")), []byte("\n"))
		err = fmt.Errorf("git says: %s", reason)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// InRepository reports whether dir is a folder of a git repository's working tree.
func InRepository(ctx context.Context, dir string) bool {
	inside, _ := ask(ctx, dir, "", "rev-parse", "--is-inside-work-tree")
	return inside == "true"
}

// findRevision takes REV, or REV:FOLDER with the folder given from the repository's root.
func findRevision(ctx context.Context, home, name string) (*revision, error) {
	folder, err := ask(ctx, home, "", "rev-parse", "--show-prefix")
	if err != nil {
		return nil, fmt.Errorf("%q is no workspace or snapshot, and cannot be looked up as a git revision: %w", name, err)
	}
	rev := name
	// A colon within braces is part of a date, as in main@{10:30}.
	if at := strings.LastIndex(name, "}") + 1; strings.Contains(name[at:], ":") {
		colon := at + strings.Index(name[at:], ":")
		rev, folder = name[:colon], name[colon+1:]
	}
	switch {
	case rev == "" || strings.HasPrefix(rev, "-") || strings.ContainsFunc(name, unicode.IsControl):
		return nil, fmt.Errorf("%q is no workspace, snapshot or git revision", name)
	case strings.Contains(rev, ".."):
		return nil, fmt.Errorf("%q is a range; name one revision, such as the one that `git merge-base` prints", name)
	case !filepath.IsLocal(path.Clean(folder)):
		return nil, fmt.Errorf("%q names a folder outside the repository", name)
	}
	commit := commitOf(ctx, home, rev)
	if commit == "" {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("%q is no workspace or snapshot, and git has no such revision. %s", name,
			strings.TrimSpace(nearestRef(ctx, home, rev)+" "+howToFetch(ctx, home, rev))))
	}
	return &revision{home: home, commit: commit, folder: path.Clean(folder)}, nil
}

// commitOf is "" for an unknown revision. It goes to git as input, where it cannot be an option.
func commitOf(ctx context.Context, home, rev string) string {
	answer, _ := ask(ctx, home, rev+"^{commit}\n", "cat-file", "--batch-check=%(objectname)")
	if strings.Contains(answer, " ") {
		return ""
	}
	return answer
}

// nearestRef is "" when no branch or tag is close to the name.
func nearestRef(ctx context.Context, home, rev string) string {
	refs, _ := ask(ctx, home, "", "for-each-ref", "--format=%(refname:short)")
	return suggest.Remedy(rev, strings.Fields(refs), "")
}

func howToFetch(ctx context.Context, home, rev string) string {
	if commitOf(ctx, home, "origin/"+rev) != "" {
		return fmt.Sprintf("Name origin/%s, which is here; `git fetch origin` brings it up to date", rev)
	}
	branch := strings.TrimPrefix(rev[:strings.IndexAny(rev+"~", "~^@")], "origin/")
	const shortestHash = 7
	fetch := fmt.Sprintf("`git fetch origin %s:refs/remotes/origin/%[1]s`, and name it origin/%[1]s", branch)
	if len(branch) >= shortestHash && strings.Trim(branch, "0123456789abcdef") == "" {
		fetch = fmt.Sprintf("`git fetch origin %s`, giving the whole hash", branch)
	} else if branch == "" || branch == "HEAD" {
		fetch = "`git fetch`"
	}
	if shallow, _ := ask(ctx, home, "", "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "This clone is shallow: get its history with `git fetch --unshallow` (with actions/checkout, fetch-depth: 0), or fetch the revision with " + fetch
	}
	return "If the name is right, fetch it with " + fetch
}

func (r *revision) copyTo(ctx context.Context, dir string, wanted filter) error {
	store, err := openObjects(ctx, r.home)
	if err != nil {
		return err
	}
	defer store.close()
	found, err := store.enter(r.commit, r.folder)
	if !found {
		return err // The workspace did not exist yet.
	}
	return copyTree(ctx, store, dir, wanted)
}

// ignored picks the files of the working tree that git is told to ignore, and does not track.
func (r *revision) ignored(ctx context.Context, files []string) []string {
	answer, _ := ask(ctx, r.home, "./"+strings.Join(files, "\x00./")+"\x00", "check-ignore", "-z", "--stdin") // It fails when there is none.
	var ignored []string
	for name := range strings.FieldsFuncSeq(answer, func(r rune) bool { return r == 0 }) {
		ignored = append(ignored, path.Clean(name))
	}
	return ignored
}
