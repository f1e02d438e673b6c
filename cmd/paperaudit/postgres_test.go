//go:build unix

package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

const databasePassword = "sesame-0123"

// postgresServer is a PostgreSQL of the tests' own, which listens only on a socket in its folder.
type postgresServer struct {
	programs, dir string
	// owner is set when the tests run as root, which PostgreSQL refuses to.
	owner *syscall.Credential
}

func startPostgres(t *testing.T) *postgresServer {
	t.Helper()
	s := &postgresServer{programs: postgresPrograms(t)}
	var err error
	// The path of a socket must be short, and that of t.TempDir may not be.
	if s.dir, err = os.MkdirTemp("", "pg"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(s.stop(), os.RemoveAll(s.dir)); err != nil {
			t.Error(err)
		}
	})
	err = errors.Join(s.leaveRoot(), os.WriteFile(filepath.Join(s.dir, "password"), []byte(databasePassword), 0o644))
	if err == nil {
		err = s.run("initdb", "--pgdata=data", "--username=tester", "--pwfile=password", "--auth=password", "--encoding=UTF8", "--no-locale", "--no-sync")
	}
	if err == nil {
		err = s.start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func postgresPrograms(t *testing.T) string {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off PATH.
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 && os.Getenv("CI") != "" {
		t.Fatal("PostgreSQL's initdb is missing")
	} else if len(found) == 0 {
		t.Skip("install postgresql to run this")
	}
	return filepath.Dir(found[len(found)-1])
}

func (s *postgresServer) leaveRoot() error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	s.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return errors.Join(uidErr, gidErr, os.Chown(s.dir, uid, gid))
}

func (s *postgresServer) run(program string, args ...string) error {
	command := exec.Command(filepath.Join(s.programs, program), args...)
	command.Dir, command.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.owner}
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

func (s *postgresServer) start() error {
	return s.run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", "-o", fmt.Sprintf("-c listen_addresses='' -c fsync=off -p 5432 -k '%s'", s.dir))
}

// stop is as abrupt as a crash.
func (s *postgresServer) stop() error {
	return s.run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--wait")
}

func (s *postgresServer) address(database string) string {
	return fmt.Sprintf("postgres://tester:%s@/%s?port=5432&host=%s", databasePassword, database, url.QueryEscape(s.dir))
}
