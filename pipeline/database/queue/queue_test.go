package queue

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

// The scripts in testdata/scripts/database run builds and workers against a server. These tests are of what the build decides.

func TestAJobIsTriedAgainUntilItIsAnsweredOrShowsAFault(t *testing.T) {
	answered, unanswered := ending{Answer: []byte("done")}, ending{Worker: "w"}
	diedOverIt, diedBeforeIt := ending{Worker: "w", Started: true, Expired: true}, ending{Worker: "w", Expired: true}
	for name, c := range map[string]struct {
		endings []ending
		// want is the answer, or a part of the error.
		want              string
		deaths, takeovers int
	}{
		"answered at once":               {[]ending{answered}, "done", 0, 0},
		"answered as the lease ends":     {[]ending{{Answer: []byte("done"), Started: true, Expired: true}}, "done", 0, 0},
		"two accidents":                  {[]ending{diedOverIt, diedOverIt, answered}, "done", 2, 2},
		"kills every worker":             {[]ending{diedOverIt, diedOverIt, diedOverIt}, "3 workers had died", 3, 2},
		"never begun by those lost":      {[]ending{diedBeforeIt, diedBeforeIt, diedBeforeIt, diedBeforeIt, answered}, "done", 0, 4},
		"ended without an answer":        {[]ending{unanswered, unanswered, unanswered}, ErrUnanswered.Error(), 0, 0},
		"deaths and silences stay apart": {[]ending{unanswered, diedOverIt, unanswered, diedOverIt, answered}, "done", 2, 2},
	} {
		var told []string
		b := &Build{BuildOptions: BuildOptions{Notify: func(text string) { told = append(told, text) }}}
		r := &request{Job: Job{Stage: "check", Paper: "alder"}, reply: make(chan reply, 1)}
		for i, end := range c.endings {
			b.unsent = nil
			b.settle(r, end)
			if isLast := i == len(c.endings)-1; isLast != (len(r.reply) == 1) || isLast == slices.Contains(b.unsent, r) {
				t.Fatalf("%s: after try %d there are %d replies and %d jobs to send", name, i+1, len(r.reply), len(b.unsent))
			}
		}
		got := <-r.reply
		if got.err != nil {
			got.answer = []byte(got.err.Error())
		}
		takeovers := strings.Count(strings.Join(told, " "), "another will take over check alder")
		if !strings.Contains(string(got.answer), c.want) || r.deaths != c.deaths || takeovers != c.takeovers {
			t.Errorf("%s: got %q after %d deaths, and was told %q", name, got.answer, r.deaths, told)
		}
	}
}

func TestWaitingForAnAnswerEndsWithTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := &Build{}
	if _, err := b.Do(ctx, Job{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	// An answer that nobody waits for must not hold the supervisor up.
	b.settle(b.arrivals[0], ending{Answer: []byte("late")})
}

func TestOnlyTheSameBuildProgramAndOCRShareAQueue(t *testing.T) {
	names := []string{
		queueName("a", "b", false), queueName("a", "b", true), queueName("a", "c", false), queueName("c", "b", false),
		queueName("a b", "", false), queueName("", "a b", false),
	}
	if slices.Sort(names); len(slices.Compact(slices.Clone(names))) != len(names) {
		t.Errorf("two of %q are the same", names)
	}
}

func TestAnOutageIsToldOnceAndSoIsItsEnd(t *testing.T) {
	var told []string
	database, gone := contact{notify: func(text string) { told = append(told, text) }}, errors.New("gone")
	for _, err := range []error{nil, gone, gone, nil, nil, gone} {
		database.note(err)
	}
	if want := []string{"Waiting for the database: gone", "The database is back.", "Waiting for the database: gone"}; !slices.Equal(told, want) {
		t.Errorf("told %q", told)
	}
}
