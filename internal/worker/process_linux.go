package worker

import "syscall"

// processAttributes gives a worker a group of its own, and has the kernel end
// it with its parent: a worker stuck in WebAssembly cannot notice that by itself.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
