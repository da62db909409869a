package atomicfile

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/oserr"
)

// Lock keeps other runs from writing in some folders, or anywhere below them, until
// unlock is called or the process ends. The folders are absolute and free of links.
// If another run is at work there, Lock calls waiting with the folder, and waits.
//
// Take it before reading what is to be rewritten, and only once: a second Lock in
// the same run would wait for the first.
func Lock(folders []string, waiting func(folder string)) (unlock func(), err error) {
	// The folders above are locked too, but shared. So a run in a/ excludes one in
	// a/b/, while runs in a/b/ and a/c/ go on side by side.
	exclusive := map[string]bool{}
	for _, folder := range folders {
		for above := folder; above != filepath.Dir(above); {
			above = filepath.Dir(above)
			exclusive[above] = false
		}
	}
	for _, folder := range folders {
		exclusive[folder] = true
	}
	var locks []*flock.Flock
	unlock = func() {
		for _, lock := range locks {
			lock.Close()
		}
	}
	// All runs lock in the same order, so no two can wait for each other.
	for _, folder := range slices.Sorted(maps.Keys(exclusive)) {
		lock := lockFor(folder)
		locks = append(locks, lock)
		err := acquire(lock, exclusive[folder], func() { waiting(folder) })
		// A folder above may be closed to this user, who then has no run there either.
		if err != nil && exclusive[folder] {
			unlock()
			return nil, fmt.Errorf("cannot lock %s against other runs: %w", folder, oserr.Cause(err))
		}
	}
	return unlock, nil
}

// acquire takes a lock, and calls waiting first if it is not free.
func acquire(lock *flock.Flock, exclusive bool, waiting func()) error {
	try := lock.TryRLock
	wait := lock.RLock
	if exclusive {
		try = lock.TryLock
		wait = lock.Lock
	}
	if ok, err := try(); ok || err != nil {
		return err
	}
	waiting()
	return wait()
}

// lockFor returns a lock that leaves no file in the user's tree: on the folder itself,
// or, since Windows cannot lock a folder, on a temporary file named for it.
func lockFor(folder string) *flock.Flock {
	if runtime.GOOS == "windows" {
		name := fmt.Sprintf("driftvet-%x.lock", xxh3.HashString(strings.ToLower(folder)))
		return flock.New(filepath.Join(os.TempDir(), name))
	}
	return flock.New(folder, flock.SetFlag(os.O_RDONLY))
}
