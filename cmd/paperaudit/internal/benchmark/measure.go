package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// samplingInterval is short against any rise in memory that matters, and costs under 1% of a core.
const samplingInterval = 50 * time.Millisecond

// cost is what running something took.
type cost struct {
	wall time.Duration
	// peak is the most memory, in bytes, that the process and its children held at one time; zero if unknown.
	peak int
}

func (c cost) String() string {
	if c.wall < time.Second {
		return fmt.Sprintf("%d ms", c.wall.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", c.wall.Seconds())
}

// measure runs a command. Exit status 1 passes for paperaudit, where one unreadable PDF gives it.
func measure(dir, input, program string, args ...string) (spent cost, err error) {
	command := exec.Command(program, args...)
	var log bytes.Buffer
	command.Dir, command.Stdin, command.Stdout, command.Stderr = dir, strings.NewReader(input), &log, &log
	start := time.Now()
	if err := command.Start(); err != nil {
		return cost{}, err
	}
	done := make(chan error)
	go func() { done <- command.Wait() }()
	for ticks := time.Tick(samplingInterval); ; {
		select {
		case <-ticks:
			spent.peak = max(spent.peak, residentBytes(strconv.Itoa(command.Process.Pid)))
		case err := <-done:
			spent.wall = time.Since(start)
			oneBadPaper := command.ProcessState.ExitCode() == 1 && strings.Contains(log.String(), "[unreadable_source]")
			if err != nil && !oneBadPaper {
				return spent, fmt.Errorf("%s: %w\n%s", command, err, log.Bytes()[max(0, log.Len()-2000):])
			}
			return spent, nil
		}
	}
}

// residentBytes adds up a process and its descendants. Pages that they share count once for each.
func residentBytes(pid string) (total int) {
	if sizes, err := os.ReadFile("/proc/" + pid + "/statm"); err == nil {
		var size, resident int
		_, _ = fmt.Sscan(string(sizes), &size, &resident) // A process that has just ended counts as nothing.
		total = resident * os.Getpagesize()
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			// Until a child starts its own program, it is in its parent's memory and reports that.
			if sameProgramStart(pid, child) {
				continue
			}
			total += residentBytes(child)
		}
	}
	return total
}

// sameProgramStart compares the auxiliary vectors, which the kernel fills afresh whenever a program starts.
func sameProgramStart(pid, other string) bool {
	first, _ := os.ReadFile("/proc/" + pid + "/auxv")
	second, _ := os.ReadFile("/proc/" + other + "/auxv")
	return bytes.Equal(first, second)
}

// alternate takes turns between pieces of work, so that a slow spell of the machine falls on each alike.
// It returns the median time and the highest memory of each.
func (b *benchmark) alternate(works ...func() (cost, error)) ([]cost, error) {
	runs := make([][]cost, len(works))
	for range max(b.Runs, 1) {
		for i, work := range works {
			spent, err := work()
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], spent)
		}
	}
	medians := make([]cost, len(works))
	for i, costs := range runs {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
		medians[i] = cost{costs[len(costs)/2].wall, slices.MaxFunc(costs, func(a, b cost) int { return a.peak - b.peak }).peak}
	}
	return medians, nil
}
