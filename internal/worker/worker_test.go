package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var hoard [][]byte

// obedient does what the request says, and answers with its process id.
var obedient = Task[string, int]{Name: "obedient", Handle: func(order string) (int, error) {
	switch order {
	case "hang":
		time.Sleep(time.Hour)
	case "hoard":
		for range 64 {
			hoard = append(hoard, make([]byte, 4<<20))
		}
		time.Sleep(time.Hour)
	case "die":
		os.Exit(1)
	case "panic":
		panic("oops")
	case "print":
		fmt.Println("chatter")
	}
	return os.Getpid(), nil
}}

func TestMain(m *testing.M) {
	obedient.ServeIfWorker()
	os.Exit(m.Run())
}

func newPool(t *testing.T, limit time.Duration) *Pool[string, int] {
	pool := obedient.NewPool(Limits{Time: limit, Memory: 64 << 20, Requests: 2})
	t.Cleanup(pool.Release)
	return pool
}

func TestWorkerIsReusedAndThenReplaced(t *testing.T) {
	pool := newPool(t, time.Minute)
	var pids [3]int
	for i := range pids {
		var err error
		if pids[i], err = pool.Do(t.Context(), "print"); err != nil {
			t.Fatal(err)
		}
	}
	if pids[0] == os.Getpid() || pids[0] != pids[1] || pids[1] == pids[2] {
		t.Errorf("answered by %v", pids)
	}
}

func TestBadRequestCostsOnlyItself(t *testing.T) {
	pool := newPool(t, time.Minute)
	for order, want := range map[string]string{"hoard": ErrMemoryLimit.Error(), "die": errCrashed.Error(), "panic": "oops"} {
		if _, err := pool.Do(t.Context(), order); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", order, err, want)
		}
		if _, err := pool.Do(t.Context(), "answer"); err != nil {
			t.Errorf("after %s: %v", order, err)
		}
	}
}

func TestHangingWorkerIsKilled(t *testing.T) {
	if _, err := newPool(t, 50*time.Millisecond).Do(t.Context(), "hang"); !errors.Is(err, ErrTimeLimit) {
		t.Errorf("got %v", err)
	}
}

func TestCancellingIsNotMistakenForTheTimeLimit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newPool(t, time.Minute).Do(ctx, "hang"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWorkerKilledWhileIdleIsReplaced(t *testing.T) {
	pool := newPool(t, time.Minute)
	if _, err := pool.Do(t.Context(), "answer"); err != nil {
		t.Fatal(err)
	}
	pool.idle[0].kill()
	if _, err := pool.Do(t.Context(), "answer"); err != nil {
		t.Error(err)
	}
}
