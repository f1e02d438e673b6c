//go:build unix

package worker

import "syscall"

// kill ends the worker's whole group, so that a program it started goes with it.
func (p *process) kill() {
	_ = syscall.Kill(-p.command.Process.Pid, syscall.SIGKILL) // It may have ended already.
}
