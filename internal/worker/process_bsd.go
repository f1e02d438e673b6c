//go:build unix && !linux

package worker

import "syscall"

// processAttributes gives a worker a group of its own.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
