package memory

import "syscall"

func addressSpace() uint64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return Unlimited
	}
	return limit.Cur
}
