package worker

import "syscall"

// processAttributes keeps Ctrl-C from reaching a worker, whose parent ends it.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // It may have ended already.
}
