//go:build unix

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/rogpeppe/go-internal/testscript"
)

// TestDatabase runs the scripts in testdata/scripts/database against one server, each in a database of its own.
func TestDatabase(t *testing.T) {
	server := startPostgres(t)
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	scripts, _ := filepath.Glob(filepath.Join(root, "testdata/scripts/database/*.txtar"))
	restart := filepath.Join(root, "testdata/scripts/database/restart.txtar")
	params := testscript.Params{
		Setup: func(env *testscript.Env) error {
			database := "test_" + strings.ToLower(rand.Text())
			env.Setenv("DATABASE_URL", server.address(database))
			env.Setenv("SOCKETS", server.dir)
			env.Setenv("ROOT", root)
			for _, name := range []string{"HOME", "XDG_CACHE_HOME"} {
				env.Setenv(name, os.Getenv(name))
			}
			env.Values[processesKey{}] = processes{}
			_, err := query(server.address("postgres"), "CREATE DATABASE "+database)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replace, "age": age, "untouched": untouched, "sametree": sameTree, "copytree": copyTree, "fakemodel": fakeModel,
			"docx": packWord, "sql": runSQL, "awaitsql": awaitSQL, "rowversions": rowVersions, "docqueries": docQueries,
			"start": start, "signal": sendSignal, "await": await, "finish": finish,
			"stopserver":  func(ts *testscript.TestScript, _ bool, _ []string) { ts.Check(server.stop()) },
			"startserver": func(ts *testscript.TestScript, _ bool, _ []string) { ts.Check(server.start()) },
		},
	}
	for name, files := range map[string][]string{
		"together": slices.DeleteFunc(scripts, func(script string) bool { return script == restart }), "alone": {restart},
	} {
		params.Files = files
		t.Run(name, func(t *testing.T) { testscript.Run(t, params) })
	}
}

// query returns a line for each row, with a bar between its values.
func query(address, statements string) (string, error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, address)
	if err != nil {
		return "", err
	}
	results, err := conn.PgConn().Exec(ctx, statements).ReadAll()
	var lines strings.Builder
	for _, result := range results {
		for _, row := range result.Rows {
			values := make([]string, len(row))
			for i, value := range row {
				values[i] = string(value)
			}
			fmt.Fprintln(&lines, strings.Join(values, "|"))
		}
	}
	return lines.String(), errors.Join(err, conn.Close(ctx))
}

// sql STATEMENTS prints their rows.
func runSQL(ts *testscript.TestScript, _ bool, args []string) {
	rows, err := query(ts.Getenv("DATABASE_URL"), args[0])
	ts.Check(err)
	fmt.Fprint(ts.Stdout(), rows)
}

// awaitsql QUERY waits until it has a row.
func awaitSQL(ts *testscript.TestScript, _ bool, args []string) {
	eventually(ts, func() bool {
		rows, _ := query(ts.Getenv("DATABASE_URL"), args[0]) // Its tables may be yet to come.
		return rows != ""
	})
}

// rowversions prints, for each table, a hash that changes when any row is written or even locked.
func rowVersions(ts *testscript.TestScript, _ bool, _ []string) {
	runSQL(ts, false, []string{`SELECT tablename, md5(query_to_xml(format('SELECT ctid, xmin, xmax FROM %I ORDER BY 1', tablename), true, false, '')::text)
		FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`})
}

// docqueries N runs the N queries of docs/guide/database.md, each of which must find something.
func docQueries(ts *testscript.TestScript, _ bool, args []string) {
	queries := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllStringSubmatch(ts.ReadFile(filepath.Join(ts.Getenv("ROOT"), "docs/guide/database.md")), -1)
	if strconv.Itoa(len(queries)) != args[0] {
		ts.Fatalf("there are %d queries", len(queries))
	}
	for _, block := range queries {
		rows, err := query(ts.Getenv("DATABASE_URL"), block[1])
		if ts.Check(err); rows == "" {
			ts.Fatalf("no rows from %s", block[1])
		}
		fmt.Fprint(ts.Stdout(), rows)
	}
}

// eventually has a limit only so that a failure shows the logs, and not after the whole run has timed out.
func eventually(ts *testscript.TestScript, holds func() bool) {
	for limit := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			for name := range ts.Value(processesKey{}).(processes) {
				ts.Logf("[%s]\n%s", name, ts.ReadFile(name+".log"))
			}
			ts.Fatalf("it never happened")
		}
	}
}

// processes are those that a script has started, by name. Each prints to NAME.log.
type (
	processes    map[string]*process
	processesKey struct{}
)

type process struct {
	*exec.Cmd
	ended chan struct{}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func named(ts *testscript.TestScript, name string) *process {
	return ts.Value(processesKey{}).(processes)[name]
}

// start NAME ARG... runs paperaudit in the background, until the script ends at the latest.
func start(ts *testscript.TestScript, _ bool, args []string) {
	log, err := os.Create(ts.MkAbs(args[0] + ".log"))
	ts.Check(err)
	p := &process{exec.Command("paperaudit", args[1:]...), make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = ts.MkAbs("."), log, log
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME", "DATABASE_URL", "OPENAI_API_KEY", "SOURCE_DATE_EPOCH"} {
		p.Env = append(p.Env, name+"="+ts.Getenv(name))
	}
	ts.Check(errors.Join(p.Start(), log.Close()))
	ts.Value(processesKey{}).(processes)[args[0]] = p
	go func() {
		_ = p.Wait() // The state has the exit status.
		close(p.ended)
	}()
	ts.Defer(func() {
		_ = p.Process.Kill() // It may have ended.
		<-p.ended
	})
}

// signal NAME KILL|INT|STOP|CONT sends that signal.
func sendSignal(ts *testscript.TestScript, _ bool, args []string) {
	signals := map[string]os.Signal{"KILL": os.Kill, "INT": os.Interrupt, "STOP": syscall.SIGSTOP, "CONT": syscall.SIGCONT}
	if ts.Check(named(ts, args[0]).Process.Signal(signals[args[1]])); args[1] == "KILL" {
		<-named(ts, args[0]).ended
	}
}

// await NAME PATTERN waits until the process has printed a match.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[1])
	eventually(ts, func() bool { return pattern.MatchString(ts.ReadFile(args[0] + ".log")) })
}

// finish NAME STATUS waits for the process to end with that status, and prints its log.
func finish(ts *testscript.TestScript, _ bool, args []string) {
	p := named(ts, args[0])
	eventually(ts, p.hasEnded)
	fmt.Fprint(ts.Stdout(), ts.ReadFile(args[0]+".log"))
	if got := strconv.Itoa(p.ProcessState.ExitCode()); got != args[1] {
		ts.Fatalf("exit status %s, want %s", got, args[1])
	}
}
