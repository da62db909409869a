package textfile

import "bytes"

// IsLFSPointer reports whether a file stands for one that Git LFS keeps elsewhere.
// The specification fixes the start of a pointer and two of its keys, and keeps it under 1,024 bytes.
func IsLFSPointer(head []byte) bool {
	return len(head) < 1024 &&
		bytes.HasPrefix(head, []byte("version https://git-lfs.github.com/spec/")) &&
		bytes.Contains(head, []byte("\noid ")) &&
		bytes.Contains(head, []byte("\nsize "))
}
