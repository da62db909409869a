package git

import (
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/unix"
)

// capture runs a command and returns its output, which goes to a file in
// memory. A pipe would stall git every 64 KiB while all processors are busy.
func capture(cmd *exec.Cmd) (string, error) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_FSIZE, &limit) != nil || limit.Cur != unix.RLIM_INFINITY {
		return piped(cmd) // `ulimit -f` holds for such a file too
	}
	fd, err := unix.MemfdCreate("git", unix.MFD_CLOEXEC)
	if err != nil {
		return piped(cmd)
	}
	file := os.NewFile(uintptr(fd), "git's output")
	defer file.Close()
	cmd.Stdout = file
	failure := cmd.Run()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	output := make([]byte, info.Size())
	if _, err := file.ReadAt(output, 0); err != nil {
		return "", err
	}
	return unsafe.String(unsafe.SliceData(output), len(output)), failure
}
