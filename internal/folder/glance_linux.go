package folder

import "syscall"

// stampAt does without package os, whose descriptions of files would be a tenth of all that a rebuild allocates.
func stampAt(path string) (stamp, error) {
	var stat syscall.Stat_t
	err := syscall.Lstat(path, &stat)
	return stamp{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), stat.Ino}, err
}
