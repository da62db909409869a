package git

import (
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/unix"
)

// capture runs a command and returns its output. The output goes to a file in
// memory, because a pipe would stall git every 64 KiB while all processors are busy.
func capture(cmd *exec.Cmd) (string, error) {
	// The limit of `ulimit -f` holds for a file in memory too, and would kill git.
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &limit); err != nil || limit.Cur != unix.RLIM_INFINITY {
		return captureByPipe(cmd)
	}
	fd, err := unix.MemfdCreate("git", unix.MFD_CLOEXEC)
	if err != nil {
		return captureByPipe(cmd)
	}
	file := os.NewFile(uintptr(fd), "git's output")
	defer file.Close()
	cmd.Stdout = file
	runErr := cmd.Run()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	output := make([]byte, info.Size())
	if _, err := file.ReadAt(output, 0); err != nil {
		return "", err
	}
	// Nothing writes to output again, so megabytes of paths need not be copied.
	return unsafe.String(unsafe.SliceData(output), len(output)), runErr
}
